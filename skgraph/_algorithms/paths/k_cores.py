"""Core numbers, by peeling the node of least degree (Batagelj and Zaveršnik 2003)."""

import numpy as np

from skgraph._algorithms.core.bits import fetch
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph.graph.storage.values import Array, IntArray


def core_numbers(graph: Csr) -> Array:
    """`graph` is symmetric and has no loops. A neighbour listed twice counts twice."""
    degrees = graph.degrees().astype(np.int32)
    remaining = np.arange(graph.n_nodes, dtype=np.uint32)
    _peel(graph, degrees, remaining, np.empty(graph.n_nodes + 1, dtype=np.uint32))
    return degrees


@compiled
def _peel(graph: Csr, degrees: IntArray, remaining: IntArray, queue: IntArray) -> None:
    """Lower `degrees` to the core numbers, by removing the nodes of degree 0, then 1, and so on."""
    # A node is scanned once for each level up to its core number, which is at most its degree.
    (indptr, indices), n_remaining, level = graph, len(remaining), 0
    while n_remaining:
        size, kept = 0, 0
        for position in range(n_remaining):
            node = remaining[position]
            if degrees[node] == level:
                queue[size] = node
                size += 1
            elif degrees[node] > level:
                remaining[kept] = node
                kept += 1
        head = 0
        while head < size:
            node = queue[head]
            head += 1
            if head + 16 < size:
                fetch(indptr, queue[head + 16]), fetch(indices, indptr[queue[head + 8]])
            for arc in range(indptr[node], indptr[node + 1]):
                other = indices[arc]
                degree = degrees[other]
                degrees[other] = degree - (degree > level)
                queue[size] = other
                size += degree == level + 1
        n_remaining, level = kept, level + 1
