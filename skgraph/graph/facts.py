"""Elementary facts about a graph. Each function takes anything that `as_graph` does."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from skgraph.graph.convert.dispatch import as_graph
from skgraph.graph.graph import Graph
from skgraph.graph.storage.holder import index_of, store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, factorize
from skgraph.graph.structure import degrees, simplified
from skgraph.graph.types import GraphLike


def links(store: Store) -> sparse.csr_array:
    """A matrix of ones for csgraph, in which an edge of any weight is an edge."""
    store = simplified(store.with_columns({}, {}))
    parts = np.ones(len(store.indices)), store.targets(), store.indptr.astype(np.int32)
    return sparse.csr_array(parts, shape=(store.n_nodes,) * 2)


def component_labels(store: Store, connection: str = "weak") -> Array:
    # On a symmetric matrix the strong components are the weak ones, and need no transposed copy.
    connection = connection if store.directed.any() else "strong"
    return csgraph.connected_components(links(store), connection=connection)[1]


def connected_components(graph: GraphLike, connection: str = "weak") -> Array:
    """Each node's "weak" or "strong" component, numbered from the largest; ties by node order."""
    if connection not in ("weak", "strong"):
        raise ValueError(f'connection must be "weak" or "strong", not {connection!r}.')
    labels = component_labels(store_of(as_graph(graph)), connection).astype(np.int64)
    labels, _ = factorize(labels, "component", str)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def distances_from(graph: Graph, node: Any, direction: str, limit: float = np.inf) -> Array:
    _check_direction(direction)
    matrix, start = links(store_of(graph)), index_of(graph).require([node], "node")[0]
    matrix = (matrix.T if direction == "in" else matrix).copy()  # scipy 1.13 needs it writable
    return csgraph.dijkstra(matrix, directed=direction != "both", indices=start, limit=limit)


def out_component(graph: GraphLike, node: Any) -> Array:
    """The ids of the nodes that `node` can reach, itself included."""
    graph = as_graph(graph)
    return graph.node_ids[np.isfinite(distances_from(graph, node, "out"))]


def in_component(graph: GraphLike, node: Any) -> Array:
    """The ids of the nodes that can reach `node`, itself included."""
    graph = as_graph(graph)
    return graph.node_ids[np.isfinite(distances_from(graph, node, "in"))]


def sources(graph: GraphLike) -> Array:
    """The ids of the nodes with no incoming edge, isolated ones included."""
    graph = as_graph(graph)
    return graph.node_ids[_degrees(graph, "in") == 0]


def sinks(graph: GraphLike) -> Array:
    """The ids of the nodes with no outgoing edge, isolated ones included."""
    graph = as_graph(graph)
    return graph.node_ids[_degrees(graph, "out") == 0]


def degree_distribution(graph: GraphLike, direction: str = "both") -> Array:
    """Entry k is the share of nodes of degree k. `direction` may also be "in" or "out"."""
    counts = np.bincount(_degrees(as_graph(graph), direction))
    return counts / max(counts.sum(), 1)


def mean_degree(graph: GraphLike, direction: str = "both") -> float:
    """The mean of `degree_distribution`; 0 for a graph with no nodes."""
    values = _degrees(as_graph(graph), direction)
    return float(values.sum() / max(len(values), 1))


def density(graph: GraphLike) -> float:
    """The share of pairs of distinct nodes, ordered if the graph is directed, that are joined."""
    store = store_of(as_graph(graph))
    return len(simplified(store).indices) / max(store.n_nodes * (store.n_nodes - 1), 1)


def _degrees(graph: Graph, direction: str) -> Array:
    _check_direction(direction)
    return degrees(store_of(graph), direction)


def _check_direction(direction: str) -> None:
    if direction not in ("out", "in", "both"):
        raise ValueError(f'direction must be "out", "in" or "both", not {direction!r}.')
