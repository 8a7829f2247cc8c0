"""Node features, pooled or binned into one vector a graph."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.pipeline import Pipeline

from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.kernels.pooling import bin_edges, pool, pool_indicators
from skgraph._base.estimator import GraphEstimator, clone_part
from skgraph._base.graphs import as_store
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_integer, check_option, checked_poolings
from skgraph._base.wrapped import column_names, dense_floats
from skgraph.graph import Graph, GraphCollection
from skgraph.graph.storage.store import Store, position_in_x
from skgraph.graph.storage.values import Array, first_true, object_array
from skgraph.graph.structure import degrees
from skgraph.graph.types import Graphs, Targets


class BagOfNodes(TransformerMixin, GraphEstimator):
    """One dense row a graph, from the features of its nodes. By default its degree histogram.

    Parameters
    ----------
    node_transformer : transformer, "attributes" or None
        An inductive node transformer, or a pipeline that starts with one. "attributes" takes the
        graphs' node attributes. None marks each node's degree, with one column for each degree up
        to the largest in training, which also takes any larger ones.
    pooling : {"mean", "sum", "max", "min", "std"} or a list of them, default="mean"
        A graph with no nodes gets zeros.
    n_bins : int, optional
        First replace each feature by marks for up to this many bins, which hold about equally
        many training nodes. "mean" then gives shares and "sum" counts.
    n_jobs, verbose
        As for `WLKernel`.

    Attributes
    ----------
    node_transformer_ : the fitted transformer, "attributes" or None
    bin_edges_ : list of ndarray, or None
        For each node feature, the edges between its bins.

    Examples
    --------
    >>> BagOfNodes(pooling="sum").fit_transform([{0: [1], 1: [0, 2], 2: [1]}])
    array([[0., 2., 1.]])
    """

    _takes_graphs = True

    def __init__(
        self,
        node_transformer: Any = None,
        *,
        pooling: str | Sequence[str] = "mean",
        n_bins: int | None = None,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.node_transformer = node_transformer
        self.pooling = pooling
        self.n_bins = n_bins
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Graphs, y: Targets = None) -> Self:
        """Fit the node transformer and the bins on all nodes of the graphs `X`. `y` is ignored."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Graphs, y: Targets = None) -> Array:
        """`fit`, and one row for each graph."""
        checked_poolings(self.pooling)
        if self.n_bins is not None:
            check_integer(self.n_bins, "n_bins", 2)
        store = as_store(X, fitting=True)
        transformer, rows, names = self._fit_rows(store)
        edges = None
        if self.n_bins is not None:
            edges = [bin_edges(column, self.n_bins) for column in rows.T]
            names = [f"{n}_bin{i}" for n, cuts in zip(names, edges) for i in range(len(cuts) + 1)]
        elif transformer is None:
            edges = [np.arange(rows.max(initial=0)) + 0.5]
            names = [f"degree_{degree}" for degree in range(len(edges[0]) + 1)]
        self.node_transformer_, self.bin_edges_ = transformer, edges
        self.node_feature_names_, self.n_node_features_ = object_array(names), rows.shape[1]
        self._record_parameters()
        return self._pool(store, rows)

    def transform(self, X: Graphs) -> Array:
        """One row for each graph."""
        self._require_fit()
        store = as_store(X)
        if not store.n_nodes:
            return self._pool(store, np.empty((0, self.n_node_features_)))
        head, tail = _split(self.node_transformer_)
        rows = self._node_rows(head, store)
        rows = _checked(rows if tail is None else tail.transform(rows), store)
        if rows.shape[1] != self.n_node_features_:
            raise ValueError(
                f"The nodes of X have {rows.shape[1]} features, but those of the training graphs "
                f"had {self.n_node_features_}."
            )
        return self._pool(store, rows)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Return one name for each column, such as ``mean(degree_2)``."""
        self._require_fit()
        names = self.node_feature_names_
        return object_array(
            f"{pooling}({name})" for pooling in checked_poolings(self.pooling) for name in names
        )

    def _fit_rows(self, store: Store) -> tuple[Any, Array, list[str]]:
        transformer = self.node_transformer
        if not hasattr(transformer, "fit"):
            check_option(
                transformer, "node_transformer, if it is no transformer,", (None, "attributes")
            )
            rows = _checked(self._node_rows(transformer, store), store)
            names = store.attribute_names or [f"attribute_{i}" for i in range(rows.shape[1])]
            return transformer, rows, list(map(str, names)) if transformer else ["degree"]
        _refuse_embeddings(transformer)
        transformer = clone_part(self, transformer)
        head, tail = _split(transformer)
        if isinstance(head, NodeTransformer) and not head._learns_from_graph:
            first = first_true(np.diff(store.offsets) > 0)
            head.fit(Graph._of(store.cut(first, first + 1)))
        else:
            head.fit(_union(store))
        rows = self._node_rows(head, store)
        if tail is not None:
            rows = tail.fit_transform(rows)
            transformer.steps[1:] = tail.steps  # a pipeline with memory fits clones
        rows = _checked(rows, store)
        return transformer, rows, column_names(transformer, rows.shape[1])

    def _node_rows(self, head: Any, store: Store) -> Array:
        if head is None:
            return degrees(store)[:, None]
        if isinstance(head, str):
            if "attributes" not in store.nodes:
                raise ValueError(
                    "The graphs have no node attributes. Name them with "
                    "GraphCollection(graphs, node_attributes=[...])."
                )
            return store.nodes["attributes"]
        at_once = getattr(head, "_sees_only_components", False) and len(set(store.directed)) == 1
        costs = 200 * np.diff(store.offsets) + (0 if at_once else 200_000)
        shards = [(head, store.cut(*s), at_once, s[0]) for s in balanced_ranges(costs)]
        return _stack(runner_of(self).map(_transform_graphs, shards, "node features"))

    def _pool(self, store: Store, rows: Array) -> Array:
        if self.bin_edges_ is None:
            return np.hstack(
                [pool(rows, store.offsets, pooling) for pooling in checked_poolings(self.pooling)]
            )
        bins = [np.searchsorted(edges, column) for edges, column in zip(self.bin_edges_, rows.T)]
        widths = [len(edges) + 1 for edges in self.bin_edges_]
        return np.hstack(
            [
                pool_indicators(bins, widths, store.offsets, p)
                for p in checked_poolings(self.pooling)
            ]
        )


def _refuse_embeddings(transformer: Any) -> None:
    for part in transformer, *transformer.get_params().values():
        if getattr(part, "_is_embedding", False):
            raise ValueError(
                f"{type(part).__name__} would be trained on each graph alone, so the vectors "
                "would share no axes. Pool structural features, such as GraphletDegreeVector, "
                "NodeFeatureTransformer or ReFeX. For node sets of one graph, use PooledEmbedding."
            )


def _split(transformer: Any) -> tuple[Any, Any]:
    """The step that reads graphs, and the rest of a pipeline, which sees all nodes as one table."""
    if not isinstance(transformer, Pipeline):
        return transformer, None
    return transformer[0], transformer[1:] if len(transformer) > 1 else None


def _union(store: Store) -> Graph:
    offsets, directed = np.array([0, store.n_nodes]), np.array([store.directed.any()])
    return Graph._of(
        replace(
            store.without(["id", "side"]),
            offsets=offsets,
            directed=directed,
            indices=store.targets(),
        )
    )


def _transform_graphs(transformer: Any, store: Store, at_once: bool, first: int) -> Array:
    if at_once:
        with suppress(ValueError):  # the loop below says which graph is at fault
            return dense_floats(transformer.transform(_union(store)))
    parts = []
    for position, graph in enumerate(GraphCollection._of(store)):
        try:
            parts.append(dense_floats(transformer.transform(graph)))
        except ValueError as error:
            raise ValueError(f"X[{first + position}]: {error}") from error
    return _stack(parts)


def _stack(parts: Iterable[Array]) -> Array:
    """Stack the rows, skipping graphs without nodes, whose tables may have any width."""
    parts = list(parts)
    return np.vstack([part for part in parts if len(part)] or parts[:1])


def _checked(rows: Any, store: Store) -> Array:
    rows = dense_floats(rows)
    if (bad := ~np.isfinite(rows).all(axis=1)).any():
        place = store.node_place(position_in_x)(first_true(bad))
        raise ValueError(f"{place} has a feature that is NaN or infinite.")
    return rows
