"""networkx graphs, and the plain dicts of neighbours that they are made of."""

from collections.abc import Iterable, Mapping
from itertools import chain
from operator import methodcaller
from typing import Any

import numpy as np

from skgraph.graph.convert.listing import Data, Listing, Options, batch_rows, read_listing
from skgraph.graph.storage.assembly import read_symmetry, unmatched_arcs
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Place, first_true

_values = methodcaller("values")


class _Batch:
    """Flat lists, filled by `map` and `chain` so that no Python statement runs per edge."""

    def __init__(self) -> None:
        self.sizes: list[int] = []
        self.ids: list[Any] = []
        self.degrees: list[int] = []
        self.neighbors: list[int] = []
        self.arc_dicts: list[Any] = []

    def add(self, ids: list[Any], rows: list[Any], arc_dicts: Iterable[Any]) -> None:
        positions, neighbors = range(len(ids)), chain.from_iterable(rows)
        is_numbered = set(map(type, ids)) == {int} and ids == list(positions)
        self.sizes.append(len(ids))
        self.ids.extend(ids)
        self.degrees.extend(map(len, rows))
        self.neighbors.extend(
            neighbors if is_numbered else map(dict(zip(ids, positions)).__getitem__, neighbors)
        )
        self.arc_dicts.extend(arc_dicts)

    def listing(self, directed: list[bool], node_dicts: list[Any]) -> Listing:
        degrees = np.fromiter(self.degrees, np.int64, len(self.degrees))
        neighbors = np.fromiter(self.neighbors, np.int64, len(self.neighbors))
        counts = np.diff(offsets_of(degrees)[offsets_of(self.sizes)])
        return Listing(
            self.sizes,
            directed,
            self.ids,
            np.repeat(np.arange(len(degrees), dtype=np.int32), degrees),
            batch_rows(neighbors, self.sizes, counts),
            Data.of_dicts(node_dicts),
            Data.of_dicts(self.arc_dicts),
            mirror=False,
            side_key="bipartite",
        )


def read_networkx(graphs: list[Any], options: Options, place: Place) -> Store:
    from networkx.classes.reportviews import NodeView

    batch, node_dicts = _Batch(), list[Any]()
    for graph in graphs:
        nodes = dict(NodeView(graph).data())  # graph.nodes would cache the view on the input
        node_dicts.extend(nodes.values())
        rows = list(map(dict(graph.adjacency()).__getitem__, nodes))
        values = dict.values if set(map(type, rows)) == {dict} else _values  # which is slower
        arc_dicts = chain.from_iterable(map(values, rows))
        if graph.is_multigraph():
            arc_dicts = chain.from_iterable(map(_values, arc_dicts))
            rows = [[node for node, keys in row.items() for _ in keys] for row in rows]
        batch.add(list(nodes), rows, arc_dicts)
    directed = [graph.is_directed() for graph in graphs]
    store = read_listing(batch.listing(directed, node_dicts), options, place)
    for position, graph in enumerate(graphs):
        if getattr(graph, "frozen", False) and not directed[position]:
            _require_one_value_an_edge(store.cut(position, position + 1), place(position))
    return store


def _require_one_value_an_edge(view: Store, name: str) -> None:
    """Refuse an undirected view of a directed graph if an edge's two ends see different data."""
    if (unmatched := unmatched_arcs(view)[0]).any():
        raise ValueError(
            f"{view.arc_place(lambda _: name)(first_true(unmatched))} has another weight or label "
            "in each direction, though the graph is an undirected view. Pass the directed graph, "
            "or a copy with one value an edge, such as G.to_undirected() makes."
        )


def read_dicts(graphs: list[Any], options: Options, place: Place) -> Store:
    """Node → neighbours, or node → {neighbour: weight or data}. Symmetry decides direction."""
    batch = _Batch()
    for position, graph in enumerate(graphs):
        rows = [_row(node, row, place(position)) for node, row in graph.items()]
        ids = dict.fromkeys(chain(graph, chain.from_iterable(rows)))
        rows += [{}] * (len(ids) - len(rows))
        batch.add(list(ids), rows, chain.from_iterable(map(_values, rows)))
    return read_symmetry(read_listing(batch.listing([True] * len(graphs), []), options, place))


def _row(node: Any, row: Any, name: str) -> dict[Any, Any]:
    if isinstance(row, Mapping):
        return {
            neighbor: data if isinstance(data, Mapping) else {"weight": data}
            for neighbor, data in row.items()
        }
    if isinstance(row, list | tuple | set | frozenset | range | np.ndarray):
        try:
            return {neighbor: {} for neighbor in row}
        except TypeError:
            pass
    raise TypeError(f"{name} is a dict, but its entry {node!r} is {row!r}, not a list of nodes.")
