"""Graphs from files of edges."""

import csv
import os
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import IO, Any

import numpy as np
import pyarrow as pa

from skgraph._base.parameters import check_integer, check_option
from skgraph.datasets.file_formats import parse_edges, read_matrix_market
from skgraph.datasets.text_file import Dialect
from skgraph.datasets.text_table import TextTable
from skgraph.graph import Graph
from skgraph.graph.convert.edge_columns import ROLES, find_column, plain
from skgraph.graph.convert.edge_list import read_edges
from skgraph.graph.convert.edge_table import EdgeTable
from skgraph.graph.convert.node_data import distinct_ids, with_node_data
from skgraph.graph.storage.assembly import read_symmetry
from skgraph.graph.storage.store import Store

_NODE_IDS = ("id", "node", "nodeid", "name")


def read_edgelist(
    path: str | PathLike[str] | IO[Any],
    directed: bool | None = None,
    *,
    bipartite: bool | None = None,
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
    comments: bool | None = None,
    skip_rows: int = 0,
    decimal: str | None = None,
    date_format: str | None = None,
    encoding: str = "utf-8-sig",
) -> Graph:
    """Read a file with an edge in each row: text, plain or as .gz or .bz2, or Parquet.

    The separator, the header, and any title, comments and empty rows are found. What is ambiguous
    is an error that quotes the line and names the parameter that settles it. Ids are integers if
    all of them are written as plain integers, and otherwise text: 007 is not 7, and NA is a name.

    Parameters
    ----------
    path : path or open file
    directed, bipartite : bool, optional
        By default as the file declares, as those of KONECT, SNAP, Gephi, Neo4j and Matrix Market
        do, and otherwise False.
    repeats : str, default="auto"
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
    comments : bool, optional
        Whether lines that begin with # or % are comments. By default they are if they cannot be
        rows, and ids such as #ai are kept.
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
    check_option(comments, "comments", (None, True, False))
    check_option(decimal, "decimal", (None, ".", ","))
    check_integer(skip_rows, "skip_rows", 0)
    if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
        raise ValueError(
            f'separator must be one character, or " " for white space, not {separator!r}.'
        )
    if isinstance(node_attributes, str):
        raise TypeError(f"node_attributes is a list of columns. Pass [{node_attributes!r}].")
    dialect = Dialect(separator, header, comments, decimal, date_format)
    given = dict(zip(ROLES, (source, target, weight, label, time)))
    given |= {"directed": directed, "bipartite": bipartite, "nodes": nodes}
    table, declared = _edge_table(*_read(path, encoding, skip_rows), dialect, given)
    options = given | {key: value for key, value in declared.items() if given.get(key) is None}
    if isinstance(nodes, str | PathLike) or hasattr(nodes, "read"):
        if options["bipartite"]:
            raise ValueError("With bipartite=True, nodes is a pair: (source ids, target ids).")
        data, name = _read(nodes, encoding)
        if data.endswith(b"PAR1"):
            raise ValueError(f"{name} is Parquet. Pass the tables to Graph.from_edges, or use CSV.")
        listing = TextTable(data, name, dialect, getattr(table, "data", b""))
        ids, labels, attributes = _node_table(listing, node_id, node_label, node_attributes)
        store = with_node_data(_store(table, options, ids, repeats), labels, attributes, ids)
        store = replace(store, attribute_names=tuple(node_attributes))
    elif node_id is not None or node_label is not None or len(node_attributes):
        raise ValueError("node_id, node_label and node_attributes need a table, as nodes=path.")
    else:
        store = _store(table, options, options["nodes"], repeats)
    # SNAP calls its co-author networks directed, and then lists each pair both ways.
    is_unsure = declared.get("listed_once") and directed is None
    return Graph._of(read_symmetry(store) if is_unsure else store)


def _read(source: Any, encoding: str, skip_rows: int = 0) -> tuple[bytes, str]:
    """Read a file's bytes and name. Text comes back as UTF-8 with plain line ends."""
    is_open = hasattr(source, "read")
    name = str(getattr(source, "name", "The file")) if is_open else os.path.expanduser(source)
    try:
        data = (source if is_open else pa.input_stream(name)).read()
        if isinstance(data, str):
            data = data.removeprefix("\ufeff").encode()
        elif data[:4] == data[-4:] == b"PAR1":
            return data, name
        elif not data.isascii() or encoding != "utf-8-sig":
            data = data.decode(encoding).encode()
        if b"\0" in data:
            raise UnicodeError("it holds zero bytes")
    except UnicodeError as error:
        raise ValueError(
            f"{name} is not {encoding} text ({error}). Save it as CSV in UTF-8, or pass its "
            'encoding, such as encoding="cp1252" or "utf-16".'
        ) from None
    except OSError as error:
        if error.errno or not os.path.isfile(name):
            raise
        raise ValueError(f"{name} is a damaged or truncated archive: {error}.") from None
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if skip_rows:  # they become empty lines, which keeps the line numbers
        data = b"\n" * min(skip_rows, len(data)) + b"".join(
            data.split(b"\n", skip_rows)[skip_rows:]
        )
    return data if data.endswith(b"\n") else data + b"\n", name


def _edge_table(
    data: bytes, name: str, dialect: Dialect, given: dict[str, Any]
) -> tuple[EdgeTable, dict[str, Any]]:
    """The table, and the parameters that the file declares."""
    if data.endswith(b"PAR1"):
        from pyarrow import parquet  # slow to import

        return EdgeTable(parquet.read_table(pa.BufferReader(data)), name), {}
    if matrix := read_matrix_market(data, name, given["bipartite"]):
        return matrix
    try:
        table = TextTable(data, name, dialect)
        return table, parse_edges(table, given)
    except (csv.Error, pa.ArrowInvalid) as error:  # such as a line of megabytes
        raise ValueError(f"{name} is not a table: {error}.") from None


def _store(table: EdgeTable, options: dict[str, Any], nodes: Any, repeats: str) -> Store:
    directed, bipartite = options["directed"], bool(options["bipartite"])
    if isinstance(table, TextTable) and nodes is not None:
        nodes = nodes if hasattr(nodes, "__len__") else list(nodes)
        sides = (side for side in (nodes if bipartite else [nodes]) if hasattr(side, "__len__"))
        table.ids_are_text = any(isinstance(next(iter(side), 0), str) for side in sides)
    columns = {role: options[role] for role in ROLES}
    return read_edges(table, columns, directed, bipartite, nodes, repeats)


def _node_table(table: TextTable, key: Any, label: Any, attributes: Sequence[Any]) -> Any:
    """The ids, the labels and the attributes."""
    names = (*_NODE_IDS, "label", key, label, *attributes)
    table.find_header([[plain(name)] for name in names if isinstance(name, str)])
    table.parse()
    ids = table.labels(find_column(table, key, "node_id", _NODE_IDS) or 0, "node id")
    labels = None
    if (column := find_column(table, label, "node_label", ["label"])) is not None:
        codes, texts, _ = table.texts(column, None)
        known = np.array([text or None for text in texts.to_pylist()], object)
        labels = known[codes] if None in known else table.labels(column)
    columns = [find_column(table, name, "node_attributes") for name in attributes]
    numbers = [table.numbers(column, "attribute") for column in columns]
    return (
        distinct_ids(ids, "nodes", table.place),
        labels,
        np.column_stack(numbers) if numbers else None,
    )
