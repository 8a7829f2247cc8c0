"""A Store as other libraries' objects."""

from typing import Any

import numpy as np
from scipy import sparse

from skgraph.graph.assembly import repeats_previous
from skgraph.graph.labels import MISSING
from skgraph.graph.store import EDGE_DATA, Store, frozen
from skgraph.graph.structure import edge_mask
from skgraph.graph.values import Array, object_array


def adjacency_arrays(store: Store) -> tuple[Array, Array, Array]:
    """Read-only CSR data, indices and indptr, with the weights of parallel edges added."""
    index = np.int32 if len(store.indices) < 2**31 else np.int64
    data = store.weights()
    parts = data, store.targets().astype(index, copy=False), store.indptr.astype(index)
    matrix = sparse.csr_array(parts, shape=(store.n_nodes,) * 2, copy=not store.simple)
    if not store.simple:
        matrix.sum_duplicates()
    return frozen(matrix.data), frozen(matrix.indices), frozen(matrix.indptr)


def has_parallel_edges(store: Store) -> bool:
    return not store.simple and bool(repeats_previous(store.sources(), store.targets()).any())


def sides_of(store: Store) -> Array | None:
    sides = store.nodes.get("side")
    return None if sides is None or np.any(sides == MISSING) else sides


def sides_share_ids(store: Store) -> bool:
    return sides_of(store) is not None and len(set(store.node_ids().tolist())) < store.n_nodes


def ids_with_sides(store: Store) -> Array:
    return object_array(zip(store.nodes["side"].tolist(), store.node_ids().tolist()))


def unique_ids(store: Store) -> Array:
    """The node ids, or (side, id) pairs if the sides of a bipartite graph share an id."""
    return ids_with_sides(store) if sides_share_ids(store) else store.node_ids()


def to_networkx(store: Store) -> Any:
    try:
        import networkx as nx
    except ImportError as error:
        raise ImportError("to_networkx needs networkx: pip install networkx") from error

    classes = (
        (nx.MultiGraph, nx.MultiDiGraph) if has_parallel_edges(store) else (nx.Graph, nx.DiGraph)
    )
    graph = classes[int(store.directed[0])]()
    ids = unique_ids(store)
    nodes: dict[Any, Any] = {}
    if "attributes" in store.nodes:
        block = store.nodes["attributes"]
        names = store.attribute_names
        nodes |= dict(zip(names, block.T)) if names else {"attributes": block}
    if "label" in store.nodes:
        nodes["label"] = store.node_categories.decode(store.nodes["label"])
    if (sides := sides_of(store)) is not None:
        nodes["bipartite"] = sides
    graph.add_nodes_from(zip(ids.tolist(), _records(nodes, len(ids))))
    edges = store.keep_arcs(edge_mask(store))
    arcs = {name.removeprefix(EDGE_DATA): column for name, column in edges.arcs.items()}
    if "label" in arcs:
        arcs["label"] = store.edge_categories.decode(arcs["label"])
    ends = ids[edges.sources()].tolist(), ids[edges.targets()].tolist()
    graph.add_edges_from(zip(*ends, _records(arcs, len(edges.indices))))
    return graph


def _records(columns: dict[Any, Array], size: int) -> list[dict[Any, Any]]:
    records: list[dict[Any, Any]] = [{} for _ in range(size)]
    for name, column in columns.items():
        # tolist() would turn nanosecond times into integers.
        for record, value in zip(records, column if column.dtype.kind == "M" else column.tolist()):
            if value is not None:
                record[name] = value
    return records
