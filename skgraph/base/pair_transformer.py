"""What estimators of pairs share. Their `X` is id pairs, or a `Pairs` view."""

from collections.abc import Callable, Set
from functools import partial
from typing import Any, Self

from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from skgraph.base.graph_bound import GraphBound
from skgraph.graph import Graph
from skgraph.graph.convert import reader_of
from skgraph.graph.values import Array
from skgraph.graph.views import Pairs


def as_pairs(X: Any, own_graph: Callable[[], Graph | None], *, fitting: bool = False) -> Pairs:
    """`own_graph` gives the graph that bare ids refer to. A fit also takes just a graph."""
    if isinstance(X, Pairs):
        return X
    is_table = isinstance(X, Set | list | tuple) or (
        hasattr(X, "__array__") and not sparse.issparse(X)
    )
    is_graph = reader_of(X) is not None and not is_table
    shape: Any = getattr(X, "shape", ())
    if is_graph or (len(shape) == 2 and shape[0] == shape[1] != 2 and shape[0]):
        if not fitting:
            raise ValueError("X is a graph, but pairs of nodes are expected. Pass Pairs(G, pairs).")
        return Pairs(X, [])
    if (graph := own_graph()) is None:
        raise ValueError(
            "There is no graph to look the ids of X up in. Pass graph=G to the estimator, or "
            "Pairs(G, pairs) as X."
        )
    return Pairs(graph, X)


class PairTransformer(GraphBound):
    """What pair estimators share: `X` is resolved once, so it may be a generator."""

    def _pairs(self, X: Any, own_graph: Callable[[], Graph | None], fitting: bool = False) -> Pairs:
        return as_pairs(X, own_graph, fitting=fitting)

    def _features(self, pairs: Pairs) -> Array:
        raise NotImplementedError

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Fit to the graph of the pairs `X`, which may also be just a graph. `y` is ignored."""
        self._fit_view(X, partial(self._pairs, fitting=True))
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """`fit`, and one row for each pair."""
        return self._features(self._fit_view(X, self._pairs))

    def transform(self, X: Any) -> Array:
        """One row for each pair."""
        check_is_fitted(self, "graph_")
        return self._features(self._pairs(X, self._current_graph))
