"""Link prediction features that never see their own answer."""

from collections.abc import Sequence
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from skgraph.algorithms import pair_distances, pair_walks
from skgraph.algorithms.bfs import WIDTH
from skgraph.algorithms.csr import Csr
from skgraph.algorithms.lanes import LANES
from skgraph.algorithms.perron import spectral_radius
from skgraph.algorithms.products import Matrix
from skgraph.algorithms.work import Runner, even_ranges
from skgraph.base.pair_transformer import PairTransformer
from skgraph.base.parallel import EstimatorRunner
from skgraph.base.parameters import check_flag, check_integer, check_real, katz_constants
from skgraph.base.relations import layer_names, layers, relations_of
from skgraph.base.reuse import reused, settings
from skgraph.graph import Graph
from skgraph.graph.requirements import checked_weights
from skgraph.graph.store import Store, the_graph
from skgraph.graph.stored import store_of
from skgraph.graph.values import Array, object_array
from skgraph.graph.views import Pairs
from skgraph.links.cross_fitting import Folds, folds_of, warn_of_only_edges
from skgraph.links.scores import FEATURES, USE_BETA, USE_WEIGHTS, WEIGH_NEIGHBORS, PairScores

_BRIEF_COST = 5e9
_RADII: WeakKeyDictionary[Store, float] = WeakKeyDictionary()


