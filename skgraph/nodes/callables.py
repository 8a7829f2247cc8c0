"""A user's own function as a node feature."""

from collections.abc import Callable, Iterator
from typing import Any

from skgraph.graph import Graph
from skgraph.graph.convert.matching import in_node_order
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.sides import unique_ids
from skgraph.graph.storage.store import EDGE_DATA


def _is_from_networkx(function: Any) -> bool:
    module = getattr(getattr(function, "func", function), "__module__", None) or ""
    return module.startswith("networkx.")


def edge_data_read_by(function: Any) -> list[str]:
    """The edge attributes, other than "weight", that a partial of a networkx function names."""
    keywords = getattr(function, "keywords", {}) if _is_from_networkx(function) else {}
    keys = keywords.get("weight"), keywords.get("distance")
    return [key for key in keys if isinstance(key, str) and key != "weight"]


def call_feature(function: Callable[[Any], Any], name: str, graph: Graph) -> Any:
    """The function's value for each node, in the order of the nodes."""
    store = store_of(graph)
    for key in edge_data_read_by(function):
        # networkx would take every missing value for 1, and say nothing.
        if len(store.indices) and not {key, EDGE_DATA + key} & store.arcs.keys():
            raise ValueError(
                f"The feature {name!r} reads the edge attribute {key!r}, which this graph lacks. "
                "A Graph or Nodes holds only the weights. Pass the networkx graph itself, as "
                f'graph= or as X, or use as_graph(G, weight={key!r}) and read "weight".'
            )
    values = function(graph.to_networkx() if _is_from_networkx(function) else graph)
    values = list(values) if isinstance(values, Iterator) else values
    is_pairs = isinstance(values, list) and all(
        isinstance(row, tuple) and len(row) == 2 for row in values
    )
    if is_pairs and {row[0] for row in values} == set(unique_ids(store).tolist()):
        values = dict(values)
    return in_node_order(values, store, f"The feature {name!r}", graph.node_ids)
