"""What estimators of pairs share. Their `X` is id pairs, or a `Pairs` view."""

from collections.abc import Callable
from typing import Any

from skgraph._base.graph_bound import ViewTransformer
from skgraph.graph import Graph
from skgraph.graph.views import Pairs, is_graph


def as_pairs(X: Any, own_graph: Callable[[], Graph | None], *, fitting: bool = False) -> Pairs:
    """`own_graph` gives the graph that bare ids refer to. A fit also takes just a graph."""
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


class PairTransformer(ViewTransformer):
    def _view(self, X: Any, own_graph: Callable[[], Graph | None], fitting: bool = False) -> Pairs:
        return as_pairs(X, own_graph, fitting=fitting)