class LinkPairFeaturizer(PairTransformer):
    """Features of pairs of nodes, for predicting links.

    A pair that is an edge is scored as if it were missing, so the features of training links look
    like those of the links to be predicted. Pairs are dealt into folds by a hash of their ids, and
    a fold is scored on the graph without those of its pairs that are edges. A call with no known
    edges gets the textbook values. So transform links and non-links in one call.

    `X` is pairs of ids of `graph`, of shape (n, 2), or a `Pairs` view.

    Parameters
    ----------
    graph : graph, optional
    features : sequence of names, default=all
        "common_neighbors", "jaccard", "sorensen", "salton", "adamic_adar", "resource_allocation",
        "preferential_attachment", "min_degree", "max_degree", and the costlier "shortest_path",
        "katz", "lhn" and "pagerank".
    katz_beta : float or "auto", default="auto"
        The weight of a step in "katz" and "lhn", below 1 / λ. "auto" is half of that.
    damping : float, default=0.85
        The probability that the walk of "pagerank" goes on.
    hide_edges : bool, default=True
        False describes existing edges as they are. Never train a link predictor on that.
    n_folds : int, default=10
    per_relation : bool, default=False
        Give the features for each edge label of the training graph, on those edges alone.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    n_jobs, verbose
        As in scikit-learn.

    Attributes
    ----------
    graph_ : Graph
    katz_beta_ : float
        β on `graph_`; 0 if no feature uses it. With `per_relation`, a list.

    Examples
    --------
    >>> triangle = Graph.from_edges([("a", "b"), ("b", "c"), ("a", "c")])
    >>> featurizer = LinkPairFeaturizer(triangle, features=["jaccard", "shortest_path"])
    >>> featurizer.fit_transform([("a", "b")])
    array([[1., 2.]])
    """

    __module__ = "skgraph"

    def __init__(
        self,
        graph: Any = None,
        *,
        features: Sequence[str] = tuple(FEATURES),
        katz_beta: float | str = "auto",
        damping: float = 0.85,
        hide_edges: bool = True,
        n_folds: int = 10,
        per_relation: bool = False,
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.graph = graph
        self.features = features
        self.katz_beta = katz_beta
        self.damping = damping
        self.hide_edges = hide_edges
        self.n_folds = n_folds
        self.per_relation = per_relation
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _features(self, pairs: Pairs) -> Array:
        names = self._names()
        if self.hide_edges:
            warn_of_only_edges(store_of(pairs.graph), *pairs.positions.T)
        key = *settings(self), names, self.relations_, pairs.graph, pairs.positions.T
        return reused(self, key, lambda: self._table(pairs, names))

    def _table(self, pairs: Pairs, names: list[str]) -> Array:
        table = np.empty((len(self.relations_ or [None]), len(names), len(pairs)))
        for block, graph in zip(table, layers(pairs.graph, self.relations_)):
            self._fill(block, names, graph, pairs)
        return table.reshape(len(table) * len(names), len(pairs)).T

    def _fill(self, table: Array, names: list[str], graph: Graph, pairs: Pairs) -> None:
        store, beta, lhn_scale = self._prepare(graph, set(names))
        (u, v), runner = pairs.positions.T, EstimatorRunner(self)
        folds = Folds(store, u, v, self.n_folds if self.hide_edges else None, runner)
        cost = self._search_cost(store, set(names), pairs, len(folds))
        runner.announce(
            len(self.relations_ or [None]) * cost,
            f"Searching the whole graph for {len(pairs):,} pairs",
            "Leave out shortest_path, katz, lhn and pagerank",
        )
        constants = bool(WEIGH_NEIGHBORS & set(names)), self.damping, beta, lhn_scale

        def score(inner: Runner, fold: int, _: int = 0) -> None:
            rows, visible = folds[fold]
            scores = PairScores(visible, u[rows], v[rows], inner, *constants)
            for column, name in zip(table, names):
                column[rows] = FEATURES[name](scores)

        # Brief folds get a thread each, since setting one up is much of its time.
        if len(folds) >= 2 * runner.n_workers and cost + 5e3 * len(store.indices) < _BRIEF_COST:
            runner.fill(partial(score, Runner()), even_ranges(len(folds), len(folds)), "folds")
        else:
            for fold in runner.counting(range(len(folds)), len(folds), "folds"):
                score(runner, fold)

    def folds(self, X: Any) -> Array:
        """The fold of each pair, from 0 to `n_folds` − 1."""
        pairs = self._view(X, self._current_graph)
        u, v = pairs.positions.T
        return folds_of(store_of(pairs.graph), u, v, self.n_folds)

    def _fit_to(self, graph: Graph) -> None:
        names, self.relations_ = self._names(), relations_of(graph, self.per_relation)
        self.feature_names_ = object_array(layer_names(names, self.relations_))
        betas = [self._prepare(layer, set(names))[1] for layer in layers(graph, self.relations_)]
        self.katz_beta_ = betas if self.per_relation else betas[0]

    def _names(self) -> list[str]:
        """The features, once all parameters are checked."""
        check_flag(self.hide_edges, "hide_edges")
        check_integer(self.n_folds, "n_folds", 2, 10**6)
        check_real(self.damping, "damping", 0, 0.9999)
        if self.katz_beta != "auto":
            check_real(self.katz_beta, "katz_beta", 0)
        names = [self.features] if isinstance(self.features, str) else list(self.features)
        for name in names:
            if not isinstance(name, str) or name not in FEATURES:
                raise ValueError(f"Unknown feature {name!r}. Choose from {list(FEATURES)}.")
        if not names or len(set(names)) < len(names) or isinstance(self.features, set | frozenset):
            raise ValueError(f"features must be a list of distinct names, not {self.features!r}.")
        return names

    def _prepare(self, graph: Graph, names: set[str]) -> tuple[Store, float, float]:
        """What is read of the graph, and the constants that all folds share: β and 2mλ."""
        whole = store_of(graph)
        weights = checked_weights(whole, the_graph) if names & USE_WEIGHTS else None
        store = whole.with_columns(whole.nodes, {} if weights is None else {"weight": weights})
        if not (names & USE_BETA and len(store.indices)):
            return store, 0.0, 0.0
        if whole not in _RADII:
            matrix = Matrix(Csr.of_store(store), weights, not graph.directed, EstimatorRunner(self))
            _RADII[whole] = spectral_radius(matrix)
        return store, *katz_constants(self.katz_beta, _RADII[whole], store.weights())

    def _search_cost(self, store: Store, names: set[str], pairs: Pairs, n_folds: int) -> float:
        n_solves = bool(names & USE_BETA) + ("pagerank" in names)
        sizes = store.n_nodes, len(store.indices), not store.directed[0]
        cost = n_solves * pair_walks.batch_cost(*sizes) / LANES
        if "shortest_path" in names:
            cost += pair_distances.batch_cost(Csr.of_store(store)) / WIDTH
        if not cost:
            return 0
        n_sources = min(int(np.count_nonzero(np.bincount(end))) for end in pairs.positions.T)
        return cost * min(n_folds * n_sources, len(pairs))
