"""Keeping results: on disk under the fingerprint of their graph, or on an object."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from sklearn.utils.validation import check_memory

from skgraph.graph import Graph

T = TypeVar("T")

_VERSION = 1  # raise it when a cached result changes


def cached(memory: Any, graph: Graph, key: tuple[Any, ...], compute: Callable[[], T]) -> T:
    """`compute()`, through `memory`. `key` holds all that it depends on beside the graph."""
    if memory is None:
        return compute()
    call = check_memory(memory).cache(_call, ignore=["compute"])
    return call((_VERSION, graph.fingerprint, *key), compute)


def _call(key: tuple[Any, ...], compute: Callable[[], T]) -> T:
    return compute()


class computed_once(Generic[T]):
    """`functools.cached_property`, which in Python 3.11 makes all instances wait for one lock."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute

    def __get__(self, instance: Any, owner: Any = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self.compute.__name__] = self.compute(instance)
        return value
