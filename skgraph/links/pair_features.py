"""Link prediction features that never see their own answer."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner, Trial
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.perron import spectral_radius
from skgraph._algorithms.pairs.candidates import among
from skgraph._base.cache import cached_rows, settings
from skgraph._base.katz import katz_constants
from skgraph._base.pairs import PairTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_integer, check_real
from skgraph._base.relations import layer_names, layers, relations_of
from skgraph.graph import Graph
from skgraph.graph.normalization import normalization_of
from skgraph.graph.storage.holder import index_of, links_go_both_ways, store_of
from skgraph.graph.storage.store import Store, the_graph
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import GraphLike, PairSamples
from skgraph.graph.validation import checked_weights
from skgraph.graph.views import Pairs
from skgraph.links.cross_fitting import (
    NO_FOLD,
    FoldHash,
    Folds,
    edges_among,
    has_classes,
    pair_numbers,
)
from skgraph.links.scores import (
    FEATURES,
    USE_BETA,
    USE_WEIGHTS,
    WEIGH_NEIGHBORS,
    PairScores,
    cost_per_source,
)

_BRIEF_COST = 5e9
_TRIAL_PAIRS = 128
_EDGES_ALONE = (
    "Edges are scored on a thinner graph than non-edges in another call would be, and a classifier "
    "would learn that. To predict links, fit on links and non-links together, as sample_pairs "
    "gives them. To classify edges, fit on them with their classes as y. To describe them as they "
    "are, with no training, pass hide_edges=False."
)


class LinkPairFeaturizer(PairTransformer):
    """Features of pairs of nodes, for predicting links.

    A pair that is an edge is scored as if it were missing, so the features of training links look
    like those of the links to be predicted. Pairs are dealt into folds by a hash of their ids. A
    pair's *cross-fitted* row is computed on the graph without all edges of its fold, and its
    *textbook* row on the whole graph.

    Cross-fitted rows go to every pair of a call that holds an edge, and to the pairs that `fit` saw
    beside edges, in whatever call they come later. So fit on the pairs that you train on. Other
    pairs get textbook rows. To classify existing edges, fit on them with their classes as `y`;
    every pair then gets its cross-fitted row.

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
    cross_fitted_ : ndarray of int64, "all" or "call"
        The pairs that `fit` saw beside edges, as sorted numbers u × n_nodes + v. "all" after a fit
        on edges alone. "call" in a model stored by 0.1.0, which hides just the edges of each call.

    Examples
    --------
    >>> graph = Graph.from_edges([("a", "b"), ("b", "c"), ("a", "c"), ("c", "d")])
    >>> featurizer = LinkPairFeaturizer(graph, features=["common_neighbors", "shortest_path"])
    >>> featurizer.fit_transform([("a", "d")])
    array([[1., 2.]])
    """

    cross_fitted_: Array | str

    def __init__(
        self,
        graph: GraphLike | None = None,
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

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(({"cross_fitted_": "call"} if "graph_" in state else {}) | state)

    def folds(self, X: PairSamples) -> Array:
        """The fold of each pair, from 0 to `n_folds` − 1."""
        self._require_fit("graph_")
        pairs = self._view(X, self._current_graph)
        return self._fold_hash(pairs.graph).of_pairs(*pairs.positions.T)

    def _fit_samples(self, pairs: Pairs, y: Any) -> None:
        both_ways = self._hides_both_ways(pairs.graph)
        is_edge = edges_among(pairs, both_ways, runner_of(self))
        if not is_edge.any():
            return
        if not self.hide_edges:
            if self.per_relation and has_classes(y):
                raise ValueError(
                    "With per_relation=True and hide_edges=False, an edge's row shows the layer "
                    "that it is in, so a model would read its label off. Leave hide_edges=True."
                )
        elif not is_edge.all():
            self.cross_fitted_ = np.sort(pair_numbers(pairs, both_ways))
        elif has_classes(y):
            self.cross_fitted_ = "all"
        else:
            raise ValueError(f"Every pair of X is an edge, and y has no classes. {_EDGES_ALONE}")

    def _needs_cross_fitting(self, pairs: Pairs) -> Array:
        """Which pairs get their cross-fitted rows."""
        seen, everyone = self.cross_fitted_, np.ones(len(pairs), bool)
        if not self.hide_edges:
            return ~everyone
        if isinstance(seen, str):
            return everyone
        both_ways = self._hides_both_ways(pairs.graph)
        is_edge = edges_among(pairs, both_ways, runner_of(self))
        if is_edge.any() and not is_edge.all():
            return everyone
        has_seen_edges = len(seen) > 0 and pairs.graph == self.graph_
        if is_edge.any() and not has_seen_edges:
            raise ValueError(
                f"Every pair of X is an edge, and fit saw no edge of this graph. {_EDGES_ALONE}"
            )
        return (
            is_edge | among(pair_numbers(pairs, both_ways), seen) if has_seen_edges else ~everyone
        )

    def _hides_both_ways(self, graph: Graph) -> bool:
        if self._hides_by_call():
            return not graph.directed
        return any(map(links_go_both_ways, chain([graph], layers(graph, self.relations_))))

    def _hides_by_call(self) -> bool:
        return isinstance(seen := getattr(self, "cross_fitted_", None), str) and seen == "call"

    def _fold_hash(self, graph: Graph) -> FoldHash:
        hashes = index_of(graph).hashes
        if self._hides_by_call() and index_of(graph).plain_hashes is None:
            hashes = np.arange(graph.n_nodes, dtype=np.uint64)
        return FoldHash(hashes, self.n_folds, self._hides_both_ways(graph))

    def _features(self, pairs: Pairs) -> Array:
        hidden = self._needs_cross_fitting(pairs)
        if self._hides_by_call() or hidden.any() != hidden.all():  # a key covers one kind of row
            return self._table(pairs, hidden)
        return cached_rows(
            self,
            (*settings(self), self.relations_, pairs.graph, hidden.any()),
            len(pairs),
            lambda: pair_numbers(pairs, not pairs.graph.directed),
            lambda rows: self._table(
                pairs if len(rows) == len(pairs) else pairs[rows], hidden[rows]
            ),
        )

    def _table(self, pairs: Pairs, hidden: Array) -> Array:
        names = self._names()
        table = np.empty((len(self.relations_ or [None]), len(names), len(pairs)))
        fold_hash = self._fold_hash(pairs.graph) if hidden.any() else None
        for block, graph in zip(table, layers(pairs.graph, self.relations_) if len(pairs) else ()):
            store, *constants = self._prepare(graph, set(names))
            self._fill(
                block, self._folds(store, pairs, hidden, fold_hash), store, pairs, *constants
            )
        return table.reshape(len(table) * len(names), len(pairs)).T

    def _folds(
        self, store: Store, pairs: Pairs, hidden: Array, fold_hash: FoldHash | None
    ) -> Folds:
        if fold_hash is None:
            return Folds(store)
        pair_folds, arc_folds = fold_hash.of_pairs(*pairs.positions.T), fold_hash.of_arcs(store)
        pair_folds[~hidden] = NO_FOLD
        if self._hides_by_call():
            arcs = Pairs._at(pairs.graph, store.sources(), store.targets())
            present, asked = (pair_numbers(p, not pairs.graph.directed) for p in (arcs, pairs))
            arc_folds[~np.isin(present, asked)] = NO_FOLD
            return Folds(store, pair_folds, arc_folds)
        return Folds(store, pair_folds, arc_folds, normalization_of(store))

    def _fill(
        self, table: Array, folds: Folds, store: Store, pairs: Pairs, beta: float, lhn_scale: float
    ) -> None:
        names, (u, v), runner = self._names(), pairs.positions.T, runner_of(self)
        per_source = cost_per_source(store, set(names))
        n_sources = per_source and min(int(np.count_nonzero(np.bincount(end))) for end in (u, v))
        cost = per_source * min(len(folds) * n_sources, len(pairs))
        constants = bool(WEIGH_NEIGHBORS & set(names)), self.damping, beta, lhn_scale
        trial = None
        if n_sources > 4 * _TRIAL_PAIRS:
            trial = _trial(store, pairs, names, constants, per_source)
        runner.refuse_if_too_slow(
            len(self.relations_ or [None]) * cost,
            f"Searching the whole graph for {len(pairs):,} pairs",
            "Leave out shortest_path, katz, lhn and pagerank",
            trial,
        )

        def score(inner: Runner, fold: int, _: int = 0) -> None:
            rows, visible = folds[fold]
            scores = PairScores(visible, u[rows], v[rows], inner, *constants)
            for column, name in zip(table, names):
                column[rows] = FEATURES[name](scores)

        # Brief folds get a thread each, since setting one up is much of its time.
        if len(folds) >= 2 * runner.n_workers and cost + 5e3 * len(store.indices) < _BRIEF_COST:
            runner.fill(partial(score, Runner()), even_ranges(len(folds), len(folds)), "folds")
        else:
            for fold in runner.progress(range(len(folds)), len(folds), "folds"):
                score(runner, fold)

    def _fit_to(self, graph: Graph) -> None:
        self.cross_fitted_ = np.empty(0, np.int64)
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
        """What is read of the graph, and the constants that all folds share: β and √(2mλ)."""
        whole = store_of(graph)
        weights = checked_weights(whole, the_graph) if names & USE_WEIGHTS else None
        store = whole.with_columns(whole.nodes, {} if weights is None else {"weight": weights})
        if not (names & USE_BETA and len(store.indices)):
            return store, 0.0, 0.0
        if "spectral radius" not in whole.facts:
            matrix = Matrix(Csr.of_store(store), weights, not graph.directed, runner_of(self))
            whole.facts["spectral radius"] = spectral_radius(matrix)
        return store, *katz_constants(
            self.katz_beta, whole.facts["spectral radius"], store.weights()
        )


def _trial(
    store: Store, pairs: Pairs, names: list[str], constants: tuple[Any, ...], per_source: float
) -> Trial:
    """Return the scoring of a few evenly spread pairs, to be timed."""
    some = np.unique(np.linspace(0, len(pairs) - 1, _TRIAL_PAIRS).astype(int))
    u, v = (end[some] for end in pairs.positions.T)

    def score() -> None:
        scores = PairScores(store, u, v, Runner(), *constants)
        for name in names:
            FEATURES[name](scores)

    return Trial(score, per_source * min(len(np.unique(u)), len(np.unique(v))))
