"""Graphs from files of edges."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from os import PathLike
from typing import Any

import numpy as np

from skgraph.base.parameters import check_integer, check_option
from skgraph.datasets.column_roles import (
    EDGE_DATA,
    ENDS,
    NODE_IDS,
    check_direction,
    edge_columns,
    find_column,
)
from skgraph.datasets.text_file import Format
from skgraph.datasets.text_table import TextTable
from skgraph.graph import Graph
from skgraph.graph.store import Store, offsets_of
from skgraph.graph.stored import store_of
from skgraph.graph.values import Array, as_column


def read_edgelist(
    path: str | PathLike[str],
    directed: bool = False,
    *,
    bipartite: bool = False,
    source: Any = None,
    target: Any = None,
    weight: Any = None,
    label: Any = None,
    time: Any = None,
    repeats: str = "auto",
    nodes: Any = None,
    node_id: Any = None,
    node_label: Any = None,
    node_attributes: Sequence[Any] = (),
    separator: str | None = None,
    header: bool | None = None,
    skip_rows: int = 0,
    decimal: str | None = None,
    date_format: str | None = None,
    encoding: str = "utf-8-sig",
) -> Graph:
    """Read a text file with an edge in each row, plain or compressed as .gz or .bz2.

    The separator, the header, and any title, comments and empty rows are found. What is ambiguous
    is an error that names the line and the parameter that settles it. Ids are integers if all of
    them are written as plain integers, and otherwise text: 007 is not 7, and NA is a name.

    Parameters
    ----------
    path : path
    directed, bipartite, repeats
        As for `Graph.from_edges`.
    source, target, weight, label, time : column name or position, optional
        Names match in any letter case. By default the usual names are recognised, such as "from",
        "to", "weight", "type" and "date"; pass False to ignore such a column. Without names, the
        ends are the two columns that are left.
    nodes : path or sequence of ids, optional
        A table with a row for each node, isolated ones included. It sets their order.
    node_id, node_label : column name or position, optional
        In that table. By default the column "id" or the first, and the column "label" if any.
    node_attributes : list of column names or positions
        Columns of numbers.
    separator : str, optional
        One character. " " stands for any run of spaces and tabs.
    header : bool, optional
        Whether the edges, and the table of nodes, have one.
    skip_rows : int, default=0
        Lines to ignore at the top of the edge file.
    decimal : {".", ","}, optional
    date_format : str, optional
        As for ``strptime``. By default times are numbers or ISO dates.
    encoding : str, default="utf-8-sig"

    Examples
    --------
    >>> import pathlib, tempfile
    >>> path = pathlib.Path(tempfile.mkdtemp(), "agents.csv")
    >>> _ = path.write_text("Contacts\\n\\nFrom;To;Weight\\n007;NA;0,5\\n")
    >>> graph = read_edgelist(path)
    >>> graph.edges.tolist(), graph.weights.tolist()
    ([['007', 'NA']], [0.5])
    """
    check_option(header, "header", (None, True, False))
    check_option(decimal, "decimal", (None, ".", ","))
    check_integer(skip_rows, "skip_rows", 0)
    if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
        raise ValueError(
            f'separator must be one character, or " " for white space, not {separator!r}.'
        )
    if bipartite and isinstance(nodes, str | PathLike):
        raise ValueError("With bipartite=True, nodes is a pair: (source ids, target ids).")
    form = Format(
        separator,
        None if header is None else bool(header),
        skip_rows,
        decimal,
        date_format,
        encoding,
    )
    given = {"source": source, "target": target, "weight": weight, "label": label, "time": time}
    usual = [name for names in (*ENDS, *EDGE_DATA.values()) for name in names]
    table = TextTable(
        path, form, [*usual, *(key for key in given.values() if isinstance(key, str))]
    )
    columns = edge_columns(table, given)
    check_direction(table, directed, label)
    id_columns, listing, node_data = (
        [(table, columns["source"]), (table, columns["target"])],
        None,
        {},
    )
    if isinstance(nodes, str | PathLike):
        keys = [key for key in (node_id, node_label, *node_attributes) if isinstance(key, str)]
        known = {
            row[columns[end]]
            for row in table.layout.rows
            for end in ("source", "target")
            if columns[end] < len(row)
        }
        listing = TextTable(nodes, form._replace(skip_rows=0), [*NODE_IDS, "label", *keys], known)
        id_columns.append((listing, find_column(listing, node_id, "node_id", NODE_IDS) or 0))
        node_data = _node_data(listing, node_label, node_attributes)
    elif node_id is not None or node_label is not None or len(node_attributes):
        raise ValueError(
            "node_id, node_label and node_attributes need a table: pass its path as nodes=."
        )
    if listing is None and nodes is not None and not bipartite:
        nodes = as_column(nodes)
    ids, names = _categories(
        id_columns, "node id", isinstance(nodes, np.ndarray) and nodes.dtype == object
    )
    if names is not None and not bipartite:
        _refuse_floats_beside_integers(table, columns["source"], columns["target"])
    readers = {
        "weight": lambda column: table.numbers(column, "weight"),
        "label": lambda column: _labels(table, column),
        "time": table.times,
    }
    edge_data = {name: read(columns[name]) for name, read in readers.items() if name in columns}
    options = {
        "directed": directed,
        "bipartite": bipartite,
        "repeats": repeats,
        **edge_data,
        **node_data,
    }
    try:
        store = _store(ids, names, None if listing else nodes, options)
    except ValueError as error:
        tables = {"edges": table} | ({"nodes": listing} if listing else {})
        row = rf"\b({'|'.join(tables)})\[(\d+)\]"
        raise ValueError(re.sub(row, lambda m: tables[m[1]].place(int(m[2])), str(error))) from None
    return Graph._of(replace(store, attribute_names=tuple(node_attributes)))


def _store(ids: list[Array], names: Array | None, nodes: Any, options: dict[str, Any]) -> Store:
    """`ids` are the sources, the targets, and perhaps all nodes: positions in `names`, if any."""
    if names is not None:
        if nodes is None:
            with suppress(ValueError):  # the call below says it with the names
                store = _store(ids, None, None, options)
                return store.with_columns(
                    store.nodes | {"id": names[store.nodes["id"]]}, store.arcs
                )
        ids = [names[codes] for codes in ids]
    sources, targets, *listed = ids
    no_columns, nodes = np.empty((len(sources), 0)), listed[0] if listed else nodes
    return store_of(
        Graph.from_edges(no_columns, source=sources, target=targets, nodes=nodes, **options)
    )


def _categories(
    columns: list[tuple[TextTable, int]], what: str, as_text: bool = False
) -> tuple[list[Array], Array | None]:
    """All as integers, or all as positions in one array of texts."""
    found = (table.integers(column, what) for table, column in ([] if as_text else columns))
    integers: list[Any] = list(takewhile(lambda values: values is not None, found))
    if len(integers) == len(columns):
        return integers, None
    with ThreadPoolExecutor() as pool:  # as pandas parses
        cells = [(table, table.cells(column)) for table, column in columns]
        codes, texts = zip(*pool.map(lambda at: at[0].required(at[1], what), cells))
    recode, names = texts[0].append(list(texts[1:])).factorize()
    starts, recode = offsets_of(list(map(len, texts))), recode.astype(np.int32)
    return [recode[start:].take(part) for start, part in zip(starts, codes)], names.to_numpy(object)


def _refuse_floats_beside_integers(table: TextTable, *ends: int) -> None:
    """pandas writes a column of integers as 7.0 if it once held a missing value."""
    rows = [row for row in table.layout.rows if len(row) > max(ends)]
    for whole, other in ends, ends[::-1]:
        if len(rows) > 2 and all(
            row[whole].isdigit() and re.fullmatch(r"\d+\.0", row[other]) for row in rows
        ):
            raise ValueError(
                f"{table.place(0)} has the ids {rows[0][whole]} and {rows[0][other]}: one column "
                "is written with decimals, so its nodes would not be the other's. Save both alike."
            )


def _labels(table: TextTable, column: int) -> Array:
    (values,), names = _categories([(table, column)], "label")
    return values if names is None else names[values]


def _node_data(table: TextTable, label: Any, attributes: Sequence[Any]) -> dict[str, Any]:
    if isinstance(attributes, str):
        raise TypeError(f"node_attributes is a list of columns. Pass [{attributes!r}].")
    data: dict[str, Any] = {}
    if (column := find_column(table, label, "node_label", ["label"])) is not None:
        codes, values = table.distinct(table.cells(column))
        if (values == "").any():  # unknown labels
            data["node_labels"] = np.where(values == "", None, values)[codes]
        else:
            data["node_labels"] = _labels(table, column)
    if len(attributes):
        positions = [find_column(table, key, "node_attributes") or 0 for key in attributes]
        data["node_attributes"] = np.column_stack(
            [table.numbers(i, "attribute") for i in positions]
        )
    return data
