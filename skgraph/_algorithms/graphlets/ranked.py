"""A graph renumbered by degree, so that "lower" and "higher" are parts of a sorted row."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.graphlets.triangles import orient
from skgraph.graph.storage.assembly import stable_order
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import IntArray


class RankedGraph(NamedTuple):
    rank: IntArray  # of each original node
    order: IntArray  # the original node of each rank
    full: Csr
    up: Csr  # the edges, numbered by their position here
    low: IntArray  # each edge's lower end
    edge_of: IntArray  # each arc's edge
    degrees: IntArray
    lower_wedges: IntArray  # a bound on each node's paths of two steps through lower nodes


def rank_by_degree(graph: Csr) -> RankedGraph:
    degrees = graph.degrees()
    order = stable_order(degrees, int(degrees.max(initial=0)) + 1).astype(np.uint32)
    rank = np.empty_like(order)
    rank[order] = np.arange(len(order))
    indptr = offsets_of(degrees[order]).view(np.uint64)
    indices, edge_of = np.empty((2, len(graph.indices)), dtype=np.uint32)
    _renumber(graph, order, rank, indptr[:-1].copy(), indices)
    full = Csr.of(indptr, indices)
    up = orient(full)
    wedges = np.zeros(len(order), np.uint64)
    _number_edges(full.indptr, *up, indptr[:-1].copy(), edge_of, wedges)
    return RankedGraph(rank, order, full, up, up.sources(), edge_of, degrees[order], wedges)


@compiled
def _renumber(
    graph: Csr, order: IntArray, rank: IntArray, cursors: IntArray, renumbered: IntArray
) -> None:
    """Write the rows of the renumbered graph."""
    # Nodes enter their neighbours' rows in rising order, which leaves every row sorted.
    for new in range(len(order)):
        for arc in range(graph.indptr[order[new]], graph.indptr[order[new] + 1]):
            row = rank[graph.indices[arc]]
            renumbered[cursors[row]] = new
            cursors[row] += np.uint64(1)


@compiled
def _number_edges(
    indptr: IntArray,
    starts: IntArray,
    up: IntArray,
    cursors: IntArray,
    edge_of: IntArray,
    wedges: IntArray,
) -> None:
    """Give both arcs of each edge its number, and add up `lower_wedges`."""
    for node in range(len(cursors)):
        for edge in range(starts[node], starts[node + 1]):
            edge_of[indptr[node + 1] - (starts[node + 1] - edge)] = edge
            edge_of[cursors[up[edge]]] = edge
            cursors[up[edge]] += np.uint64(1)
            wedges[up[edge]] += indptr[node + 1] - indptr[node]
