"""Node vectors, pooled over sets of nodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.kernels.pooling import pool
from skgraph._base.parameters import checked_poolings
from skgraph._base.wrapped import end_step, fit_node_transformer, node_rows
from skgraph.embedding.node_sets import NodeSets, SetTransformer
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array, object_array


class PooledEmbedding(SetTransformer):
    """One vector for each set of nodes of a graph, such as a pathway or a team.

    `X` is a sequence of sets of ids of `graph`, or of `Nodes` views. An empty set gets zeros.

    Parameters
    ----------
    node_transformer : transformer
        Of nodes, or a pipeline that starts with one. It is fitted on all nodes of the graph.
    pooling : {"mean", "sum", "max", "min", "std"} or a list of them, default="mean"
    graph : graph, optional
        The graph that ids in `X` refer to. By default that of `node_transformer`.

    Attributes
    ----------
    graph_ : Graph
    node_transformer_ : the fitted transformer

    Examples
    --------
    >>> degrees = NodeFeatureTransformer(Graph.from_edges([(0, 1), (1, 2)]), features=["degree"])
    >>> PooledEmbedding(degrees).fit_transform([{0, 1}, {2}])
    array([[1.5],
           [1. ]])
    """

    node_transformer_: Any

    def __init__(
        self, node_transformer: Any, *, pooling: str | Sequence[str] = "mean", graph: Any = None
    ) -> None:
        self.node_transformer = node_transformer
        self.pooling = pooling
        self.graph = graph

    def _wrapped(self) -> Any:
        return end_step(self.node_transformer, 0)

    def _fit_to(self, graph: Graph) -> None:
        poolings, names = checked_poolings(self.pooling), fit_node_transformer(self, graph)
        self.feature_names_ = object_array(f"{how}({name})" for how in poolings for name in names)

    def _features(self, sets: NodeSets) -> Array:
        pooled = np.zeros((len(sets.offsets) - 1, len(self.feature_names_)))
        if len(sets.positions):
            rows, members = node_rows(self.node_transformer_, sets.graph, sets.positions)
            for start, stop in balanced_ranges(np.diff(sets.offsets) * rows.shape[1]):
                offsets = sets.offsets[start : stop + 1]
                part = rows[members[offsets[0] : offsets[-1]]], offsets - offsets[0]
                pooled[start:stop] = np.hstack(
                    [pool(*part, how) for how in checked_poolings(self.pooling)]
                )
        return pooled
