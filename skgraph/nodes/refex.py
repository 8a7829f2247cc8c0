"""Recursive structural features."""

import numpy as np

from skgraph._algorithms.roles.recursion import Recursion, column_names
from skgraph._base.cache import cached
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_integer
from skgraph.graph import Graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import GraphLike, MemoryLike
from skgraph.nodes.egonets import Egonets, base_names


class ReFeX(NodeTransformer):
    """Local and egonet counts, and their sums and means over neighbours, over and over.

    `fit` keeps the features that tell the nodes apart in a new way, until a round brings none
    (Henderson et al. 2011). `transform` computes the same ones on any graph. Names read as the
    recipe: ``mean(sum(degree))``. `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view.

    Parameters
    ----------
    graph : graph, optional
    max_depth : int, optional
        The most rounds of sums and means.
    max_features : int, default=100
        The shallowest are kept.
    use_weights : bool, default=True
        Start also from weighted features, if the training graph has weights.
    log_scale : bool, default=False
        Give log(1 + value), which suits linear models.
    handle_unknown, max_hours, memory, n_jobs, verbose
        As for `NodeFeatureTransformer`.

    Attributes
    ----------
    graph_ : Graph
    features_ : ndarray of shape (n_nodes, n_features)
    recipe_ : list of (str, int)
        "sum" or "mean" and the column that it applies to, or a base feature and −1.

    Examples
    --------
    >>> refex = ReFeX().fit(Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4)]))
    >>> refex.get_feature_names_out()[:3].tolist()
    ['degree', 'ego_boundary', 'triangles']
    """

    _learns_from_graph = True
    _sees_only_components = True

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        max_depth: int | None = None,
        max_features: int = 100,
        use_weights: bool = True,
        log_scale: bool = False,
        handle_unknown: str = "error",
        max_hours: float | None = 1,
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.graph = graph
        self.max_depth = max_depth
        self.max_features = max_features
        self.use_weights = use_weights
        self.log_scale = log_scale
        self.handle_unknown = handle_unknown
        self.max_hours = max_hours
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _check_parameters(self) -> None:
        if self.max_depth is not None:
            check_integer(self.max_depth, "max_depth", 0)
        check_integer(self.max_features, "max_features", 1)
        check_flag(self.use_weights, "use_weights")
        check_flag(self.log_scale, "log_scale")

    def _fit_to(self, graph: Graph) -> None:
        weights = store_of(graph).arcs.get("weight")
        is_weighted = self.use_weights and weights is not None and bool(np.any(weights != 1))
        key = base_names(graph.directed, is_weighted), self.max_depth, self.max_features

        def learn() -> tuple[list[tuple[str, int]], Array]:
            recursion = self._recursion(graph)
            recursion.grow(*key, runner_of(self))
            return recursion.recipe, recursion.table()

        self.recipe_, table = cached(self, (graph, "refex", *key), learn)
        self.features_, names = self._finished(table)
        self.feature_names_ = object_array(names)

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        def replay() -> Array:
            recursion = self._recursion(graph)
            recursion.replay(self.recipe_)
            return recursion.table()

        return self._finished(cached(self, (graph, "replay", *self.recipe_), replay))

    def _recursion(self, graph: Graph) -> Recursion:
        egonets = Egonets(graph, runner_of(self))
        return Recursion(egonets.neighbors, egonets.feature)

    def _finished(self, table: Array) -> tuple[Array, list[str]]:
        return np.log1p(table) if self.log_scale else table, column_names(self.recipe_)
