"""A Store as a networkx graph."""

from typing import Any

from skgraph.graph.storage.sides import sides_of, unique_ids
from skgraph.graph.storage.store import EDGE_DATA, Store
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import edge_mask, has_parallel_edges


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
