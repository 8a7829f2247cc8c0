"""An order of the nodes in which neighbours lie close together."""

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph.graph.storage.values import Array, BoolArray, IntArray


def nearby_order(graph: Csr, width: int) -> Array:
    """The nodes, ordered so that each `width` in a row tend to lie close together."""
    order, queue = np.empty((2, graph.n_nodes), dtype=np.uint32)
    taken, queued_in = np.zeros(graph.n_nodes, np.bool_), np.full(graph.n_nodes, -1)
    _grow_patches(graph, width, taken, queued_in, queue, order)
    return order


@compiled
def _grow_patches(
    graph: Csr, width: int, taken: BoolArray, queued_in: IntArray, queue: IntArray, order: IntArray
) -> None:
    """Fill `order` with patches of `width` nodes, each found by a short breadth-first search."""
    indptr, indices = graph
    size = 0
    for seed in range(len(taken)):
        if taken[seed]:
            continue
        # A patch may pass through a few nodes of earlier ones, to gather what those left over.
        queue[0], queued_in[seed], head, tail = seed, seed, 0, 1
        while head < tail:
            node = queue[head]
            head += 1
            if not taken[node]:
                taken[node], order[size] = True, node
                size += 1
                if size % width == 0:
                    break
            for arc in range(indptr[node], indptr[node + 1]):
                if tail >= 4 * width:
                    break
                if queued_in[indices[arc]] != seed:
                    queued_in[indices[arc]], queue[tail] = seed, indices[arc]
                    tail += 1
