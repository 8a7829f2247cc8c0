"""How much weight lies inside each node's egonet: the node and its neighbours."""

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.triangles import Triangles, orient
from skgraph.graph.storage.values import Array, FloatArray, IntArray


def weight_between_neighbors(graph: Csr, weights: sparse.csr_array, runner: Runner) -> Array:
    """For each node of a simple undirected graph, the sum over the edges among its neighbours."""
    up, totals = orient(graph), np.zeros(graph.n_nodes)
    if len(up.indices):
        roots = up.sources()
        values = np.asarray(weights[roots, up.indices], dtype=np.float64)
        for chunk in Triangles(up, runner, "Thin the graph out"):
            _add_opposite_edges(chunk, roots, up.indices, values, totals)
    return totals


@compiled
def _add_opposite_edges(
    triangles: IntArray, roots: IntArray, up: IntArray, values: FloatArray, totals: FloatArray
) -> None:
    """Add to each corner of each triangle the value of the edge opposite it."""
    for row in range(len(triangles)):
        ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
        totals[roots[ra]] += values[ab]
        totals[up[ra]] += values[rb]
        totals[up[rb]] += values[ra]
