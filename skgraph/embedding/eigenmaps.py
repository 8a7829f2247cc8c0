"""Laplacian eigenmaps."""

from skgraph._algorithms.linalg.laplacian import KINDS, eigenmap
from skgraph._base.cache import cached
from skgraph._base.node_embedding import at_unit_scale, embedding, most_similar, numbered_columns
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_integer, check_option
from skgraph.embedding.components import large_components
from skgraph.embedding.laplacians import (
    checked_min_size,
    require_room_for_eigenvectors,
    undirected_adjacency,
)
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike, MemoryLike, Seed


class LaplacianEmbedding(NodeTransformer):
    """The smoothest functions on a graph: the Laplacian's lowest non-trivial eigenvectors.

    Joined nodes get close rows (Belkin and Niyogi 2003). Each column's largest entry is positive.
    `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view. Any other graph is refused.

    Parameters
    ----------
    graph : graph, optional
    n_components : int, default=8
        Columns beyond the number of eigenvectors are zero.
    laplacian : {"random_walk", "symmetric", "unnormalized"}, default="random_walk"
        See `laplacian`.
    min_component_size : int or "auto", default="auto"
        Smaller components get rows of zeros, and use up no eigenvector. "auto" is an eighth of
        the largest. The first columns tell the others apart, or all columns if they are many.
    rescale : bool, default=True
        Multiply all entries by one factor, so that their root mean square is 1. Otherwise columns
        have unit length, which for "random_walk" is weighted by D.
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
    array([ 1.26,  0.63, -0.63, -1.26])
    """

    _is_embedding = True
    embedding_, most_similar = embedding, most_similar
    _added_parameters = (("rescale", False),)

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        n_components: int = 8,
        laplacian: str = "random_walk",
        min_component_size: int | str = "auto",
        rescale: bool = True,
        handle_unknown: str = "error",
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.graph = graph
        self.n_components = n_components
        self.laplacian = laplacian
        self.min_component_size = min_component_size
        self.rescale = rescale
        self.handle_unknown = handle_unknown
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        check_integer(self.n_components, "n_components", 1)
        check_flag(self.rescale, "rescale")
        check_option(self.laplacian, "laplacian", KINDS)
        require_room_for_eigenvectors(graph, self.n_components)
        key = self.laplacian, int(self.n_components), checked_min_size(self.min_component_size)

        def compute() -> tuple[Array, Array]:
            matrix = undirected_adjacency(graph)
            parts = large_components(matrix, key[2])
            return eigenmap(matrix, parts, *key[:2], runner_of(self))

        self.eigenvalues_, vectors = cached(self, (graph, "eigenmap", *key), compute)
        return numbered_columns(self, at_unit_scale(vectors) if self.rescale else vectors)
