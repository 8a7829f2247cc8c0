"""A Store from a table of edges."""

from dataclasses import replace
from datetime import UTC, date
from operator import itemgetter
from typing import Any

import numpy as np

from skgraph.graph.assembly import assemble, assemble_distinct
from skgraph.graph.labels import Categories, encode_labels
from skgraph.graph.node_data import as_ids, distinct_ids
from skgraph.graph.repeats import resolve_repeats
from skgraph.graph.store import Columns, Store
from skgraph.graph.values import (
    Array,
    as_column,
    as_numbers,
    factorize,
    first_true,
    interleaved,
    join_columns,
    missing_mask,
    show,
)

_row = "edges[{}]".format


class EdgeTable:
    """Rows, an array or a dataframe, read a column at a time so that each keeps its type."""

    def __init__(self, edges: Any, name: str = "edges", row: str = "(source, target)") -> None:
        if isinstance(edges, str | bytes | dict) or not hasattr(edges, "__iter__"):
            raise TypeError(
                f"{name} must be {row} rows or a dataframe, not {type(edges).__name__}."
            )
        self.names = list(edges.columns) if hasattr(edges, "columns") else None
        if self.names is not None:
            self.width = len(self.names)
        elif isinstance(edges, np.ndarray) and edges.ndim == 2:
            edges, self.width = np.asarray(edges), edges.shape[1]
        else:
            edges = list(edges)
            self.width = _common_width(edges, name, row)
        self.edges = edges

    def column(self, key: Any, parameter: str) -> Any:
        """A column by name or position, or the values themselves if those were given."""
        if not isinstance(key, str | int | np.integer):
            values = key if hasattr(key, "__len__") else list(key)
            if len(values) != len(self.edges):
                raise ValueError(
                    f"{parameter} has {len(values)} values, but there are {len(self.edges)} edges."
                )
            return values
        if self.names is not None and key in self.names:
            return self.edges[key]
        if isinstance(key, str) or (len(self.edges) and not -self.width <= int(key) < self.width):
            columns = self.names or list(range(self.width))
            raise ValueError(f"{parameter}={key!r} is not among the columns of edges: {columns}.")
        return self.values_at(int(key))

    def values_at(self, position: int) -> Any:
        if self.names is not None:
            return self.edges[self.names[position]]
        if isinstance(self.edges, np.ndarray):
            return self.edges[:, position]
        return list(map(itemgetter(position), self.edges))

    def ends(self, source: Any, target: Any, others: list[Any]) -> tuple[Array, Array]:
        """The two id columns. Unnamed, they are what is left once the named ones are taken."""
        if source is None or target is None:
            keys = self.names or list(range(self.width))
            named: list[Any] = [
                key for key in (source, target, *others) if isinstance(key, str | int)
            ]
            taken = [keys[key] if key in range(-self.width, self.width) else key for key in named]
            left = [key for key in keys if key not in taken]
            if {"source", "target"} <= set(left):
                left = ["source", "target"]
            if len(left) != (source is None) + (target is None):
                raise ValueError(
                    f"edges has the columns {keys}. Say which are source= and target=, and which, "
                    "if any, are weight=, label= and time=."
                )
            source = left.pop(0) if source is None else source
            target = left.pop(0) if target is None else target
        return (
            as_ids(self.column(source, "source"), _row),
            as_ids(self.column(target, "target"), _row),
        )


def _common_width(rows: list[Any], name: str, form: str) -> int:
    if set(map(type, rows)) <= {tuple, list} and len(widths := set(map(len, rows))) < 2:
        return widths.pop() if widths else 2
    for position, row in enumerate(rows):
        if isinstance(row, str | bytes) or not hasattr(row, "__getitem__") or np.isscalar(row):
            raise ValueError(f"{name}[{position}] is {show(row)}, not a {form} row.")
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name}[{position}] has {len(row)} values, but {name}[0] has {len(rows[0])}."
            )
    return len(rows[0])


