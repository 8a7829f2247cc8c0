"""How much weight lies inside each node's egonet: the node and its neighbours."""

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.triangles import Triangles, add_opposite, orient
from skgraph.graph.storage.values import Array


def weight_between_neighbors(graph: Csr, weights: sparse.csr_array, runner: Runner) -> Array:
    """For each node of a simple undirected graph, the sum over the edges among its neighbours."""
    up, totals = orient(graph), np.zeros(graph.n_nodes)
    if len(up.indices):
        roots = up.sources()
        values = np.asarray(weights[roots, up.indices], dtype=np.float64)
        for chunk in Triangles(up, runner, "Thin the graph out"):
            add_opposite(chunk, roots, up.indices, values[:, None], totals[:, None])
    return totals
