"""Node vectors, pooled over sets of nodes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.kernels.pooling import pool
from skgraph._base.parameters import checked_poolings
from skgraph._base.wrapped import WrapsNodeTransformer
from skgraph.embedding.node_sets import NodeSets, SetTransformer
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array, object_array


class PooledEmbedding(WrapsNodeTransformer, SetTransformer):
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

    __module__ = "skgraph"

    def __init__(
        self, node_transformer: Any, *, pooling: str | Sequence[str] = "mean", graph: Any = None
    ) -> None:
        self.node_transformer = node_transformer
        self.pooling = pooling
        self.graph = graph

    def _fit_to(self, graph: Graph) -> None:
        poolings, names = checked_poolings(self.pooling), self._fit_nodes(graph)
        self.feature_names_ = object_array(f"{how}({name})" for how in poolings for name in names)

    def _features(self, sets: NodeSets) -> Array:
        pooled = np.zeros((len(sets.offsets) - 1, len(self.feature_names_)))
        if len(sets.positions):
            rows, members = self._node_rows(sets.graph, sets.positions)
            for start, stop in balanced_ranges(np.diff(sets.offsets) * rows.shape[1]):
                offsets = sets.offsets[start : stop + 1]
                part = rows[members[offsets[0] : offsets[-1]]], offsets - offsets[0]
                pooled[start:stop] = np.hstack(
                    [pool(*part, how) for how in checked_poolings(self.pooling)]
                )
        return pooled
