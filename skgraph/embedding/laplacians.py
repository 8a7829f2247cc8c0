"""The matrices that spectral methods read."""

from typing import Any

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.scaling import inverse, scaled
from skgraph._algorithms.linalg.chebyshev import block_width
from skgraph._algorithms.linalg.laplacian import KINDS
from skgraph._base.limits import require_memory
from skgraph._base.parameters import check_integer, check_option
from skgraph.graph import Graph, as_graph
from skgraph.graph.types import GraphLike
from skgraph.graph.validation import checked_adjacency


def undirected_adjacency(graph: Graph) -> sparse.csr_array:
    """A writable copy without stored zeros. The two arcs of a mutual pair add up."""
    matrix = checked_adjacency(graph)
    matrix = (matrix + matrix.T).tocsr() if graph.directed else matrix.copy()
    matrix.eliminate_zeros()
    return matrix


def require_room_for_eigenvectors(graph: Graph, k: int) -> None:
    """Refuse a job whose five blocks of vectors, which the solver needs, exceed memory."""
    job = f"Finding {k:,} eigenvectors of {graph.n_nodes:,} nodes"
    require_memory(
        40 * graph.n_nodes * min(block_width(int(k)), graph.n_nodes), job, "Ask for fewer."
    )


def checked_min_size(min_component_size: Any) -> int | None:
    if min_component_size == "auto":
        return None
    check_integer(min_component_size, "min_component_size", 1)
    return int(min_component_size)


def laplacian(graph: GraphLike, kind: str = "unnormalized") -> sparse.csr_array:
    """The Laplacian matrix, with rows in the order of the graph's nodes.

    A is the weighted adjacency matrix, or A + Aᵀ for a directed graph, and D holds its row sums.
    The row of an isolated node is zero.

    Parameters
    ----------
    graph : graph
    kind : {"unnormalized", "symmetric", "random_walk"}, default="unnormalized"
        L = D − A, D^(−½) L D^(−½), or D⁻¹ L.

    Examples
    --------
    >>> laplacian(Graph.from_edges([(0, 1)], weight=[3])).toarray()
    array([[ 3., -3.],
           [-3.,  3.]])
    """
    check_option(kind, "kind", KINDS)
    matrix = undirected_adjacency(as_graph(graph))
    strengths, ones = matrix.sum(axis=1), np.ones(matrix.shape[0])
    result = (sparse.diags_array(strengths, shape=matrix.shape) - matrix).tocsr()
    if kind == "symmetric":
        return scaled(result, *[np.sqrt(inverse(strengths))] * 2)
    return scaled(result, inverse(strengths), ones) if kind == "random_walk" else result
