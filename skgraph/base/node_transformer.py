"""What node estimators share: compute a table for the whole graph once, then look rows up."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable
from typing import Any, Self, TypeVar

import numpy as np
from sklearn.utils.validation import check_is_fitted, check_memory

from skgraph.base.graph_bound import GraphBound
from skgraph.base.node_input import as_nodes
from skgraph.base.parameters import check_option
from skgraph.graph import Graph
from skgraph.graph.lookup import UNKNOWN
from skgraph.graph.stored import index_of
from skgraph.graph.values import Array, object_array
from skgraph.graph.views import Nodes

T = TypeVar("T")

_CACHE_VERSION = 1  # raise it when a feature's values change


class NodeTransformer(GraphBound, metaclass=ABCMeta):
    """An inductive one: a graph that `fit` did not see gets a table of its own."""

    learns_from_graph = False  # whether a table depends on the graph that was fitted

    handle_unknown: str
    memory: Any
    features_: Array

    @abstractmethod
    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        """One row for each node of the graph, and the names of the columns."""

    @property
    def sees_only_components(self) -> bool:
        """Whether a node's row is the same within any disjoint union of graphs."""
        return False

    def _learn(self, graph: Graph) -> None:
        """Set the fitted state that `_table` needs, if any."""

    def _check_parameters(self) -> None:
        check_option(self.handle_unknown, "handle_unknown", ("error", "zero"))

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Compute the features of all nodes of the graph. `y` is ignored.

        `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view.
        """
        self._fit(X)
        return self

    def fit_transform(self, X: Any = None, y: Any = None) -> Array:
        """`fit`, and one row for each node of `X`."""
        return self._rows(self._fit(X), self.features_)

    def transform(self, X: Any) -> Array:
        """One row for each node of `X`, in its order."""
        check_is_fitted(self, "features_")
        self._check_parameters()
        nodes = self._nodes(X, self._current_graph)
        if nodes.graph == self.graph_:
            return self._rows(nodes, self.features_)
        if not nodes.graph.n_nodes:
            return self._rows(nodes, self.features_[:0])
        table, names = self._table(nodes.graph)
        if names != list(self.feature_names_):
            raise ValueError(
                f"This graph gives the columns {names}, but the training graph gave "
                f"{list(self.feature_names_)}."
            )
        return self._rows(nodes, table)

    def _fit(self, X: Any) -> Nodes:
        self._check_parameters()
        return self._fit_view(X, self._nodes)

    def _fit_to(self, graph: Graph) -> None:
        self._learn(graph)
        self.features_, names = self._table(graph)
        self.feature_names_ = object_array(names)

    def _nodes(self, X: Any, own_graph: Callable[[], Graph | None]) -> Nodes:
        nodes = as_nodes(X, own_graph)
        if self.handle_unknown == "error":
            advice = ' For a row of zeros, pass handle_unknown="zero".'
            index_of(nodes.graph).refuse_unknown(nodes.ids, nodes.positions, "X", advice)
        return nodes

    def _rows(self, nodes: Nodes, table: Array) -> Array:
        if not len(table):
            return np.zeros((len(nodes), table.shape[1]), dtype=table.dtype)
        rows = table.take(nodes.positions, axis=0)
        rows[nodes.positions == UNKNOWN] = 0
        return rows

    def _cached(self, graph: Graph, key: tuple[Any, ...], compute: Callable[[], T]) -> T:
        """`compute()`, through `memory`. `key` holds all that it depends on beside the graph."""
        if self.memory is None:
            return compute()
        cached = check_memory(self.memory).cache(_call, ignore=["compute"])
        return cached((_CACHE_VERSION, graph.fingerprint, *key), compute)


def _call(key: tuple[Any, ...], compute: Callable[[], T]) -> T:
    return compute()
