"""What node estimators share: compute a table for the whole graph once, then look rows up."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse
from sklearn.base import TransformerMixin

from skgraph._base.node_embedding import other_graph_error
from skgraph._base.node_input import known_nodes
from skgraph._base.one_graph import OneGraphEstimator, feature_names_out
from skgraph.graph import Graph
from skgraph.graph.storage.lookup import UNKNOWN
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import NodeSamples, Targets
from skgraph.graph.views import Nodes, is_graph

T = TypeVar("T")


def _indexed_by_id(cls: type[T]) -> type[T]:
    """scikit-learn numbers a dataframe's rows from 0, which a join would take for node ids."""

    def with_index(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def indexed(self: Any, X: NodeSamples, *arguments: Any, **options: Any) -> Any:
            X = Nodes(self._as_graph(X)) if method.__name__ == "transform" and is_graph(X) else X
            rows = method(self, X, *arguments, **options)
            if hasattr(rows, "iloc") and (X is None or isinstance(X, Nodes) or is_graph(X)):
                rows.index = X.ids if isinstance(X, Nodes) else self.graph_.node_ids
            return rows

        return indexed

    for name in "transform", "fit_transform":  # outside the wrapper that `set_output` needs
        setattr(cls, name, with_index(getattr(cls, name)))
    return cls


@_indexed_by_id
class NodeTransformer(TransformerMixin, OneGraphEstimator, metaclass=ABCMeta):
    """A subclass implements `_table`. A graph that `fit` did not see gets a table of its own."""

    _is_embedding = False  # whose axes mean nothing in another graph, which is then refused
    _learns_from_graph: Any = False  # whether a table depends on the graph that was fitted
    _sees_only_components: Any = False  # whether a node's row is the same in any disjoint union
    get_feature_names_out = feature_names_out

    handle_unknown: str
    memory: Any
    features_: Array

    @abstractmethod
    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        """One row for each node of the graph, and the names of the columns."""

    def _learn(self, graph: Graph) -> None:
        """Set the fitted state that `_table` needs, if any."""

    def _check_parameters(self) -> None:
        pass

    def fit(self, X: NodeSamples | None = None, y: Targets = None) -> Self:
        """Compute the features of all nodes of the graph. `y` is ignored.

        `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view.
        """
        self._fit(X)
        return self

    def fit_transform(self, X: NodeSamples | None, y: Targets = None) -> Array:
        """`fit`, and one row for each node of `X`."""
        return self._rows(self._fit(X), self.features_)

    def transform(self, X: NodeSamples) -> Array:
        """One row for each node of `X`, in its order."""
        self._require_fit("features_")
        self._check_parameters()
        nodes = self._nodes(X, self._current_graph)
        if nodes.graph == self.graph_:
            return self._rows(nodes, self.features_)
        return self._rows(nodes, self._table_of_other(nodes.graph))

    def _table_of_other(self, graph: Graph) -> Array:
        if self._is_embedding:
            raise other_graph_error(self, graph)
        if not graph.n_nodes:
            return self.features_[:0]
        table, names = self._table(graph)
        if names != list(self.feature_names_):
            raise ValueError(
                f"This graph gives the columns {names}, but the training graph gave "
                f"{list(self.feature_names_)}."
            )
        return table

    def _fit(self, X: Any) -> Nodes:
        self._check_parameters()
        return self._fit_view(X, self._nodes)

    def _fit_to(self, graph: Graph) -> None:
        self._learn(graph)
        self.features_, names = self._table(graph)
        self.feature_names_ = object_array(names)

    def _nodes(self, X: Any, own_graph: Callable[[], Graph | None]) -> Nodes:
        X = self._as_graph(X) if is_graph(X) and not sparse.issparse(X) else X
        return known_nodes(X, own_graph, self.handle_unknown)

    def _rows(self, nodes: Nodes, table: Array) -> Array:
        if not len(table):
            return np.zeros((len(nodes), table.shape[1]), dtype=table.dtype)
        rows = (
            table.take(nodes.positions, axis=0)
            if table.flags.c_contiguous
            else table[nodes.positions]
        )
        rows[nodes.positions == UNKNOWN] = 0
        return rows
