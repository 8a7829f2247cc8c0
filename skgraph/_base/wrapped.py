"""Working with a transformer that the user hands to one of ours."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.pipeline import Pipeline

from skgraph._base.reuse import clone_part
from skgraph.graph import Graph, as_graph
from skgraph.graph.storage.values import Array
from skgraph.graph.views import Nodes


def end_step(estimator: Any, position: int) -> Any:
    """The first (0) or last (−1) step, through nested pipelines."""
    return end_step(estimator[position], position) if isinstance(estimator, Pipeline) else estimator


def dense_floats(rows: Any) -> Array:
    return np.asarray(rows.toarray() if sparse.issparse(rows) else rows, dtype=np.float64)


def column_names(transformer: Any, width: int) -> list[str]:
    try:
        return list(transformer.get_feature_names_out())
    except AttributeError:
        return [f"x{column}" for column in range(width)]


class WrapsNodeTransformer:
    """For a graph-bound estimator that combines the rows of a `node_transformer`."""

    graph: Any
    node_transformer: Any

    def _graph_parameter(self) -> Any:
        inner = getattr(end_step(self.node_transformer, 0), "graph", None)
        return inner if self.graph is None else self.graph

    def _as_graph(self, graph: Any) -> Graph:
        return getattr(end_step(self.node_transformer, 0), "_as_graph", as_graph)(graph)

    def _fit_nodes(self, graph: Graph) -> list[str]:
        """Returns the names of the columns."""
        self.node_transformer_ = clone_part(self, self.node_transformer)
        width = self.node_transformer_.fit(Nodes(graph), None).transform(Nodes(graph)[:1]).shape[1]
        return column_names(self.node_transformer_, width)

    def _node_rows(self, graph: Graph, positions: Array) -> tuple[Array, Array]:
        """The rows of the distinct nodes, and which of them each position has."""
        used, which = np.unique(positions, return_inverse=True)
        return dense_floats(self.node_transformer_.transform(Nodes(graph)[used])), which
