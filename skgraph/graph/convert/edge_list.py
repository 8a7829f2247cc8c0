"""A Store from a table of edges."""

from dataclasses import replace
from typing import Any

import numpy as np

from skgraph.graph.convert.edge_columns import NUMBER, declared_direction, edge_columns
from skgraph.graph.convert.edge_table import HEAD, EdgeTable, Ids
from skgraph.graph.convert.node_data import distinct_ids
from skgraph.graph.convert.repeats import resolve_repeats
from skgraph.graph.storage.assembly import assemble, assemble_distinct
from skgraph.graph.storage.labels import Categories, encode_labels
from skgraph.graph.storage.store import Columns, Store
from skgraph.graph.storage.values import (
    Array,
    Place,
    factorize,
    first_true,
    interleaved,
    join_columns,
    join_ids,
    show,
)


def read_edges(
    table: EdgeTable,
    given: dict[str, Any],
    directed: bool | None,
    bipartite: bool,
    nodes: Any,
    repeats: str,
) -> Store:
    """Read a table of edges. `given` has the user's source, target, weight, label and time."""
    columns = edge_columns(table, given)
    directed = bool(declared_direction(table) if directed is None else directed)
    data: Columns = {}
    categories, zoned = Categories(), None
    if "weight" in columns:
        data["weight"] = table.numbers(columns["weight"], "weight")
        if data["weight"].ndim != 1:
            raise ValueError("weight must give one number an edge.")
    if "label" in columns:
        data["label"], categories = encode_labels(table.labels(columns["label"]), table.place)
    if "time" in columns:
        data["time"], zoned = table.times(columns["time"])
    if (
        repeats == "sum"
        and given["weight"] is None
        and "weight" not in data
        and table.width > 2 + len(data)
    ):
        raise ValueError(
            'repeats="sum" would count the rows, since no column is named as weight=. Name it, or '
            'pass repeats="count".'
        )
    number = _number_sides if bipartite else _number_nodes
    sources, targets, node_data = number(
        table.ids(columns["source"], columns["target"]), nodes, table.place
    )
    ids = node_data["id"]
    store = None
    if repeats in ("auto", "merge") and data.keys() <= {"weight"}:
        store = assemble_distinct(len(ids), directed, sources, targets, data)
    if store is None:
        sources, targets, data = resolve_repeats(
            sources, targets, data, ids, directed, repeats, table.place
        )
        offsets = np.array([0, len(ids)], dtype=np.int64)
        store = assemble(offsets, np.array([directed]), sources, targets, data, mirror=True)
    return replace(
        store,
        nodes=node_data,
        edge_categories=categories,
        ids_by_side=bool(bipartite),
        zoned_times=zoned,
    )


def _number_nodes(ends: Ids, nodes: Any, place: Place) -> tuple[Array, Array, Columns]:
    if ends.names is None:
        _refuse_numbers_beside_text(*ends.columns)
    both = Ids([interleaved(*ends.columns)], ends.names)
    codes, ids = _number(both, nodes, "nodes", lambda end: place(end // 2))
    return codes[0::2], codes[1::2], {"id": ids}


def _refuse_numbers_beside_text(sources: Array, targets: Array) -> None:
    for numbers, texts in (sources, targets), (targets, sources):
        is_mixed = numbers.dtype.kind in "if" and texts.dtype == object and len(texts) > 0
        if is_mixed and all(isinstance(text, str) for text in texts):
            spelled = [text for text in texts[:HEAD] if NUMBER.fullmatch(text)]
            if spelled:
                raise ValueError(
                    f"One end of the edges is numbers, such as {numbers[0]}, and the other text, "
                    f"such as {spelled[0]!r}, so no node could be at both. Convert one column, or "
                    "pass bipartite=True if they are two kinds of node."
                )


def _number_sides(ends: Ids, nodes: Any, place: Place) -> tuple[Array, Array, Columns]:
    if nodes is None:
        nodes = None, None
    if len(nodes) != 2 or any(np.isscalar(side) for side in nodes):
        raise ValueError("With bipartite=True, nodes is a pair: (source ids, target ids).")
    (left, left_ids), (right, right_ids) = (
        _number(Ids([column], ends.names), listed, f"nodes[{side}]", place)
        for side, (column, listed) in enumerate(zip(ends.columns, nodes))
    )
    sides = np.repeat(np.arange(2, dtype=np.int8), [len(left_ids), len(right_ids)])
    return left, right + len(left_ids), {"id": join_columns([left_ids, right_ids]), "side": sides}


def _number(ends: Ids, nodes: Any, name: str, place: Place) -> tuple[Array, Array]:
    """Number the ids, in the order of `nodes` or else of their first appearance."""
    codes, ids = factorize(ends.columns[0], "node id", place)
    ids = ids if ends.names is None else ends.names[ids]
    if nodes is None:
        return codes, ids
    listed = distinct_ids(nodes, name)
    positions = factorize(join_ids([listed, ids]), "node id", place)[0][len(listed) :]
    if (unlisted := positions >= len(listed)).any():
        code = first_true(unlisted)
        raise ValueError(
            f"{place(first_true(codes == code))} has the id {show(ids[code])}, which is not in "
            f"{name}."
        )
    return positions.take(codes), listed
