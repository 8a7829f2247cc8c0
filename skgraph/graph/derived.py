"""Graphs made from graphs. Ids, labels, weights and attributes carry over."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from skgraph.graph.convert.dispatch import as_graph
from skgraph.graph.facts import connected_components, distances_from, links
from skgraph.graph.graph import Graph
from skgraph.graph.storage.assembly import assemble
from skgraph.graph.storage.holder import index_of, store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import undirected_simple
from skgraph.graph.types import GraphLike

_MAX_PROJECTED_PATHS = 2 * 10**9


def subgraph(graph: GraphLike, nodes: Any) -> Graph:
    """The graph induced on these ids, in the order given. A repeated id counts once."""
    graph = as_graph(graph)
    positions = index_of(graph).require(nodes, "nodes")
    return induced(graph, positions[np.sort(np.unique(positions, return_index=True)[1])])


def giant_component(graph: GraphLike, connection: str = "weak") -> Graph:
    """The largest "weak" or "strong" component; of equal ones, that with the earliest node."""
    graph = as_graph(graph)
    return induced(graph, np.flatnonzero(connected_components(graph, connection) == 0))


def ego_graph(graph: GraphLike, node: Any, radius: int = 1, direction: str = "out") -> Graph:
    """The subgraph within `radius` hops of a node, along arcs "out", "in" or "both" ways."""
    if not radius >= 0:
        raise ValueError(f"radius must be at least 0, not {radius!r}.")
    graph = as_graph(graph)
    return induced(
        graph, np.flatnonzero(np.isfinite(distances_from(graph, node, direction, radius)))
    )


def layer(graph: GraphLike, label: Any) -> Graph:
    """All the nodes, with the edges that have this label."""
    store = store_of(as_graph(graph))
    labels = store.edge_categories.values if "label" in store.arcs else ()
    if label not in labels:
        raise ValueError(f"No edge has the label {label!r}. The labels are: {list(labels)}.")
    return Graph._of(store.keep_arcs(store.arcs["label"] == labels.index(label)))


def from_biadjacency(matrix: Any, row_ids: Any = None, column_ids: Any = None) -> Graph:
    """The bipartite graph whose side 0 is a matrix's rows, and side 1 its columns.

    Nonzero entries are weights. Ids are by default a dataframe's own, or else positions.
    """
    if not sparse.issparse(matrix) and np.ndim(matrix) != 2:
        raise ValueError(f"A biadjacency matrix has two axes, not the shape {np.shape(matrix)}.")
    block = sparse.coo_array(matrix if sparse.issparse(matrix) else np.asarray(matrix))
    sides = []
    for name, ids, axis, size in zip(
        ("row_ids", "column_ids"), (row_ids, column_ids), ("index", "columns"), block.shape
    ):
        if ids is None:
            ids = getattr(matrix, axis) if hasattr(matrix, "iloc") else range(size)
        if len(ids) != size:
            raise ValueError(
                f"{name} has {len(ids)} entries, but the matrix has the shape {block.shape}."
            )
        sides.append(ids)
    nodes = store_of(Graph.from_edges([], bipartite=True, nodes=sides)).nodes
    edges = store_of(Graph(sparse.block_array([[None, block], [block.T, None]])))
    return Graph._of(replace(edges, nodes=nodes, ids_by_side=True))


def bipartite_projection(graph: GraphLike, side: int = 0) -> Graph:
    """One side's nodes, joined with a weight that counts the neighbours they share."""
    graph = as_graph(graph)
    if graph.sides is None:
        raise ValueError(
            "The graph has no sides. Build it with Graph.from_edges(..., bipartite=True) or "
            'from_biadjacency, or give each networkx node a "bipartite" attribute of 0 or 1.'
        )
    if side not in (0, 1):
        raise ValueError(f"side must be 0 or 1, not {side!r}.")
    store, rows = store_of(graph), np.flatnonzero(graph.sides == side)
    block = links(undirected_simple(store))[rows]
    if min(np.square(block.sum(axis=0)).sum(), len(rows) ** 2) > _MAX_PROJECTED_PATHS:
        raise MemoryError(
            f"The projection could have over {_MAX_PROJECTED_PATHS // 2:,} edges: a node of the "
            f"other side has {block.sum(axis=0).max():,.0f} neighbours. Drop such hubs with "
            "subgraph first."
        )
    shared = (block @ block.T).tocoo()
    apart = shared.row != shared.col
    arcs = {"weight": shared.data[apart]}
    projected = _on_rows(
        store.without(nodes=["side"]), rows, shared.row[apart], shared.col[apart], arcs
    )
    return Graph._of(replace(projected, directed=np.array([False])))


def induced(graph: Graph, rows: Array) -> Graph:
    store = store_of(graph)
    new = np.full(store.n_nodes, -1, dtype=np.int32)
    new[rows] = np.arange(len(rows))
    sources, targets = new[store.sources()], new[store.targets()]
    inside = (sources >= 0) & (targets >= 0)
    arcs = {name: column[inside] for name, column in store.arcs.items()}
    return Graph._of(_on_rows(store, rows, sources[inside], targets[inside], arcs))


def _on_rows(
    store: Store, rows: Array, sources: IntArray, targets: Array, arcs: dict[str, Array]
) -> Store:
    """Some of a store's nodes, with new arcs between them."""
    built = assemble(np.array([0, len(rows)]), store.directed, sources, targets, arcs)
    nodes = {
        name: column[rows] for name, column in (store.nodes | {"id": store.node_ids()}).items()
    }
    return replace(store.with_structure(built), nodes=nodes)
