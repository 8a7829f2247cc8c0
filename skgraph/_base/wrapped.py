"""Working with a transformer that the user hands to one of ours."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.pipeline import Pipeline

from skgraph._base.estimator import clone_part
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array, IntArray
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


def fit_node_transformer(owner: Any, graph: Graph) -> list[str]:
    """Set `node_transformer_` to a clone that is fitted on the graph, and return its columns."""
    owner.node_transformer_ = fitted = clone_part(owner, owner.node_transformer)
    return column_names(fitted, fitted.fit(Nodes(graph), None).transform(Nodes(graph)[:1]).shape[1])


def node_rows(transformer: Any, graph: Graph, positions: IntArray) -> tuple[Array, Array]:
    """Transform each distinct node once. Also returns which row belongs to each position."""
    used, which = np.unique(positions, return_inverse=True)
    return dense_floats(transformer.transform(Nodes(graph)[used])), which
