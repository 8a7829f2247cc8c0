"""Columns of users' values, such as ids and labels, held without changing what they are."""

from collections.abc import Callable, Iterable
from datetime import date
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array: TypeAlias = np.ndarray
FloatArray: TypeAlias = NDArray[np.floating[Any]]
IntArray: TypeAlias = NDArray[np.integer[Any]]
BoolArray: TypeAlias = NDArray[np.bool_]
Place: TypeAlias = Callable[[int], str]
"""Names position i for an error message, such as ``X[3], node 'N4'``."""


def object_array(values: Iterable[Any]) -> Array:
    """A 1-d object array. ``np.array`` would unpack tuples and graphs into further axes."""
    return np.fromiter(values, dtype=object)


def as_column(values: Any) -> Array:
    """One value per row: int64 where all are integers, rows of a 2-d array as tuples."""
    if isinstance(values, range):
        return np.arange(values.start, values.stop, values.step)
    if not hasattr(values, "__array__"):
        return _narrowed(values if isinstance(values, list) else list(values))
    if names := column_names(values):  # as one array, integers beside floats would be rounded
        columns = [as_column(column_at(values, position)) for position in range(len(names))]
        return columns[0] if len(names) == 1 else object_array(zip(*map(_boxed, columns)))
    column = np.asarray(values)
    if column.ndim == 2 and column.shape[1] != 1:
        return object_array(map(tuple, column.tolist()))
    column = column.reshape(len(column))
    if column.dtype.kind in "iu" and np.can_cast(column.dtype, np.int64):
        return column.astype(np.int64, copy=False)
    if column.dtype.kind == "f" and not isinstance(values, np.ndarray) and np.isnan(column).any():
        # Integers with a missing value among them have just been rounded to floats.
        return _narrowed(values.to_pylist() if hasattr(values, "to_pylist") else list(values))
    if column.dtype.kind == "M":
        return _comparable_dates(column)
    return column if column.dtype.kind == "f" else _narrowed(column.tolist())


def column_names(table: Any) -> list[Any] | None:
    """Those of a pandas, polars or Arrow table, and None for anything else."""
    names = getattr(table, "column_names", None) if hasattr(table, "num_rows") else None
    names = getattr(table, "columns", None) if names is None else names
    return None if names is None else list(names)


def column_at(table: Any, position: int) -> Any:
    if hasattr(table, "iloc"):
        return table.iloc[:, position]
    return table.column(position) if hasattr(table, "num_rows") else table[:, position]


def _comparable_dates(column: Array) -> Array:
    """Dates that `tolist` keeps as dates. It turns nanoseconds into integers."""
    if np.datetime_data(column.dtype)[0] != "ns":
        return column
    if (coarse := in_microseconds(column)) is not column:
        return coarse
    return object_array(pd.DatetimeIndex(column))


def in_microseconds(dates: Array) -> Array:
    """The same dates in one common unit, or the array itself if that would round them."""
    coarse = dates.astype("datetime64[us]")
    return coarse if np.array_equal(coarse, dates, equal_nan=True) else dates


def lookup_keys(values: Array) -> list[Any]:
    """The values as dict keys, among which equal dates of any type or unit are one key."""
    keys = as_column(values).tolist() if values.dtype.kind == "M" else values.tolist()
    if values.dtype.kind in "OM" and not {date, np.datetime64}.isdisjoint(map(type, keys)):
        return [pd.Timestamp(key) if type(key) in (date, np.datetime64) else key for key in keys]
    return keys


def kind_of(value: Any) -> str:
    """The type of a value in words. Values of different kinds are never equal."""
    if isinstance(value, tuple):
        return f"tuples of {' and '.join(sorted(set(map(kind_of, value))))}"
    for kinds, name in _KINDS:
        if isinstance(value, kinds):
            return name
    return type(value).__name__


_KINDS: tuple[tuple[Any, str], ...] = (
    (str, "text (str)"),
    (Number | np.bool_, "numbers (int or float)"),
    (date | np.datetime64, "dates"),
)


def refuse_rounded_ids(ids: Array, place: Place) -> None:
    """Beyond its mantissa, a float stands for several integers, and may name another node."""
    if ids.dtype.kind == "f":
        rounded = np.abs(ids) >= 2.0 ** (np.finfo(ids.dtype).nmant + 1)
    elif ids.dtype == object and not {float, np.float64}.isdisjoint(map(type, ids)):
        rounded = np.array([isinstance(node, float) and abs(node) >= 2**53 for node in ids])
    else:
        return
    if rounded.any():
        row = first_true(rounded)
        raise ValueError(
            f"{place(row)}: the id {show(ids[row])} is a float too large to be exact, so it may "
            "have been rounded. Keep such ids as integers or as text."
        )


