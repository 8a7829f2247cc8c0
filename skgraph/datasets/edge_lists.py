"""Graphs from files of edges."""

import re
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from skgraph.base.parameters import check_integer, check_option
from skgraph.datasets.table_layout import plain
from skgraph.datasets.text_table import Format, TextTable
from skgraph.graph import Graph
from skgraph.graph.stored import store_of
from skgraph.graph.values import Array, as_column

# The names by which a header's columns are recognised, without letter case and signs.
_ENDS = [
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("origin", "destination"),
    ("head", "tail"),
    ("fromnodeid", "tonodeid"),
    ("sourceid", "targetid"),
    *(
        (f"{word}{a}", f"{word}{b}")
        for word in ("node", "id", "gene", "protein")
        for a, b in ("12", "ab")
    ),
    ("u", "v"),
]
_EDGE_DATA = {
    "weight": ("weight", "weights"),
    "label": ("label", "type", "relation"),
    "time": ("time", "timestamp", "date"),
}
_NODE_IDS = ("id", "node", "nodeid", "name")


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
    usual = [name for names in (*_ENDS, *_EDGE_DATA.values()) for name in names]
    table = TextTable(
        path, form, [*usual, *(key for key in given.values() if isinstance(key, str))]
    )
    columns = _edge_columns(table, given)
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
        listing = TextTable(nodes, form._replace(skip_rows=0), [*_NODE_IDS, "label", *keys], known)
        id_columns.append((listing, _position(listing, node_id, "node_id", _NODE_IDS) or 0))
        node_data = _node_data(listing, node_label, node_attributes)
    elif node_id is not None or node_label is not None or len(node_attributes):
        raise ValueError(
            "node_id, node_label and node_attributes need a table: pass its path as nodes=."
        )
    as_text = (
        not bipartite
        and listing is None
        and nodes is not None
        and as_column(nodes := list(nodes)).dtype == object
    )
    sources, targets, *listed = _categories(id_columns, "node id", as_text)
    readers = {
        "weight": lambda column: table.numbers(column, "weight"),
        "label": lambda column: _categories([(table, column)], "label")[0],
        "time": table.times,
    }
    edge_data = {name: read(columns[name]) for name, read in readers.items() if name in columns}
    try:
        graph = Graph.from_edges(
            np.empty((len(sources), 0)),
            source=sources,
            target=targets,
            directed=directed,
            bipartite=bipartite,
            nodes=listed[0] if listed else nodes,
            repeats=repeats,
            **edge_data,
            **node_data,
        )
    except ValueError as error:
        tables = {"edges": table} | ({"nodes": listing} if listing else {})
        row = rf"\b({'|'.join(tables)})\[(\d+)\]"
        raise ValueError(re.sub(row, lambda m: tables[m[1]].place(int(m[2])), str(error))) from None
    return Graph._of(replace(store_of(graph), attribute_names=tuple(node_attributes)))


def _position(table: TextTable, key: Any, parameter: str, usual: Sequence[str] = ()) -> int | None:
    """The column that `key` names, or by default the first with a usual name."""
    names = list(map(plain, table.names or []))
    if key is False:
        return None
    if isinstance(key, int | np.integer) and key is not True and -table.width <= key < table.width:
        return int(key) % table.width
    if isinstance(key, str) and (table.names or []).count(key) == 1:
        return (table.names or []).index(key)
    for name in usual if key is None else [plain(key)] if isinstance(key, str) else []:
        if names.count(name) > 1:
            raise ValueError(
                f"{table.path} has several columns called {name!r}. Pass {parameter}= a position."
            )
        if name in names:
            return names.index(name)
    if key is None:
        return None
    found = table.names or f"{table.width}, without a header"
    raise ValueError(f"{parameter}={key!r} is not among the columns of {table.path}: {found}.")


def _edge_columns(table: TextTable, given: dict[str, Any]) -> dict[str, int]:
    names = list(map(plain, table.names or []))
    columns = {p: i for p, key in given.items() if (i := _position(table, key, p)) is not None}
    ends = next((pair for pair in _ENDS if set(pair) <= set(names)), ())
    for parameter, usual in [
        *zip(("source", "target"), ([end] for end in ends)),
        *_EDGE_DATA.items(),
    ]:
        column = _position(table, None, parameter, usual) if given[parameter] is None else None
        if (
            column is not None
            and column not in columns.values()
            and not _is_direction(table, column)
        ):
            columns[parameter] = column
    if missing := [end for end in ("source", "target") if end not in columns]:
        ignored = [name for p, usual in _EDGE_DATA.items() if given[p] is False for name in usual]
        left = [
            column
            for column in range(table.width)
            if column not in columns.values()
            and (names[column : column + 1] or ["?"])[0] not in ["", *ignored]
            and (
                not table.layout.rows
                or any(any(row[column : column + 1]) for row in table.layout.rows)
            )
        ]
        # Further columns that never vary say nothing.
        if len(left) < len(missing) or not all(map(table.is_constant, left[len(missing) :])):
            raise ValueError(_unclear_columns(table))
        columns |= dict(zip(missing, left))
    if columns["source"] == columns["target"]:
        raise ValueError("source and target are the same column.")
    return columns


def _is_direction(table: TextTable, column: int) -> bool:
    """Gephi's column "Type" says no more than that."""
    cells = {plain(cell) for row in table.layout.rows for cell in row[column : column + 1]}
    return cells in ({"directed"}, {"undirected"})


def _unclear_columns(table: TextTable) -> str:
    rows = table.layout.rows
    shortest, longest = (
        pick(range(len(rows)), key=lambda i: len(rows[i]), default=0) for pick in (min, max)
    )
    if table.width < 2:
        return (
            f"{table.path} has one column, but an edge needs two. If it has more, pass separator=."
        )
    if rows and table.names is None and len(rows[shortest]) < len(rows[longest]):
        return (
            f"{table.place(longest)} has {len(rows[longest])} values, but {table.place(shortest)} "
            f"has {len(rows[shortest])}. Quote values that hold the separator."
        )
    return (
        f"{table.path} has the columns {table.names or rows[0]}. Say which, by name or by position "
        "from 0, are weight=, label= and time=, or which are source= and target=."
    )


def _categories(
    columns: list[tuple[TextTable, int]], what: str, as_text: bool = False
) -> list[Array]:
    """All as integers, or all as text."""
    integers = []
    for table, column in [] if as_text else columns:
        if (values := table.integers(column, what)) is None:
            break
        integers.append(values)
    return integers if len(integers) == len(columns) else [t.texts(i, what) for t, i in columns]


def _node_data(table: TextTable, label: Any, attributes: Sequence[Any]) -> dict[str, Any]:
    if isinstance(attributes, str):
        raise TypeError(f"node_attributes is a list of columns. Pass [{attributes!r}].")
    data: dict[str, Any] = {}
    if (column := _position(table, label, "node_label", ["label"])) is not None:
        codes, values = table.distinct(column)
        if (values == "").any():  # unknown labels
            data["node_labels"] = np.where(values == "", None, values)[codes]  # type: ignore[call-overload]
        else:
            data["node_labels"] = _categories([(table, column)], "label")[0]
    if len(attributes):
        positions = [_position(table, key, "node_attributes") or 0 for key in attributes]
        data["node_attributes"] = np.column_stack(
            [table.numbers(i, "attribute") for i in positions]
        )
    return data