def read_edges(
    edges: Any,
    *,
    directed: bool,
    bipartite: bool,
    nodes: Any,
    source: Any,
    target: Any,
    weight: Any,
    label: Any,
    time: Any,
    repeats: str,
) -> Store:
    table = EdgeTable(edges)
    data: Columns = {}
    categories = Categories()
    if weight is not None:
        data["weight"] = as_numbers(table.column(weight, "weight"), "weights", _row)
        if data["weight"].ndim != 1:
            raise ValueError("weight must give one number an edge.")
    if label is not None:
        data["label"], categories = encode_labels(as_column(table.column(label, "label")), _row)
    if time is not None:
        data["time"] = as_times(as_column(table.column(time, "time")))
    ends = table.ends(source, target, [weight, label, time])
    if repeats == "sum" and weight is None and table.width > 2 + len(data):
        raise ValueError(
            'repeats="sum" would count the rows, since no column is named as weight=. Name it, or '
            'pass repeats="count".'
        )
    number = _number_sides if bipartite else _number_nodes
    sources, targets, node_data = number(*ends, nodes)
    ids = node_data["id"]
    if not data and repeats in ("auto", "merge"):
        return replace(
            assemble_distinct(len(ids), bool(directed), sources, targets), nodes=node_data
        )
    sources, targets, data = resolve_repeats(sources, targets, data, ids, directed, repeats)
    offsets = np.array([0, len(ids)], dtype=np.int64)
    store = assemble(offsets, np.array([bool(directed)]), sources, targets, data, mirror=True)
    return replace(store, nodes=node_data, edge_categories=categories)


def _number_nodes(sources: Array, targets: Array, nodes: Any) -> tuple[Array, Array, Columns]:
    for numbers, texts in (sources, targets), (targets, sources):
        is_mixed = numbers.dtype == np.int64 and texts.dtype == object and len(texts) > 2
        if is_mixed and all(isinstance(text, str) and text.isdigit() for text in texts):
            raise ValueError(
                f"One end of the edges is numbers, such as {numbers[0]}, and the other text, such "
                f"as {texts[0]!r}, so no node could be at both. Convert one column."
            )
    codes, ids = _number(interleaved(sources, targets), nodes, "nodes", 2)
    return codes[0::2], codes[1::2], {"id": ids}


def _number_sides(sources: Array, targets: Array, nodes: Any) -> tuple[Array, Array, Columns]:
    if nodes is None:
        nodes = None, None
    if len(nodes) != 2 or any(np.isscalar(side) for side in nodes):
        raise ValueError("With bipartite=True, nodes is a pair: (source ids, target ids).")
    left, left_ids = _number(sources, nodes[0], "nodes[0]", 1)
    right, right_ids = _number(targets, nodes[1], "nodes[1]", 1)
    sides = np.repeat(np.arange(2, dtype=np.int8), [len(left_ids), len(right_ids)])
    return left, right + len(left_ids), {"id": join_columns([left_ids, right_ids]), "side": sides}


def _number(ends: Array, nodes: Any, name: str, per_row: int) -> tuple[Array, Array]:
    known = ends[:0] if nodes is None else distinct_ids(nodes, name)
    codes, ids = factorize(
        ends if nodes is None else join_columns([known, ends]),
        "node id",
        lambda end: _row((end - len(known)) // per_row),
    )
    codes = codes[len(known) :]
    if nodes is not None and len(ids) > len(known):
        end = first_true(codes >= len(known))
        raise ValueError(
            f"{_row(end // per_row)} has the id {show(ends[end])}, which is not in {name}."
        )
    return codes, ids


def as_times(column: Array) -> Array:
    if (missing := missing_mask(column)).any():
        raise ValueError(f"{_row(first_true(missing))}: the time is missing.")
    if column.dtype != object:
        return column.copy()
    if all(isinstance(time, date | np.datetime64) for time in column):
        naive = [
            time.astimezone(UTC).replace(tzinfo=None) if getattr(time, "tzinfo", None) else time
            for time in column
        ]
        return np.array(naive, dtype="datetime64[us]")
    for row, time in enumerate(column):
        if isinstance(time, str):
            raise ValueError(
                f"{_row(row)}: the time {time!r} is text. Convert the column to numbers or dates "
                "first, for example with pandas.to_datetime."
            )
    return as_numbers(column, "times", _row)
