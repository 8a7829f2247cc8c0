"""Shortest paths where edges have lengths."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import helper, inlined
from skgraph.graph.storage.values import FloatArray, IntArray

# Path lengths within this relative tolerance are equal, so that 0.1 + 0.2 ties with 0.3.
TIE = 1e-12


class DijkstraState(NamedTuple):
    distances: FloatArray  # The caller resets these to infinity after each search.
    order: IntArray  # the reached nodes, nearest first
    heap_keys: FloatArray  # a binary heap of distances, with its root at 1
    heap_nodes: IntArray


def dijkstra_state(n_nodes: int, n_arcs: int) -> DijkstraState:
    heap = np.empty(n_arcs + 2), np.empty(n_arcs + 2, np.uint32)
    return DijkstraState(np.full(n_nodes, np.inf), np.empty(n_nodes, np.uint32), *heap)


@helper
def dijkstra(graph: Csr, lengths: FloatArray, source: int, state: DijkstraState) -> int:
    """Fill the state's `distances` and `order`, and return the number of nodes reached."""
    indptr, indices = graph
    distances, order, keys, items = state
    distances[source], keys[1], items[1] = 0, 0, source
    size, n_reached = 1, 0
    while size:
        distance, node = keys[1], items[1]
        # Pop the root: move the hole down to a leaf, then sift the last entry up from there.
        size -= 1
        hole = 1
        while 2 * hole <= size:
            child = 2 * hole + (keys[2 * hole + 1] < keys[2 * hole])
            keys[hole], items[hole] = keys[child], items[child]
            hole = child
        if hole <= size:
            _sift_up(keys, items, hole, keys[size + 1], items[size + 1])
        if distance > distances[node]:
            continue
        order[n_reached] = node
        n_reached += 1
        for arc in range(indptr[node], indptr[node + 1]):
            through = distance + lengths[arc]
            if through < distances[indices[arc]]:
                distances[indices[arc]] = through
                size += 1
                _sift_up(keys, items, size, through, indices[arc])
    return n_reached


@inlined
def _sift_up(keys: FloatArray, items: IntArray, hole: int, key: float, item: int) -> None:
    while hole > 1 and keys[hole >> 1] > key:
        keys[hole], items[hole] = keys[hole >> 1], items[hole >> 1]
        hole >>= 1
    keys[hole], items[hole] = key, item
