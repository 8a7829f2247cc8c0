"""What node embeddings share. Their axes mean something only in the graph of their fit."""

from operator import attrgetter
from typing import Any

import numpy as np

from skgraph._base.parameters import check_integer
from skgraph.graph import Graph
from skgraph.graph.storage.holder import index_of
from skgraph.graph.storage.values import Array, show


def other_graph_error(estimator: Any, graph: Graph) -> ValueError:
    return ValueError(
        f"{type(estimator).__name__} was fitted on {estimator.graph_!r}, and this is another "
        f"graph: {graph!r}. Node order, labels and weights count too. Its result holds only for "
        "the graph that it was fitted on, so pass that one, or fit again. "
        "For features that carry over to other graphs, use NodeFeatureTransformer or ReFeX."
    )


def at_unit_scale(vectors: Array) -> Array:
    """Scale all vectors by one factor, so that the rows in use have a root mean square of 1.

    Eigenvectors shrink as the graph grows, until a penalised linear model ignores them.
    """
    if not (n_used := np.count_nonzero(vectors.any(axis=1))):
        return vectors
    vectors = vectors / np.abs(vectors).max()
    return vectors / np.sqrt(np.square(vectors).sum() / (n_used * vectors.shape[1]))


def most_similar(self: Any, node: Any, k: int = 10) -> list[tuple[Any, float]]:
    """The `k` other nodes of highest cosine similarity, as (id, similarity) pairs.

    Nodes with a row of zeros are similar to none.
    """
    self._require_fit("features_")
    check_integer(k, "k", 1)
    position, vectors = index_of(self.graph_).require([node], "node")[0], self.features_
    norms = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    if not norms[position]:
        raise ValueError(f"The node {show(node)} is like no other: its row is zero.")
    others = np.flatnonzero((norms > 0) & (np.arange(len(norms)) != position))
    cosines = (vectors @ vectors[position])[others] / (norms[others] * norms[position])
    best = np.argsort(-cosines, kind="stable")[:k]
    return list(zip(self.graph_.node_ids[others[best]].tolist(), cosines[best].tolist()))


def numbered_columns(estimator: Any, vectors: Array) -> tuple[Array, list[str]]:
    return vectors, [f"{type(estimator).__name__.lower()}{i}" for i in range(vectors.shape[1])]


embedding = property(
    attrgetter("features_"), doc="One row for each node of `graph_`, in its order."
)
