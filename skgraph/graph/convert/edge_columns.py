"""Which column of a table of edges holds what. The rule is the same in memory and in a file."""

import os
import re
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from skgraph.graph.convert.edge_table import EdgeTable

# The names by which columns are recognised, as `plain` writes them.
ENDS = [
    *(
        (source + suffix, target + suffix)
        for source, target in (("source", "target"), ("from", "to"), ("src", "dst"))
        for suffix in ("", "id", "nid", "node", "nodeid", "name")
    ),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("origin", "destination"),
    ("head", "tail"),
    ("startid", "endid"),
    *((word + a, word + b) for word in ("node", "id", "gene", "protein") for a, b in ("12", "ab")),
    ("u", "v"),
]
ROLES = "source", "target", "weight", "label", "time"
_SURE_WEIGHTS = ("weight", "weights")  # the other names must also hold numbers
EDGE_DATA = {
    "weight": (*_SURE_WEIGHTS, "count", "freq", "frequency", "value", "score", "combinedscore"),
    "label": ("label", "type", "relation"),
    "time": ("time", "timestamp", "date"),
}
_PACKAGE = Path(__file__).parents[2]
_ROW_NUMBERS = ("", "unnamed0", "indexlevel0")
_NO_WEIGHTS = ("id", "edgeid", "index", "key")
NO_VALUES = {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None"}
NUMBER = re.compile(r"[-+]?(\d[\d.,\xa0\u202f]*|[.,]\d+)([eE][-+]?\d+)?")
_NEO4J_TYPE = re.compile(r".*(:(?:start|end)_id).*|(.+):(?:int|long|float|double|string|date\w*)")


def plain(name: Any) -> str:
    """A column's name without letter case, spaces and signs, and without Neo4j's type."""
    name = str(name).casefold()
    typed = _NEO4J_TYPE.fullmatch(name)
    return re.sub(r"[\W_]", "", (typed[1] or typed[2]) if typed else name)


def find_column(
    table: EdgeTable, key: Any, parameter: str, usual: Sequence[str] = ()
) -> int | None:
    """The column that `key` names, or by default the first with a usual name."""
    if key is False:
        return None
    names = table.names or []
    if key is not True and names.count(key) == 1:
        return names.index(key)
    if isinstance(key, int | np.integer) and key is not True and -table.width <= key < table.width:
        return int(key) % table.width
    plain_names = list(map(plain, names))
    for name in usual if key is None else [plain(key)] if isinstance(key, str) else []:
        if plain_names.count(name) > 1:
            raise ValueError(
                f"{table.name} has several columns called {name!r}. Pass {parameter}= a position."
            )
        if name in plain_names:
            return plain_names.index(name)
    if key is None:
        return None
    found = table.names or f"{table.width}, without a header"
    raise ValueError(f"{parameter}={key!r} is not among the columns of {table.name}: {found}.")


def edge_columns(table: EdgeTable, given: dict[str, Any]) -> dict[str, Any]:
    """The position, or the values if those were given, for each role that the table fills.

    `given` has the user's source, target, weight, label and time.
    """
    columns = {
        role: _given_column(table, key, role)
        for role, key in given.items()
        if key is not None and key is not False
    }
    names = list(map(plain, table.names)) if table.names else ["?"] * table.width
    taken = {column for column in columns.values() if isinstance(column, int)}
    ends = next((pair for pair in ENDS if set(pair) <= set(names)), ())
    usual_ends = zip(("source", "target"), ([end] for end in ends))
    for role, usual in [*usual_ends, *EDGE_DATA.items()]:
        for name in usual if given[role] is None or given[role] is False else ():
            column = find_column(table, None, role, [name])
            n_spare = table.width - len(taken) - len({"source", "target"} - columns.keys())
            is_free = column not in taken and (role not in EDGE_DATA or n_spare > 0)
            if column is not None and is_free and _can_fill(table, column, role, name):
                taken.add(column)
                if given[role] is None:
                    columns[role] = column
                    break
    left = [
        column
        for column, name in enumerate(names)
        if column not in taken and name not in _ROW_NUMBERS and not _is_empty(table, column)
    ]
    missing = [end for end in ("source", "target") if end not in columns]
    columns |= dict(zip(missing, left))
    if missing:
        _require_clear_ends(table, left, len(missing), given["weight"] is False)
    if isinstance(columns["source"], int) and np.array_equal(columns["source"], columns["target"]):
        raise ValueError("source and target are the same column.")
    if "weight" not in columns and given["weight"] is None:
        spare = [column for column in left[len(missing) :] if names[column] not in _NO_WEIGHTS]
        ends_are_named = given["source"] is not None and given["target"] is not None
        _mention_possible_weights(table, spare, ends_are_named)
    return columns


def _given_column(table: EdgeTable, key: Any, role: str) -> Any:
    if isinstance(key, str | int | np.integer):
        if not table.n_rows and table.names is None:  # no rows, so any position will do
            return []
        return find_column(table, key, role)
    values = key if hasattr(key, "__len__") else list(key)
    if len(values) != table.n_rows:
        raise ValueError(f"{role} has {len(values)} values, but there are {table.n_rows} edges.")
    if table.lists_in_other_order(values):
        raise ValueError(
            f"The index of {role} has the rows of {table.name} in another order. Pass a column's "
            "name, or .to_numpy() for values in the order of the rows."
        )
    return values


def named_ends(table: EdgeTable) -> list[int]:
    """The positions of the source and the target among two columns, which names may swap."""
    return [1, 0] if tuple(map(plain, (table.names or [])[::-1])) in ENDS else [0, 1]


def _is_empty(table: EdgeTable, column: int) -> bool:
    is_spare = table.width > 2 and table.n_rows > 0
    return is_spare and not any(table.head(column)) and not any(table.distinct(column))


def _has_numbers(table: EdgeTable, column: int) -> bool:
    cells = [cell for cell in table.head(column) if cell not in NO_VALUES] or table.distinct(column)
    n_numbers = sum(bool(NUMBER.fullmatch(cell.strip("$€£% "))) for cell in cells)
    return 2 * n_numbers >= max(len(cells), 1)


def _is_constant(table: EdgeTable, column: int) -> bool:
    return len(set(table.head(column))) < 2 and len(table.distinct(column)) < 2


def _is_direction(table: EdgeTable, column: int) -> bool:
    return table.n_rows > 0 and set(map(plain, table.head(column))) <= {"directed", "undirected"}


def _can_fill(table: EdgeTable, column: int, role: str, name: str) -> bool:
    """Gephi's "Type" is the direction, its "Label" is often empty, and a "value" may be text."""
    if role not in EDGE_DATA:
        return True
    if role == "weight" and name not in _SURE_WEIGHTS:
        return _has_numbers(table, column)
    return not (_is_empty(table, column) or _is_direction(table, column))


def _require_clear_ends(table: EdgeTable, left: list[int], n_ends: int, unweighted: bool) -> None:
    """Ends without names are the first columns that are left, if the others say nothing."""
    is_wide = table.names is None and table.n_rows == 2 and len(left) > 2
    could_be_transposed = is_wide and table.can_be_transposed
    is_clear = len(left) >= n_ends
    for column in left[n_ends:]:
        says_nothing = _is_direction(table, column) or (
            _is_constant(table, column) and (table.n_rows > 1 or table.head(column) == ["1"])
        )
        is_clear = (is_clear and says_nothing) or (unweighted and table.names is None)
    if not is_clear or could_be_transposed:
        first_row = [
            cell for column in range(min(table.width, 8)) for cell in table.head(column)[:1]
        ]
        raise ValueError(
            f"{table.name} has the columns {table.names or first_row}. Say which, by name or by "
            "position from 0, are weight=, label= and time=, or which are source= and target=."
            + could_be_transposed
            * " If its two rows are the sources and the targets, as in an edge_index, transpose it."
        )


def _mention_possible_weights(table: EdgeTable, spare: list[int], ends_are_named: bool) -> None:
    """Numbers are never ignored in silence, unless they are all 1."""
    for column in spare:
        if not _has_numbers(table, column):
            continue
        is_constant = _is_constant(table, column)
        if is_constant and table.head(column)[0] in ("1", "1.0"):
            continue
        key = table.names[column] if table.names else column
        message = (
            f"The column {key!r} of {table.name} holds numbers, such as {table.head(column)[0]}. "
            f"Pass weight={key!r} if they are weights, and weight=False if they are not."
        )
        if not (ends_are_named or is_constant):
            raise ValueError(message)
        warnings.warn(f"{message} They are not read.", UserWarning, stacklevel=_callers_level())
        return


def _callers_level() -> int:
    """The stack level of the user's own line."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_code.co_filename.startswith(f"{_PACKAGE}{os.sep}"):
        level, frame = level + 1, frame.f_back
    return level


def declared_direction(table: EdgeTable) -> bool | None:
    """What Gephi's column "Type" says, if there is one. Neo4j's edges all have a direction."""
    for column, name in enumerate(table.names or []):
        if ":start_id" in str(name).casefold():
            return True
        if plain(name) == "type" and _is_direction(table, column):
            kinds = set(map(plain, table.distinct(column)))
            if len(kinds) > 1:
                raise ValueError(
                    f"The column {name!r} of {table.name} has both Directed and Undirected edges, "
                    "and a graph is one or the other. Pass directed=False, or list each undirected "
                    "edge both ways and pass directed=True."
                )
            return kinds == {"directed"}
    return None
