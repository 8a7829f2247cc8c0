"""Shortest paths where edges have lengths."""

import numpy as np

from skgraph._algorithms.core.jit import helper, inlined
from skgraph.graph.storage.values import Array

# Path lengths this close, relatively, are equal: 0.1 + 0.2 ties with 0.3.
TIE = 1e-12


def heap_for(n_arcs: int) -> tuple[Array, Array]:
    return np.empty(n_arcs + 2), np.empty(n_arcs + 2, dtype=np.uint32)


@helper
def dijkstra(
    indptr: Array,
    indices: Array,
    lengths: Array,
    source: int,
    distances: Array,
    order: Array,
    keys: Array,
    items: Array,
) -> int:
    """Fill `distances`, infinite on entry, and `order`, nearest first. Returns their number."""
    distances[source], keys[1], items[1] = 0, 0, source
    size, n_reached = 1, 0
    while size:
        distance, node = keys[1], items[1]
        # Sink the hole to a leaf without comparing, then raise the last entry from there.
        size -= 1
        hole = 1
        while 2 * hole <= size:
            child = 2 * hole + (keys[2 * hole + 1] < keys[2 * hole])
            keys[hole], items[hole] = keys[child], items[child]
            hole = child
        if hole <= size:
            _raise(keys, items, hole, keys[size + 1], items[size + 1])
        if distance > distances[node]:
            continue
        order[n_reached] = node
        n_reached += 1
        for arc in range(indptr[node], indptr[node + 1]):
            through = distance + lengths[arc]
            if through < distances[indices[arc]]:
                distances[indices[arc]] = through
                size += 1
                _raise(keys, items, size, through, indices[arc])
    return n_reached


@inlined
def _raise(keys: Array, items: Array, hole: int, key: float, item: int) -> None:
    while hole > 1 and keys[hole >> 1] > key:
        keys[hole], items[hole] = keys[hole >> 1], items[hole >> 1]
        hole >>= 1
    keys[hole], items[hole] = key, item
