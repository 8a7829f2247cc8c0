"""What node estimators share: compute a table for the whole graph once, then look rows up."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable
from functools import wraps
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse

from skgraph._base.graph_bound import BoundTransformer
from skgraph._base.node_input import known_nodes
from skgraph.graph import Graph
from skgraph.graph.storage.lookup import UNKNOWN
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.views import Nodes, is_graph

T = TypeVar("T")


def _indexed_by_id(cls: type[T]) -> type[T]:
    """scikit-learn numbers a dataframe's rows from 0, which a join would take for node ids."""

    def with_index(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def indexed(self: Any, X: Any, *arguments: Any, **options: Any) -> Any:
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
class NodeTransformer(BoundTransformer, metaclass=ABCMeta):
    """Unless a subclass refuses, a graph that `fit` did not see gets a table of its own."""

    handle_unknown: str
    memory: Any
    features_: Array

    @abstractmethod
    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        """One row for each node of the graph, and the names of the columns."""

    @property
    def _learns_from_graph(self) -> bool:
        """Whether a table depends on the graph that was fitted."""
        return False

    @property
    def _sees_only_components(self) -> bool:
        """Whether a node's row is the same within any disjoint union of graphs."""
        return False

    def _learn(self, graph: Graph) -> None:
        """Set the fitted state that `_table` needs, if any."""

    def _check_parameters(self) -> None:
        pass

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Compute the features of all nodes of the graph. `y` is ignored.

        `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view.
        """
        self._fit(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """`fit`, and one row for each node of `X`."""
        return self._rows(self._fit(X), self.features_)

    def transform(self, X: Any) -> Array:
        """One row for each node of `X`, in its order."""
        self._require_fit("features_")
        self._check_parameters()
        nodes = self._nodes(X, self._current_graph)
        if nodes.graph == self.graph_:
            return self._rows(nodes, self.features_)
        return self._rows(nodes, self._table_of_other(nodes.graph))

    def _table_of_other(self, graph: Graph) -> Array:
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
