"""Pickles name a class by its public name, which outlives any move of its file."""

import sys
from operator import attrgetter
from typing import Any, SupportsIndex

_PUBLIC_PREFIXES = "", "datasets.", "model_selection."


def unpickle_instance(name: str) -> Any:
    """An empty instance of a public class, such as "WLKernel". Pickles call this when they open."""
    return object.__new__(attrgetter(name)(sys.modules["skgraph"]))


unpickle_instance.__module__ = "skgraph"


def reduce_by_public_name(instance: Any, protocol: SupportsIndex) -> Any:
    """A class's `__reduce_ex__`. A user's subclass is pickled in the usual way."""
    usual, kind = object.__reduce_ex__(instance, 2), type(instance)
    for prefix in _PUBLIC_PREFIXES:
        if getattr(sys.modules.get(f"skgraph.{prefix}"[:-1]), kind.__name__, None) is kind:
            return unpickle_instance, (prefix + kind.__name__,), *usual[2:]
    return usual
