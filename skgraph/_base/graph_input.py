"""`X` for estimators whose samples are graphs, and the labels that they read from it."""

from typing import Any

from sklearn.base import TransformerMixin

from skgraph._base.estimator import GraphEstimator
from skgraph.graph import GraphCollection
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store


class GraphTransformer(TransformerMixin, GraphEstimator):
    """A transformer whose samples are graphs."""


def as_collection(X: Any) -> GraphCollection:
    return X if isinstance(X, GraphCollection) else GraphCollection(X)


def as_store(X: Any, *, fitting: bool = False) -> Store:
    store = store_of(as_collection(X))
    if fitting and not store.n_graphs:
        raise ValueError("X has no graphs: fitting needs at least one.")
    return store
