"""Transformers that sample each graph on its own, from a seed that `fit` fixes."""

from abc import ABCMeta, abstractmethod
from typing import Any

from skgraph._algorithms.core.sample_hashes import graph_hashes
from skgraph._base.graph_input import GraphTransformer, as_collection, as_store
from skgraph._base.reuse import reused_rows, settings
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array


class SamplingTransformer(GraphTransformer, metaclass=ABCMeta):
    """A row depends only on the estimator's plain values and on what `graph_hashes` reads."""

    @abstractmethod
    def _checked(self, store: Store) -> Store:
        """What is read of the graphs."""

    @abstractmethod
    def _compute(self, store: Store) -> Array:
        """Their rows."""

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """`fit`, and one row for each graph."""
        graphs = as_collection(X)
        return self.fit(graphs)._rows(as_store(graphs))

    def transform(self, X: Any) -> Array:
        """One row for each graph."""
        self._require_fit()
        return self._rows(as_store(X))

    def _rows(self, store: Store) -> Array:
        store, size = self._checked(store), store.n_graphs

        def compute(rows: Array) -> Array:
            return self._compute(store if len(rows) == size else store.take(rows))

        fitted = sorted(item for item in vars(self).items() if item[0].endswith("_"))
        return reused_rows(
            self, (*settings(self), fitted), size, lambda: graph_hashes(store), compute
        )
