"""Breadth-first search from 64 sources at once, a bit each (Then et al. 2014).

Only the nodes on some source's frontier are visited, so sources that lie close together share
most of their steps even on a graph of large diameter.
"""

import numpy as np

from skgraph._algorithms.core.bits import ONE, ZERO
from skgraph._algorithms.core.jit import helper, inlined
from skgraph.graph.storage.values import Array

WIDTH = 64
_SEEN, _FRESH, _ARRIVING = range(3)


def search_state(n_nodes: int) -> tuple[Array, Array]:
    """The `bits` and `lists` that a search works in. `finish` leaves them ready for the next."""
    return np.zeros((3, n_nodes), dtype=np.uint64), np.empty((3, n_nodes + 1), dtype=np.uint32)


@helper
def begin(sources: Array, bits: Array, lists: Array) -> int:
    """Start from up to 64 distinct sources. Returns the size of the frontier."""
    for position in range(len(sources)):
        node = sources[position]
        bits[_SEEN, node] = bits[_FRESH, node] = ONE << np.uint64(position)
        lists[_SEEN, position] = lists[_FRESH, position] = node
    return len(sources)


@inlined
def advance(
    indptr: Array, indices: Array, bits: Array, lists: Array, size: int, n_seen: int
) -> tuple[int, int]:
    """Take one step. Returns the new frontier's size, and the number of nodes seen so far."""
    seen, fresh, arriving = bits[_SEEN], bits[_FRESH], bits[_ARRIVING]
    frontier, touched = lists[_FRESH], lists[_ARRIVING]
    n_touched = 0
    if 8 * size >= len(indptr):  # so many that a sweep beats keeping a list
        for position in range(size):
            node = frontier[position]
            word = fresh[node]
            for arc in range(indptr[node], indptr[node + 1]):
                arriving[indices[arc]] |= word
        for other in range(len(indptr) - 1):
            touched[n_touched] = other
            arriving[other] &= ~seen[other]
            n_touched += arriving[other] != ZERO
    else:
        for position in range(size):
            node = frontier[position]
            word = fresh[node]
            for arc in range(indptr[node], indptr[node + 1]):
                neighbor = indices[arc]
                before, new = arriving[neighbor], word & ~seen[neighbor]
                arriving[neighbor] = before | new
                touched[n_touched] = neighbor
                n_touched += (before == ZERO) & (new != ZERO)
    for position in range(n_touched):
        node = touched[position]
        frontier[position] = lists[_SEEN, n_seen] = node
        n_seen += seen[node] == ZERO
        fresh[node] = arriving[node]
        seen[node] |= arriving[node]
        arriving[node] = ZERO
    return n_touched, n_seen


@inlined
def arrival(bits: Array, lists: Array, position: int) -> tuple[int, np.uint64]:
    """A node of the frontier, and the sources that have just reached it."""
    node = lists[_FRESH, position]
    return node, bits[_FRESH, node]


@inlined
def has_reached(bits: Array, source_bit: int, node: int) -> bool:
    return (bits[_SEEN, node] >> np.uint64(source_bit)) & ONE != ZERO


@inlined
def seen_node(bits: Array, lists: Array, position: int) -> tuple[int, np.uint64]:
    """A node that has been seen, and the sources that have reached it."""
    node = lists[_SEEN, position]
    return node, bits[_SEEN, node]


@helper
def finish(bits: Array, lists: Array, n_seen: int) -> None:
    for position in range(n_seen):
        bits[_SEEN, lists[_SEEN, position]] = ZERO
