"""`X` for estimators whose samples are pairs: id pairs, or a `Pairs` view."""

from collections.abc import Callable, Set
from typing import Any

from scipy import sparse

from skgraph.graph import Graph
from skgraph.graph.convert import reader_of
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
