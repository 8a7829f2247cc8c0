"""A table of edges, pairs or triples, whichever container holds it."""

from collections.abc import Mapping
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, Self

import numpy as np

from skgraph.graph.convert.node_data import as_ids
from skgraph.graph.convert.times import Times, as_times
from skgraph.graph.storage.values import (
    Array,
    as_column,
    as_numbers,
    column_at,
    column_names,
    factorize,
    is_missing,
    show,
)

HEAD = 200  # the rows from which the kind of a column is judged


class Ids(NamedTuple):
    """Columns of ids. With `names` they hold positions in it, which are quicker to number."""

    columns: list[Array]
    names: Array | None = None


class EdgeTable:
    """Rows, an array or a dataframe, read a column at a time so that each keeps its type.

    The table of a text file is a subclass, which parses a column when it is asked for.
    """

    name: str
    names: list[Any] | None
    width: int
    n_rows: int
    can_be_transposed = True  # as PyTorch Geometric's edge_index is

    def __init__(self, edges: Any, name: str = "edges", row: str = "(source, target)") -> None:
        self.name, self.names = name, column_names(edges)
        is_rows = hasattr(edges, "__iter__") and not isinstance(edges, str | bytes | dict)
        if self.names is None and not is_rows:
            raise TypeError(
                f"{name} must be {row} rows or a dataframe, not {type(edges).__name__}."
            )
        if self.names is not None:
            self.width = len(self.names)
        elif hasattr(edges, "__array__") and getattr(edges, "ndim", 0) == 2:
            edges, self.width = np.asarray(edges), edges.shape[1]
        else:
            edges = list(edges)
            if edges and isinstance(edges[0], Mapping):  # records
                self.names = list(edges[0])
                edges = [tuple(map(record.get, self.names)) for record in edges]
            self.width = _common_width(edges, name, row)
        self.n_rows, self._edges = len(edges), edges

    def place(self, row: int) -> str:
        return f"{self.name}[{row}]"

    def values_at(self, position: int) -> Any:
        if isinstance(self._edges, list):
            return list(map(itemgetter(position), self._edges))
        return column_at(self._edges, position)

    def lists_in_other_order(self, values: Any) -> bool:
        """Whether a pandas Series has this dataframe's own rows, but reordered."""
        if not (hasattr(values, "iloc") and hasattr(self._edges, "iloc")):
            return False
        index = self._edges.index
        return not index.equals(values.index) and bool(index.isin(values.index).all())

    def head(self, position: int) -> list[str]:
        """The first values of a column as text, "" where they are missing."""
        return list(map(_as_text, as_column(self.values_at(position)[:HEAD]).tolist()))

    def distinct(self, position: int) -> list[str]:
        """The distinct values of a whole column, as text."""
        column = as_column(self.values_at(position))
        if column.dtype == object:
            return list(dict.fromkeys(map(_as_text, column)))
        return list(map(_as_text, factorize(column, "value", self.place)[1].tolist()))

    # A `column` below is a position, or the values themselves.

    def ids(self, *columns: Any) -> Ids:
        return Ids([as_ids(self._values(column), self.place) for column in columns])

    def numbers(self, column: Any, what: str) -> Array:
        return as_numbers(self._values(column), f"{what}s", self.place)

    def labels(self, column: Any) -> Array:
        return as_column(self._values(column))

    def times(self, column: Any) -> Times:
        return as_times(self._values(column), self.place)

    def _values(self, column: Any) -> Any:
        return self.values_at(column) if isinstance(column, int) else column

    def with_dicts_unpacked(self) -> Self:
        """networkx's (u, v, data) rows, with a column for each key of the data."""
        rows = self._edges
        if not (isinstance(rows, list) and self.width == 3 and isinstance(rows[0][2], Mapping)):
            return self
        keys = list(dict.fromkeys(chain.from_iterable(map(itemgetter(2), rows))))
        defaults = [1 if key == "weight" else None for key in keys]
        self._edges = [(u, v, *map(data.get, keys, defaults)) for u, v, data in rows]
        self.names, self.width = ["source", "target", *keys], 2 + len(keys)
        return self


def _as_text(value: Any) -> str:
    return "" if not isinstance(value, np.ndarray) and is_missing(value) else str(value)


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
