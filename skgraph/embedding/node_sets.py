"""Estimators whose samples are sets of nodes of one graph."""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import TransformerMixin

from skgraph._base.one_graph import OneGraphEstimator, feature_names_out
from skgraph.graph import Graph, GraphCollection
from skgraph.graph.storage.holder import index_of
from skgraph.graph.storage.lookup import UNKNOWN
from skgraph.graph.storage.offsets import offsets_of, run_at
from skgraph.graph.storage.values import Array, IntArray, as_column, first_true, show
from skgraph.graph.types import Targets
from skgraph.graph.views import Nodes, is_graph


class NodeSets(NamedTuple):
    graph: Graph
    offsets: IntArray
    positions: IntArray  # sorted and distinct within a set


class SetTransformer(TransformerMixin, OneGraphEstimator):
    """`_fit_to` sets `feature_names_`, and `_features` gives the rows of sets of nodes."""

    feature_names_: Array
    get_feature_names_out = feature_names_out

    def fit(self, X: Any = None, y: Targets = None) -> Self:
        """Fit to the graph of the sets of nodes `X`, which may also be just a graph."""
        self._fit_view(X, partial(self._view, fitting=True), y)
        return self

    def fit_transform(self, X: Any, y: Targets = None) -> Array:
        """`fit`, and one row for each set."""
        return self._features(self._fit_view(X, self._view, y))

    def transform(self, X: Any) -> Array:
        """One row for each set of `X`, in its order."""
        self._require_fit("graph_")
        return self._features(self._view(X, self._current_graph))

    def _features(self, samples: Any) -> Array:
        raise NotImplementedError

    def _view(self, X: Any, own_graph: Callable[[], Graph | None], fitting: bool = False) -> Any:
        if fitting and is_graph(X):
            return NodeSets(Nodes(X).graph, np.zeros(1, np.int64), np.empty(0, np.int64))
        if isinstance(X, GraphCollection | Nodes) or is_graph(X):
            raise ValueError(
                f"X is a {type(X).__name__}, but a sequence of sets of nodes of one graph is "
                "expected. For separate graphs, use BagOfNodes or AnonymousWalkEmbedding."
            )
        sets = _listed(X)
        first = sets[0] if sets else None
        graph = first.graph if isinstance(first, Nodes) else own_graph()
        if graph is None:
            raise ValueError(
                "There is no graph to look the ids of X up in. Pass graph=G to the estimator, or "
                "sets of the form Nodes(G, ids)."
            )
        for row, nodes in enumerate(sets):
            if isinstance(nodes, Nodes) and nodes.graph != graph:
                raise ValueError(f"X[{row}] belongs to another graph than X[0].")
        return _located(graph, [list(nodes) for nodes in sets])


def _listed(X: Any) -> list[Any]:
    X = X.to_pylist() if hasattr(X, "to_pylist") and not hasattr(X, "columns") else X
    sets = list(np.asarray(X) if hasattr(X, "columns") else X)
    for row, nodes in enumerate(sets):
        if isinstance(nodes, np.ndarray) and nodes.shape == (1,):  # a table of one column
            is_cell = isinstance(nodes[0], set | frozenset | list | np.ndarray | Nodes)
            sets[row] = nodes = nodes[0] if is_cell else nodes
        if isinstance(nodes, str | bytes) or not hasattr(nodes, "__iter__"):
            raise ValueError(
                f"X[{row}] is {show(nodes)}, but each sample must be a set of node ids. For one "
                f"node, write [{show(nodes)}]."
            )
    return sets


def _located(graph: Graph, sets: list[list[Any]]) -> NodeSets:
    sizes, ids = list(map(len, sets)), as_column(list(chain.from_iterable(sets)))
    positions = index_of(graph).find(ids, "the members of X")
    if (unknown := positions == UNKNOWN).any():
        member = first_true(unknown)
        raise ValueError(
            f"X[{run_at(offsets_of(sizes), member)}] holds {show(ids[member])}, which is not a "
            f"node of the graph ({unknown.sum()} unknown in all)."
        )
    keys = np.unique(np.repeat(np.arange(len(sets)), sizes) * graph.n_nodes + positions)
    owners, positions = np.divmod(keys, max(graph.n_nodes, 1))
    return NodeSets(graph, offsets_of(np.bincount(owners, minlength=len(sets))), positions)
