"""igraph graphs. Vertex names become ids, and the vertex attribute ``type`` gives the sides."""

from itertools import chain
from typing import Any

import numpy as np

from skgraph.graph.convert.listing import Data, Listing, Options, batch_rows, read_listing
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Place


def read_igraph(graphs: list[Any], options: Options, place: Place) -> Store:
    sizes = [graph.vcount() for graph in graphs]
    counts = [graph.ecount() for graph in graphs]
    edges = chain.from_iterable(graph.get_edgelist() for graph in graphs)
    ends = np.fromiter(chain.from_iterable(edges), np.int64, 2 * sum(counts))
    node_data = _data([graph.vs for graph in graphs])
    id_keys = {"name", "_nx_name"} - {options.node_label}
    listing = Listing(
        sizes,
        [graph.is_directed() for graph in graphs],
        list(chain.from_iterable(map(_ids, graphs))),
        batch_rows(ends[0::2], sizes, counts),
        batch_rows(ends[1::2], sizes, counts),
        node_data._replace(keys=set(node_data.keys) - id_keys),
        _data([graph.es for graph in graphs]),
        mirror=True,
        side_key="type" if _has_boolean_types(node_data) else None,
    )
    return read_listing(listing, options, place)


def _has_boolean_types(data: Data) -> bool:
    return "type" in data.keys and all(mark in (0, 1, None) for mark in data.column("type"))


def _ids(graph: Any) -> Any:
    """igraph lets names repeat or be absent; then only the indices identify the vertices."""
    for key in ("name", "_nx_name"):
        if key in graph.vs.attributes():
            names = graph.vs[key]
            if len(set(names) - {None}) == len(names):
                return names
    return range(graph.vcount())


def _data(sequences: list[Any]) -> Data:
    def column(key: Any) -> list[Any]:
        parts = (s[key] if key in s.attributes() else [None] * len(s) for s in sequences)
        return list(chain.from_iterable(parts))

    return Data({key for sequence in sequences for key in sequence.attributes()}, column)
