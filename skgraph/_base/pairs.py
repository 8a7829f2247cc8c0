"""What estimators of pairs share. Their `X` is id pairs, or a `Pairs` view."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

from sklearn.base import TransformerMixin

from skgraph._base.one_graph import OneGraphEstimator, feature_names_out
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array
from skgraph.graph.types import PairSamples, Targets
from skgraph.graph.views import Pairs, is_graph


def as_pairs(X: Any, own_graph: Callable[[], Graph | None], *, fitting: bool = False) -> Pairs:
    """Convert X to `Pairs`. `own_graph` gives the graph of bare ids. A fit may take a graph."""
    if isinstance(X, Pairs):
        return X
    shape: Any = getattr(X, "shape", ())
    if is_graph(X) or (len(shape) == 2 and shape[0] == shape[1] != 2 and shape[0]):
        if not fitting:
            raise ValueError("X is a graph, but pairs of nodes are expected. Pass Pairs(G, pairs).")
        return Pairs(X, [])
    if (graph := own_graph()) is None:
        raise ValueError(
            "There is no graph to look the ids of X up in. Pass graph=G to the estimator, or "
            "Pairs(G, pairs) as X."
        )
    return Pairs(graph, X)


class PairTransformer(TransformerMixin, OneGraphEstimator):
    """`_fit_to` sets `feature_names_`, and `_features` gives the rows of pairs."""

    feature_names_: Array
    get_feature_names_out = feature_names_out

    def fit(self, X: PairSamples | None = None, y: Targets = None) -> Self:
        """Fit to the graph of the pairs `X`, which may also be just a graph."""
        self._fit_view(X, partial(self._view, fitting=True), y)
        return self

    def fit_transform(self, X: PairSamples, y: Targets = None) -> Array:
        """`fit`, and one row for each pair."""
        return self._features(self._fit_view(X, self._view, y))

    def transform(self, X: PairSamples) -> Array:
        """One row for each pair of `X`, in its order."""
        self._require_fit("graph_")
        return self._features(self._view(X, self._current_graph))

    def _features(self, samples: Any) -> Array:
        raise NotImplementedError

    def _view(self, X: Any, own_graph: Callable[[], Graph | None], fitting: bool = False) -> Pairs:
        return as_pairs(X, own_graph, fitting=fitting)
