"""Laplacian eigenmaps."""

from typing import Any

from skgraph.algorithms.spectra import KINDS, eigenmap
from skgraph.base.caching import cached
from skgraph.base.node_embedding import NodeEmbedding
from skgraph.base.parallel import EstimatorRunner
from skgraph.base.parameters import check_integer, check_option
from skgraph.embedding.laplacians import (
    checked_min_size,
    require_room_for_eigenvectors,
    undirected_adjacency,
)
from skgraph.graph import Graph
from skgraph.graph.values import Array


class LaplacianEmbedding(NodeEmbedding):
    """The smoothest functions on a graph: the Laplacian's lowest non-trivial eigenvectors.

    Joined nodes get close rows (Belkin and Niyogi 2003). Each column's largest entry is positive.
    `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view. Any other graph is refused.

    Parameters
    ----------
    graph : graph, optional
    n_components : int, default=8
        Columns beyond the number of eigenvectors are zero.
    laplacian : {"random_walk", "symmetric", "unnormalized"}, default="random_walk"
        See `laplacian`. Columns have unit length, which for "random_walk" is weighted by D.
    min_component_size : int or "auto", default="auto"
        Smaller components get rows of zeros, and use up no eigenvector. "auto" is an eighth of
        the largest. At most `n_components` + 1 are embedded, and the first columns tell them apart.
    handle_unknown, memory, n_jobs, verbose
        As for `Node2Vec`.
    random_state : ignored
        The result always repeats.

    Attributes
    ----------
    graph_ : Graph
    embedding_ : ndarray of shape (n_nodes, n_components)
    eigenvalues_ : ndarray
        Rising.

    Examples
    --------
    >>> path = Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    >>> LaplacianEmbedding(n_components=1).fit_transform(path).ravel().round(2)
    array([ 0.58,  0.29, -0.29, -0.58])
    """

    __module__ = "skgraph"

    def __init__(
        self,
        graph: Any = None,
        *,
        n_components: int = 8,
        laplacian: str = "random_walk",
        min_component_size: int | str = "auto",
        handle_unknown: str = "error",
        memory: Any = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Any = None,
    ) -> None:
        self.graph = graph
        self.n_components = n_components
        self.laplacian = laplacian
        self.min_component_size = min_component_size
        self.handle_unknown = handle_unknown
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        check_integer(self.n_components, "n_components", 1)
        check_option(self.laplacian, "laplacian", KINDS)
        require_room_for_eigenvectors(graph, self.n_components)
        key = self.laplacian, int(self.n_components), checked_min_size(self.min_component_size)
        self.eigenvalues_, vectors = cached(
            self,
            graph,
            ("eigenmap", *key),
            lambda: eigenmap(undirected_adjacency(graph), *key, EstimatorRunner(self)),
        )
        return self._numbered(vectors)
