"""An estimator's `memory`: results on disk, under the fingerprint of their graph."""

from collections.abc import Callable
from typing import Any, TypeVar

from sklearn.utils.validation import check_memory

from skgraph.base.reuse import Key, reused
from skgraph.graph import Graph

T = TypeVar("T")

_VERSION = 1  # raise it when a cached result changes


def cached(estimator: Any, graph: Graph, key: Key, compute: Callable[[], T]) -> T:
    """`compute()`, through `memory`. `key` holds all that it depends on beside the graph."""
    if estimator.memory is None:
        return reused(estimator, (graph, *key), compute)
    call = check_memory(estimator.memory).cache(_call, ignore=["compute"])
    return call((_VERSION, graph.fingerprint, *key), compute)


def _call(key: Key, compute: Callable[[], T]) -> T:
    return compute()
