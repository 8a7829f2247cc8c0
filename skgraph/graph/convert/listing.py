"""What the readers of attribute-carrying graphs share: picking and checking the named data."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from skgraph.graph.convert.node_data import as_attribute_block
from skgraph.graph.storage.assembly import assemble
from skgraph.graph.storage.labels import MISSING, Categories, encode_labels
from skgraph.graph.storage.offsets import offsets_of, run_at
from skgraph.graph.storage.store import EDGE_DATA, Columns, Store
from skgraph.graph.storage.values import Array, Place, as_column, as_numbers, show


@dataclass(frozen=True)
class Options:
    """The names under which foreign graphs keep their data."""

    node_label: Hashable | None = "label"
    edge_label: Hashable | None = "label"
    weight: Hashable | None = "weight"
    node_attributes: str | Sequence[Hashable] | None = None
    edge_data: tuple[str, ...] = ()  # further numbers on edges, for networkx's own functions

    @property
    def attribute_keys(self) -> list[Hashable]:
        keys = self.node_attributes
        return [] if keys is None else [keys] if isinstance(keys, str) else list(keys)


class Data(NamedTuple):
    """The attributes of all nodes, or all arcs, of a batch. A column has None where absent."""

    keys: Collection[Hashable]
    column: Callable[[Any], list[Any]]

    @classmethod
    def of_dicts(cls, dicts: list[Any]) -> "Data":
        return cls(set().union(*filter(None, dicts)), lambda key: [d.get(key) for d in dicts])


class Listing(NamedTuple):
    """A batch of graphs as flat lists. Sources and targets are rows of the whole batch."""

    sizes: list[int]
    directed: list[bool]
    ids: list[Any] | None
    sources: Array
    targets: Array
    node_data: Data
    arc_data: Data
    mirror: bool
    side_key: str | None = None


def batch_rows(positions: Any, sizes: list[int], counts: Any) -> Array:
    """Rows of the batch, from `counts[g]` positions within each graph g."""
    shifts = np.repeat(offsets_of(sizes)[:-1], counts)
    return np.asarray(positions, dtype=np.int64) + shifts


def read_listing(listing: Listing, options: Options, place: Place) -> Store:
    offsets = offsets_of(listing.sizes)
    ids, node_data, arc_data = listing.ids, listing.node_data, listing.arc_data

    def name(row: int) -> str:
        return show(row - offsets[run_at(offsets, row)] if ids is None else ids[row])

    def node_place(row: int) -> str:
        return f"{place(run_at(offsets, row))}, node {name(row)}"

    def arc_place(arc: int) -> str:
        source, target = listing.sources[arc], listing.targets[arc]
        return f"{place(run_at(offsets, source))}, edge ({name(source)}, {name(target)})"

    nodes: Columns = {} if ids is None else {"id": as_column(ids)}
    arcs: Columns = {}
    node_categories = edge_categories = Categories()
    if options.node_label in node_data.keys:
        labels = node_data.column(options.node_label)
        nodes["label"], node_categories = encode_labels(labels, node_place)
    if options.edge_label in arc_data.keys:
        labels = arc_data.column(options.edge_label)
        arcs["label"], edge_categories = encode_labels(labels, arc_place)
    numbers = {"weight": options.weight} | {EDGE_DATA + key: key for key in options.edge_data}
    for column, key in numbers.items():
        if key in arc_data.keys:
            weights = [1.0 if value is None else value for value in arc_data.column(key)]
            arcs[column] = as_numbers(weights, "weights", arc_place)
            if arcs[column].ndim != 1:
                raise ValueError(f"{arc_place(0)}: the weight is {weights[0]!r}, not one number.")
    attribute_names: tuple[Any, ...] = ()
    if options.attribute_keys and offsets[-1]:
        nodes["attributes"], attribute_names = _attributes(node_data, options, node_place)
    if listing.side_key in node_data.keys:
        nodes["side"] = _sides(listing, offsets)
    unread = set(node_data.keys) - {options.node_label, listing.side_key, *options.attribute_keys}
    directed = np.array(listing.directed, dtype=bool)
    return replace(
        assemble(offsets, directed, listing.sources, listing.targets, arcs, mirror=listing.mirror),
        nodes=nodes,
        node_categories=node_categories,
        edge_categories=edge_categories,
        attribute_names=attribute_names,
        unread_node_keys=() if options.node_label is None else tuple(sorted(map(str, unread))),
    )


def _attributes(data: Data, options: Options, place: Place) -> tuple[Array, tuple[Any, ...]]:
    blocks, names = [], list[Any]()
    for key in options.attribute_keys:
        values = data.column(key)
        for row, value in enumerate(values):
            if value is None:
                raise ValueError(
                    f"{place(row)} has no attribute {key!r}. The nodes carry: "
                    f"{sorted(map(str, data.keys))}."
                )
        blocks.append(as_attribute_block(values, place))
        width = blocks[-1].shape[1]
        names += [key] if width == 1 else [f"{key}_{index}" for index in range(width)]
    return np.hstack(blocks), tuple(names)


def _sides(listing: Listing, offsets: Array) -> Array:
    """A graph has sides if all its nodes are marked 0 or 1 and all its edges cross."""
    marks = listing.node_data.column(listing.side_key)
    sides = np.array([mark if mark in (0, 1) else MISSING for mark in marks], dtype=np.int8)
    faulty = sides == MISSING
    faulty[listing.sources[sides[listing.sources] == sides[listing.targets]]] = True
    sides[np.repeat(np.diff(offsets_of(faulty)[offsets]) > 0, listing.sizes)] = MISSING
    return sides