def _narrowed(values: list[Any]) -> Array:
    types = set(map(type, values))
    if all(kind is int or issubclass(kind, np.integer) for kind in types):
        try:
            return np.array(values if types <= {int} else list(map(int, values)), dtype=np.int64)
        except OverflowError:
            pass
    return object_array(values)


def join_columns(columns: list[Array]) -> Array:
    """Concatenate without the promotion that turns 7 into '7' or rounds a large integer."""
    filled = [column for column in columns if len(column)] or columns[:1]
    mixed = len({column.dtype.kind for column in filled}) > 1
    return np.concatenate(list(map(_boxed, filled)) if mixed else filled)


def join_ids(columns: list[Array]) -> Array:
    """Concatenate columns that name the same nodes, so that equal dates of any type are one id."""
    joined = join_columns(columns)
    return object_array(lookup_keys(joined)) if joined.dtype == object else joined


def interleaved(first: Array, second: Array) -> Array:
    """The values of two columns, row by row."""
    if first.dtype != second.dtype:
        first, second = join_ids([first, second]).reshape(2, -1)
    return np.column_stack([first, second]).reshape(-1)


def _boxed(column: Array) -> Array:
    # astype would turn nanosecond times into integers.
    return object_array(column) if column.dtype.kind == "M" else column.astype(object)


def is_missing(value: Any) -> bool:
    """Whether this is None, NaN, NaT or pandas' NA, or a tuple that holds one."""
    if isinstance(value, tuple):
        return any(map(is_missing, value))
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def missing_mask(column: Array) -> Array:
    if column.dtype != object:
        return column != column
    if set(map(type, column)) <= {str, int}:
        return np.zeros(len(column), dtype=bool)
    return np.fromiter(map(is_missing, column), dtype=bool, count=len(column))


def first_true(mask: Array) -> int:
    return int(np.argmax(mask))


def show(value: Any) -> str:
    """A value as its owner wrote it: 7, not np.int64(7)."""
    if isinstance(value, np.datetime64):
        return str(value)
    return repr(value.item() if isinstance(value, np.generic) else value)


def factorize(column: Array | list[Any], what: str, place: Place) -> tuple[Array, Array]:
    """Codes and distinct values, the latter in order of first appearance."""
    if isinstance(column, np.ndarray) and column.dtype != object:
        return _factorize_typed(column)
    try:
        code_of = dict.fromkeys(column, 0)
    except TypeError:
        for position, value in enumerate(column):
            try:
                hash(value)
            except TypeError:
                raise TypeError(
                    f"{place(position)}: the {what} {value!r} is of type {type(value).__name__}. "
                    "Use a string, bytes, a number or a tuple of these."
                ) from None
        raise
    code_of = dict(zip(code_of, range(len(code_of))))
    codes = np.fromiter(map(code_of.__getitem__, column), dtype=np.int32, count=len(column))
    return codes, object_array(code_of)


def _factorize_typed(column: Array) -> tuple[Array, Array]:
    size = len(column)
    low, high = (
        (int(column.min()), int(column.max())) if column.dtype.kind == "i" and size else (0, 0)
    )
    if column.dtype.kind != "i" or size < 1000 or high - low >= 2 * size:
        codes, distinct = pd.factorize(column, use_na_sentinel=False)
        return codes.astype(np.int32), distinct
    # Close integers index a table, which is over twice as fast as pandas' hashing.
    low = 0 if 0 <= low <= size else low
    slots, n_slots = column - low if low else column, high - low + 1
    first = np.full(n_slots, size, np.min_scalar_type(size))
    for start in range(0, size, 2**18):  # in pieces that stay in the cache
        piece = slots[start : start + 2**18]
        np.minimum.at(first, piece, np.arange(start, start + len(piece), dtype=first.dtype))
    first_rows = np.sort(first[first < size])
    code_of = np.empty(n_slots, dtype=np.int32)
    code_of[slots[first_rows]] = np.arange(len(first_rows))
    return code_of.take(slots), column[first_rows]


def as_numbers(values: Any, what: str, place: Place) -> Array:
    """A float64 copy, with one entry or one row per value."""
    if not hasattr(values, "__len__"):
        values = list(values)
    if getattr(getattr(values, "dtype", None), "kind", "") in ("c", "M", "m"):
        raise TypeError(f"The {what} must be real numbers, not of type {values.dtype}.")
    try:
        return np.array(values, dtype=np.float64)
    except (TypeError, ValueError):
        shapes = set()
        for position, value in enumerate(values.to_numpy() if hasattr(values, "iloc") else values):
            try:
                shapes.add(np.array(value, dtype=np.float64).shape)
            except (TypeError, ValueError):
                problem = f"must be numbers, not {show(value)}"
                raise ValueError(f"{place(position)}: the {what} {problem}.") from None
            if len(shapes) > 1:
                problem = f"differ in length from the ones before: {show(value)}"
                raise ValueError(f"{place(position)}: the {what} {problem}.") from None
        raise
