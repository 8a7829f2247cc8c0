"""An estimator's `memory`: results on disk, under the fingerprint of their graph."""

import os
from collections.abc import Callable
from typing import Any, TypeVar

from sklearn.utils.validation import check_memory

import skgraph
from skgraph._algorithms.core.jit import source_digest
from skgraph._base.reuse import Key, reused
from skgraph.graph import Graph

T = TypeVar("T")


def cached(estimator: Any, graph: Graph, key: Key, compute: Callable[[], T]) -> T:
    """`compute()`, through `memory`. `key` holds all that it depends on beside the graph."""
    memory = estimator.memory
    if memory is None:
        return reused(estimator, (graph, *key), compute)
    memory = check_memory(os.fspath(memory) if isinstance(memory, os.PathLike) else memory)
    version = skgraph.__version__, source_digest()
    return memory.cache(_call, ignore=["compute"])((version, graph.fingerprint, *key), compute)


def _call(key: Key, compute: Callable[[], T]) -> T:
    return compute()
