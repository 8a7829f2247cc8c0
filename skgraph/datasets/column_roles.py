"""Which column of a table holds what."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from skgraph.datasets.table_layout import NUMBER, plain
from skgraph.datasets.text_table import TextTable

# The names by which a header's columns are recognised, without letter case and signs.
ENDS = [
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
_SURE_WEIGHTS = ("weight", "weights")  # the other names must also hold numbers
EDGE_DATA = {
    "weight": (*_SURE_WEIGHTS, "count", "value", "score", "combinedscore"),
    "label": ("label", "type", "relation"),
    "time": ("time", "timestamp", "date"),
}
NODE_IDS = ("id", "node", "nodeid", "name")


def find_column(
    table: TextTable, key: Any, parameter: str, usual: Sequence[str] = ()
) -> int | None:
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


def edge_columns(table: TextTable, given: dict[str, Any]) -> dict[str, int]:
    names = list(map(plain, table.names or []))
    columns = {p: i for p, key in given.items() if (i := find_column(table, key, p)) is not None}
    ends = next((pair for pair in ENDS if set(pair) <= set(names)), ())
    for parameter, usual in [
        *zip(("source", "target"), ([end] for end in ends)),
        *EDGE_DATA.items(),
    ]:
        for name in usual if given[parameter] is None else ():
            column = find_column(table, None, parameter, [name])
            if column is not None and column not in columns.values():
                if parameter in EDGE_DATA and _says_nothing(table, column, parameter, name):
                    continue
                columns[parameter] = column
                break
    if missing := [end for end in ("source", "target") if end not in columns]:
        ignored = [name for p, usual in EDGE_DATA.items() if given[p] is False for name in usual]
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


def _sample(table: TextTable, column: int) -> set[str]:
    return {cell for row in table.layout.rows for cell in row[column : column + 1]}


def _says_nothing(table: TextTable, column: int, parameter: str, name: str) -> bool:
    """As Gephi's columns "Type", which is the direction, and "Label", which is often empty."""
    cells = _sample(table, column)
    if cells == {""}:
        return table.is_constant(column)
    if parameter == "weight" and name not in _SURE_WEIGHTS:
        return not any(NUMBER.fullmatch(cell.replace(",", ".")) for cell in cells)
    return set(map(plain, cells)) in ({"directed"}, {"undirected"})


def check_direction(table: TextTable, directed: bool, label: Any) -> None:
    for column, name in enumerate(table.names or [] if label is None and not directed else []):
        if plain(name) == "type" and set(map(plain, _sample(table, column))) == {"directed"}:
            raise ValueError(
                f'The column {name!r} of {table.path} says "Directed". Pass directed=True, or '
                "label=False to ignore it."
            )


def _unclear_columns(table: TextTable) -> str:
    rows = table.layout.rows
    shortest, longest = (
        pick(range(len(rows)), key=lambda i: len(rows[i]), default=0) for pick in (min, max)
    )
    if table.width < 2:
        return (
            f"{table.path} has one column, but an edge needs two. If it has more, pass separator=."
        )
    if rows and any(cell.startswith("{") for cell in rows[0][2:3]):
        return f"{table.path} has networkx's dicts of edge data. Use networkx.read_edgelist."
    if rows and table.names is None and len(rows[shortest]) < len(rows[longest]):
        return (
            f"{table.place(longest)} has {len(rows[longest])} values, but {table.place(shortest)} "
            f"has {len(rows[shortest])}. Quote values that hold the separator."
        )
    return (
        f"{table.path} has the columns {table.names or rows[0]}. Say which, by name or by position "
        "from 0, are weight=, label= and time=, or which are source= and target=."
    )
