"""Node vectors whose products give back a similarity."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse.linalg import aslinearoperator

from skgraph._algorithms.linalg.eigenpairs import is_dense_job
from skgraph._algorithms.linalg.svd import factors, katz_subspace, leading_subspace
from skgraph._base.cache import cached
from skgraph._base.node_embedding import at_unit_scale, embedding, most_similar, numbered_columns
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_integer, check_option, check_real
from skgraph.embedding.components import require_most_components_served
from skgraph.embedding.laplacians import require_room_for_eigenvectors
from skgraph.embedding.similarities import SIMILARITIES, Ingredients
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike, MemoryLike, Seed


class HOPE(NodeTransformer):
    """The best low-rank factors of a similarity matrix, in linear memory (Ou et al. 2016).

    ``source_embedding_ @ target_embedding_.T`` approximates the matrix. On a directed graph a
    row is its source half and then its target half. On an undirected one it is the source vector.
    `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view. Any other graph is refused.

    Parameters
    ----------
    graph : graph, optional
    n_components : int, default=32
        Even, if the graph is directed. Columns beyond the rank of the matrix are zero.
    similarity : str or callable, default="katz"
        "katz", "lhn", "common_neighbors", "adamic_adar", "resource_allocation" and "salton" are
        those of `LinkPairFeaturizer`. "pagerank" has the personalised PageRank from each node as
        its row, and "adjacency" is A. A callable takes the `Graph` and returns a matrix or a
        ``LinearOperator``.
    katz_beta, damping
        As for `LinkPairFeaturizer`.
    rescale : bool, default=True
        Multiply the rows by one factor, so that the root mean square of their entries is 1.
        `source_embedding_` and `target_embedding_` keep the scale of the matrix.
    handle_unknown, memory, n_jobs, verbose
        As for `Node2Vec`. The factors of a callable are not cached.
    random_state : ignored
        The result always repeats.

    Attributes
    ----------
    graph_ : Graph
    embedding_ : ndarray of shape (n_nodes, n_components)
    source_embedding_, target_embedding_ : ndarray
    singular_values_ : ndarray
        Falling.

    Examples
    --------
    >>> model = HOPE(n_components=4, katz_beta=0.5)
    >>> model = model.fit(Graph.from_edges([(0, 1), (1, 2)], directed=True))
    >>> (model.source_embedding_[0] @ model.target_embedding_.T).round(6) + 0
    array([0.  , 0.5 , 0.25])
    """

    _is_embedding = True
    embedding_, most_similar = embedding, most_similar
    _added_parameters = (("rescale", False),)

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        n_components: int = 32,
        similarity: str | Callable[[Graph], Any] = "katz",
        katz_beta: float | str = "auto",
        damping: float = 0.85,
        rescale: bool = True,
        handle_unknown: str = "error",
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.graph = graph
        self.n_components = n_components
        self.similarity = similarity
        self.katz_beta = katz_beta
        self.damping = damping
        self.rescale = rescale
        self.handle_unknown = handle_unknown
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        check_integer(self.n_components, "n_components", 1)
        check_flag(self.rescale, "rescale")
        check_real(self.damping, "damping", 0, 0.9999)
        if not callable(self.similarity):
            check_option(self.similarity, "similarity", SIMILARITIES)
        if graph.directed and self.n_components % 2:
            raise ValueError(
                f"n_components={self.n_components} is odd, but a row of a directed graph has a "
                "source half and a target half."
            )
        rank = int(self.n_components) // (2 if graph.directed else 1)
        require_room_for_eigenvectors(graph, rank)
        key = "hope", rank, self.similarity, self.katz_beta, self.damping
        compute = partial(self._factors, graph, rank)
        sources, targets, self.singular_values_ = (
            compute() if callable(self.similarity) else cached(self, (graph, *key), compute)
        )
        self.source_embedding_, self.target_embedding_ = sources, targets
        vectors = np.hstack([sources, targets]) if graph.directed else sources
        require_most_components_served(graph, vectors)
        return numbered_columns(self, at_unit_scale(vectors) if self.rescale else vectors)

    def _factors(self, graph: Graph, rank: int) -> tuple[Array, Array, Array]:
        runner = runner_of(self)
        if callable(self.similarity):
            operator = aslinearoperator(self.similarity(graph))
            size = graph.n_nodes
            if operator.shape != (size, size) or not np.isfinite(operator @ np.ones(size)).all():
                raise ValueError(f"similarity must return a finite {size} × {size} matrix.")
            return factors(operator, leading_subspace(operator, rank, runner), rank)
        parts = Ingredients(graph, self.katz_beta, self.damping, runner)
        operator = SIMILARITIES[self.similarity](parts)
        is_large = not is_dense_job(graph.n_nodes, 2 * rank)
        if self.similarity == "katz" and not graph.directed and is_large and parts.radius:
            constants = parts.radius, parts.katz_constants[0]
            return factors(operator, katz_subspace(parts.weights, *constants, rank, runner), rank)
        return factors(operator, leading_subspace(operator, rank, runner), rank)
