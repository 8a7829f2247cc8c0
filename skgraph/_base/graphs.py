"""Estimators whose samples are whole graphs. Kernels have a base of their own."""

from abc import ABCMeta, abstractmethod
from typing import Any

from sklearn.base import TransformerMixin

from skgraph._algorithms.core.sample_hashes import graph_hashes
from skgraph._base.cache import cached_rows, settings
from skgraph._base.estimator import GraphEstimator
from skgraph.graph import GraphCollection
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array
from skgraph.graph.types import Graphs, Targets


def as_collection(X: Any) -> GraphCollection:
    return X if isinstance(X, GraphCollection) else GraphCollection(X)


def as_store(X: Any, *, fitting: bool = False) -> Store:
    store = store_of(as_collection(X))
    if fitting and not store.n_graphs:
        raise ValueError("X has no graphs: fitting needs at least one.")
    return store


class GraphTransformer(TransformerMixin, GraphEstimator, metaclass=ABCMeta):
    """One row for each graph on its own. A subclass has its `fit`, and implements `_compute`.

    A row depends only on the estimator's plain values and on what `graph_hashes` reads.
    """

    _takes_graphs = True

    def _checked(self, store: Store) -> Store:
        """Check the graphs, and return the part of them that this estimator reads."""
        return store

    @abstractmethod
    def _compute(self, store: Store) -> Array:
        """One row for each of these graphs."""

    def fit_transform(self, X: Graphs, y: Targets = None) -> Array:
        """`fit`, and one row for each graph."""
        graphs = as_collection(X)
        return self.fit(graphs)._rows(as_store(graphs))

    def transform(self, X: Graphs) -> Array:
        """One row for each graph."""
        self._require_fit()
        return self._rows(as_store(X))

    def _rows(self, store: Store) -> Array:
        store, size = self._checked(store), store.n_graphs

        def compute(rows: Array) -> Array:
            return self._compute(store if len(rows) == size else store.take(rows))

        fitted = sorted(item for item in vars(self).items() if item[0].endswith("_"))
        return cached_rows(
            self, (*settings(self), fitted), size, lambda: graph_hashes(store), compute
        )
