"""`X` for estimators whose samples are nodes: ids, a whole graph, or a `Nodes` view."""

from collections.abc import Callable, Mapping, Set
from typing import Any

import numpy as np
from scipy import sparse

from skgraph._base.parameters import check_option
from skgraph.graph import Graph, GraphCollection
from skgraph.graph.convert.dispatch import reader_of
from skgraph.graph.storage.holder import index_of
from skgraph.graph.views import Nodes

_USE_NODES = "To cross-validate over the nodes of G, pass Nodes(G) as X."


def known_nodes(X: Any, own_graph: Callable[[], Graph | None], handle_unknown: str) -> Nodes:
    check_option(handle_unknown, "handle_unknown", ("error", "zero"))
    nodes = as_nodes(X, own_graph)
    if handle_unknown == "error":
        advice = ' For a row of zeros, pass handle_unknown="zero".'
        index_of(nodes.graph).refuse_unknown(nodes.ids, nodes.positions, "X", advice)
    else:
        index_of(nodes.graph).refuse_other_kind(nodes.ids, nodes.positions, "X")
    return nodes


def as_nodes(X: Any, own_graph: Callable[[], Graph | None]) -> Nodes:
    """Convert X to `Nodes`. `own_graph` is called only if X holds bare ids, which need it."""
    if isinstance(X, Nodes):
        return X
    if isinstance(X, GraphCollection):
        raise ValueError("X is a collection of graphs, but this estimator takes the nodes of one.")
    shape = _table_shape(X)
    if shape is None and reader_of(X) is not None and not isinstance(X, Set | list | tuple):
        return Nodes(X)
    if isinstance(X, list) and X and isinstance(X[0], Mapping):
        raise ValueError(f"X is a list of dicts, as slicing a graph or G.nodes gives. {_USE_NODES}")
    graph = None if sparse.issparse(X) else own_graph()
    if shape is not None and (graph is None or not _holds_ids(X, shape, graph)):
        if shape[0] == shape[1] and not (graph is not None and _may_be_edges(X, shape[0], graph)):
            return Nodes(X)
        if shape[1] != 1:
            raise ValueError(
                f"X has the shape {shape}: it is neither one column of node ids nor a whole "
                f"adjacency matrix. {_USE_NODES} Pass a matrix of two or three nodes as Graph(X)."
            )
    if graph is None:
        raise ValueError(
            "X is not a graph, and there is no graph to look its ids up in. Pass graph=G to the "
            "estimator, or Nodes(G, ids) as X."
        )
    return Nodes(graph, X)


def _table_shape(X: Any) -> tuple[int, int] | None:
    if isinstance(X, list) and X and isinstance(X[0], list | np.ndarray):
        return len(X), len(X[0])
    return X.shape if not isinstance(X, Graph) and len(getattr(X, "shape", ())) == 2 else None


def _holds_ids(X: Any, shape: tuple[int, int], graph: Graph) -> bool:
    """Tell whether a table is one column of ids, or has rows that are a grid's tuple ids."""
    is_whole_matrix = shape == (graph.n_nodes,) * 2
    return shape[1] == 1 or (not is_whole_matrix and shape[1] <= 3 and index_of(graph).has_tuples)


def _may_be_edges(X: Any, size: int, graph: Graph) -> bool:
    """Whether a square table could as well be (u, v) or (u, v, amount) rows of this graph."""
    if size not in (2, 3):
        return False
    cells = np.asarray(X)
    has_loops = bool((cells.diagonal() != 0).any())
    return has_loops or (size == 2 and graph.n_nodes != 2)
