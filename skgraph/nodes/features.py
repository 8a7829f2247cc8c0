"""Centralities and other structural measures as columns."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from skgraph._algorithms.graphlets.catalog import N_ORBITS
from skgraph._base.cache import cached
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_integer, check_option, check_real, seed_from
from skgraph._base.relations import layer_names, layers, relations_of
from skgraph.graph import Graph
from skgraph.graph.convert.dispatch import read_graph
from skgraph.graph.convert.listing import Options
from skgraph.graph.convert.node_data import as_attribute_block
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import the_graph
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike, MemoryLike, Seed
from skgraph.graph.validation import DISTANCES
from skgraph.nodes.callables import call_feature, edge_data_read_by
from skgraph.nodes.measures import FEATURES, WHOLE_GRAPH, Measures

# Computed first, since they may be refused for their cost.
_COSTLY = ("betweenness", "closeness", "harmonic", "graphlets")


class NodeFeatureTransformer(NodeTransformer):
    """Structural features of nodes, equal to networkx's where it defines them.

    `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view.

    Parameters
    ----------
    graph : graph, optional
        The graph that ids in `X` refer to.
    features : sequence of names or callables
        "degree", "in_degree", "out_degree", "strength", "in_strength", "out_strength",
        "triangles", "clustering", "core_number", "component_size", "eigenvector", "pagerank",
        "katz", "closeness", "harmonic", "betweenness", and the blocks "graphlets" and
        "attributes". A callable, or a (name, callable) pair, gets the `Graph` and returns a dict
        by id, or an array with one value or row for each node. networkx's own functions, and
        a ``partial`` of one, get a networkx graph.
    distance : {"hops", "weight", "inverse_weight"}, default="hops"
        An edge's length in shortest paths: 1, its weight, or 1 / weight.
    n_sources : int, optional
        Estimate closeness, harmonic and betweenness from this many random sources in each
        component. By default they are exact.
    damping : float, default=0.85
        PageRank's probability of following an edge.
    katz_beta : float or "auto", default="auto"
        Katz's attenuation, networkx's alpha. "auto" is 0.1, or 0.9 / λ if λ is above 9 or tiny.
    graphlet_size : {3, 4, 5}, default=4
        "graphlets" has 4, 15 or 73 columns.
    per_relation : bool, default=False
        Give the features for each edge label of the training graph, on those edges alone.
    handle_unknown : {"error", "zero"}, default="error"
        What an id that is not in the graph gets.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    memory : path or joblib.Memory, optional
        Share each computed feature between folds, candidates and runs.
    n_jobs, verbose, random_state
        As in scikit-learn. Only `n_sources` draws random numbers.

    Attributes
    ----------
    graph_ : Graph
    features_ : ndarray of shape (n_nodes, n_columns)
        The features of all nodes of `graph_`.

    Examples
    --------
    >>> path = Graph.from_edges([("a", "b"), ("b", "c")])
    >>> NodeFeatureTransformer(path, features=["degree", "betweenness"]).fit_transform(["b", "a"])
    array([[2., 1.],
           [1., 0.]])
    """

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        features: Sequence[Any] = (
            "degree",
            "clustering",
            "eigenvector",
            "closeness",
            "betweenness",
        ),
        distance: str = "hops",
        n_sources: int | None = None,
        damping: float = 0.85,
        katz_beta: float | str = "auto",
        graphlet_size: int = 4,
        per_relation: bool = False,
        handle_unknown: str = "error",
        max_hours: float | None = 1,
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.graph = graph
        self.features = features
        self.distance = distance
        self.n_sources = n_sources
        self.damping = damping
        self.katz_beta = katz_beta
        self.graphlet_size = graphlet_size
        self.per_relation = per_relation
        self.handle_unknown = handle_unknown
        self.max_hours = max_hours
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    @property
    def _learns_from_graph(self) -> bool:
        return self.per_relation

    @property
    def _sees_only_components(self) -> bool:
        features = _named_features(self.features)
        return not any(features.values()) and not features.keys() & WHOLE_GRAPH

    def _check_parameters(self) -> None:
        _named_features(self.features)
        check_option(self.distance, "distance", DISTANCES)
        check_option(self.graphlet_size, "graphlet_size", (3, 4, 5))
        check_real(self.damping, "damping", 0, 0.9999)
        if self.n_sources is not None:
            check_integer(self.n_sources, "n_sources", 2)
        if self.katz_beta != "auto":
            check_real(self.katz_beta, "katz_beta", 0)

    def _as_graph(self, graph: GraphLike) -> Graph:
        features = self.features if isinstance(self.features, list | tuple) else [self.features]
        functions = (item[-1] if isinstance(item, list | tuple) else item for item in features)
        keys = tuple(key for function in functions for key in edge_data_read_by(function))
        return read_graph(graph, Options(edge_data=keys))

    def _learn(self, graph: Graph) -> None:
        self.seed_ = seed_from(self.random_state) if self.n_sources else 0
        self.relations_ = relations_of(graph, self.per_relation)

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        tables, names = zip(*map(self._layer_table, layers(graph, self.relations_)))
        table = np.hstack(tables) if len(tables) > 1 else tables[0]
        return table, layer_names(names[0], self.relations_)

    def _layer_table(self, graph: Graph) -> tuple[Array, list[str]]:
        features, store = _named_features(self.features), store_of(graph)
        measures = Measures(
            store,
            runner_of(self),
            with_betweenness="betweenness" in features and features["betweenness"] is None,
            distance=self.distance,
            n_sources=self.n_sources,
            seed=self.seed_,
            damping=self.damping,
            katz_beta=self.katz_beta,
            graphlet_size=self.graphlet_size,
        )
        for name, function in features.items():  # before any costly feature has run
            if function is None and graph.n_nodes:
                FEATURES[name].check(measures)
        blocks = {}
        for name in dict.fromkeys([*filter(features.__contains__, _COSTLY), *features]):
            if (function := features[name]) is not None:
                values = call_feature(function, name, graph)
            elif not graph.n_nodes:
                values = np.empty((0, self._width_without_nodes(name, graph)))
            else:
                compute, settings, _ = FEATURES[name]
                key = name, *(getattr(measures, setting) for setting in settings)
                values = cached(self, (graph, *key), partial(compute, measures))
            blocks[name] = as_attribute_block(values, store.node_place(the_graph))
        names = [
            column
            for name in features
            for column in _column_names(name, blocks[name].shape[1], store.attribute_names)
        ]
        return np.hstack([blocks[name] for name in features]), names

    def _width_without_nodes(self, name: str, graph: Graph) -> int:
        if name == "attributes":
            return 0 if graph.node_attributes is None else graph.node_attributes.shape[1]
        return N_ORBITS[self.graphlet_size] if name == "graphlets" else 1


def _named_features(features: Any) -> Mapping[str, Callable[[Graph], Any] | None]:
    """Each feature's name, and its function if that is the user's own."""
    if isinstance(features, str) or callable(features):
        features = [features]
    if (
        isinstance(features, set | frozenset)
        or not hasattr(features, "__len__")
        or not len(features)
    ):
        raise ValueError(f"features must be a list of one or more features, not {features!r}.")
    named: list[tuple[str, Any]] = []
    for position, feature in enumerate(features):
        if callable(feature):
            name = getattr(feature, "__name__", "")
            named.append((name if name.isidentifier() else f"feature{position}", feature))
        elif isinstance(feature, tuple | list) and len(feature) == 2 and callable(feature[1]):
            named.append((str(feature[0]), feature[1]))
        elif isinstance(feature, str) and feature in FEATURES:
            named.append((str(feature), None))
        else:
            raise ValueError(
                f"Unknown feature {feature!r}. Choose from {list(FEATURES)}, or pass a callable."
            )
    name, count = Counter(name for name, _ in named).most_common(1)[0]
    if count > 1:
        raise ValueError(f"features names {name!r} {count} times.")
    return dict(named)


def _column_names(name: str, width: int, attribute_names: tuple[Any, ...]) -> list[str]:
    if name == "attributes" and len(attribute_names) == width:
        return [f"attribute_{column}" for column in attribute_names]
    prefix = {"graphlets": "orbit", "attributes": "attribute"}.get(name, name)
    return (
        [name]
        if width == 1 and prefix == name
        else [f"{prefix}_{column}" for column in range(width)]
    )
