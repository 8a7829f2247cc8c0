"""Breadth-first search from 64 sources at once, a bit each (Then et al. 2014).

Only the nodes on some source's frontier are visited, so sources that lie close together share
most of their steps even on a graph of large diameter.
"""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE, ZERO
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import helper, inlined
from skgraph.graph.storage.values import IntArray

WIDTH = 64


class BfsState(NamedTuple):
    """The first three arrays have a word for each node, with a bit for each source."""

    seen: IntArray  # the sources that have reached the node
    fresh: IntArray  # those that reached it in the last step, if it is on the frontier
    arriving: IntArray  # those that reach it in the current step
    seen_nodes: IntArray
    frontier: IntArray
    touched: IntArray  # the next frontier


def bfs_state(n_nodes: int) -> BfsState:
    return BfsState(*np.zeros((3, n_nodes), np.uint64), *np.empty((3, n_nodes + 1), np.uint32))


@helper
def begin(bfs: BfsState, sources: IntArray) -> int:
    """Start from up to 64 distinct sources, and return the size of the frontier."""
    for position in range(len(sources)):
        node = sources[position]
        bfs.seen[node] = bfs.fresh[node] = ONE << np.uint64(position)
        bfs.seen_nodes[position] = bfs.frontier[position] = node
    return len(sources)


@inlined
def advance(graph: Csr, bfs: BfsState, size: int, n_seen: int) -> tuple[int, int]:
    """Take one step, and return the new frontier's size and the number of nodes seen so far."""
    indptr, indices = graph
    seen, fresh, arriving, seen_nodes, frontier, touched = bfs
    n_touched = 0
    if 8 * size >= len(indptr):  # For a large frontier, sweeping all nodes beats listing them.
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
        frontier[position] = seen_nodes[n_seen] = node
        n_seen += seen[node] == ZERO
        fresh[node] = arriving[node]
        seen[node] |= arriving[node]
        arriving[node] = ZERO
    return n_touched, n_seen


@helper
def finish(bfs: BfsState, n_seen: int) -> None:
    """Clear the state for the next search."""
    for position in range(n_seen):
        bfs.seen[bfs.seen_nodes[position]] = ZERO
