"""Edge times: numbers, or dates in UTC."""

from datetime import date
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from skgraph.graph.storage.values import (
    Array,
    Place,
    as_column,
    as_numbers,
    factorize,
    first_true,
    missing_mask,
    show,
)

_ENDS_IN_ZONE = r"(?:[T ]\d[\d:.,]* ?(?:Z|[-+]\d\d(?::?\d\d)?)| UTC)$"


class Times(NamedTuple):
    values: Array
    zoned: bool | None = None  # whether dates came with a time zone


def as_times(values: Any, place: Place, date_format: str | None = None) -> Times:
    """Text is read as ISO dates, or in `date_format`."""
    dtype = getattr(values, "dtype", getattr(values, "type", None))
    zoned = bool(getattr(dtype, "tz", None) or getattr(dtype, "time_zone", None))
    if zoned and hasattr(values, "iloc"):  # numpy would hold them as objects
        values = values.dt.tz_convert(None)
    has_dates = hasattr(values, "__array__") and np.asarray(values[:0]).dtype.kind == "M"
    column = np.asarray(values).ravel() if has_dates else as_column(values)
    if (missing := missing_mask(column)).any():
        raise ValueError(f"{place(first_true(missing))}: the time is missing.")
    if column.dtype != object:
        return Times(column.copy(), zoned if column.dtype.kind == "M" else None)
    if not any(isinstance(time, str | date | np.datetime64) for time in column):
        return Times(as_numbers(column, "times", place))
    codes, distinct = factorize(column, "time", place)
    dates, zoned = _dates(distinct, lambda code: place(first_true(codes == code)), date_format)
    return Times(dates[codes], zoned)


def _dates(values: Array, place: Place, date_format: str | None) -> tuple[Array, bool]:
    dates = pd.to_datetime(values, format=date_format or "ISO8601", utc=True, errors="coerce")
    is_bad = dates.isna() | [isinstance(value, int | float) for value in values]
    if is_bad.any():
        raise ValueError(
            f"{place(first_true(is_bad))}: the time {show(values[first_true(is_bad)])} is text, "
            f"but not a date of the form {date_format or '2024-12-31'}. For a file, pass its form, "
            'such as date_format="%d/%m/%Y", and for a table, use pandas.to_datetime. To leave '
            "the times out, pass time=False."
        )
    zoned = pd.Series(list(map(str, values))).str.contains(_ENDS_IN_ZONE).any()
    return dates.tz_localize(None).to_numpy(), bool(zoned) or "%z" in (date_format or "").lower()
