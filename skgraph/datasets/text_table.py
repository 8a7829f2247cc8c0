"""A text file as columns of ids, numbers and times, with errors that name the line."""

import re
import warnings
from itertools import islice
from typing import Any

import numpy as np

from skgraph.datasets.numbers import read_numbers
from skgraph.datasets.table_layout import NUMBER, WHITESPACE
from skgraph.datasets.text_file import SAMPLE, TextFile
from skgraph.graph.lazy import computed_once
from skgraph.graph.values import Array, first_true

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_CELL_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}


class TextTable(TextFile):
    def place(self, row: int) -> str:
        return self._line(self._text.index[min(row, len(self._text) - 1)])

    def _parse(self, file: Any, **options: Any) -> Any:
        import pandas as pd  # slow to import

        if not self.layout.rows:
            return pd.DataFrame(columns=range(self.width + 1), dtype=object)
        separator = r"\s+" if self.layout.separator == WHITESPACE else self.layout.separator
        return pd.read_csv(file, sep=separator, header=None, na_filter=False, **options)

    @computed_once
    def _typed(self) -> dict[int, Any]:
        """The fast way: the columns that pandas reads as all numbers or all text, by itself.

        It is taken only for a tidy table. Any other is read as text, where faults have a line.
        """
        from pandas.api.types import is_string_dtype

        rows, body = self.layout.rows, self._after_line(self.layout.first_line - 1)
        if not rows or any(len(row) != self.width or not all(row) for row in rows):
            return {}
        if self.names and len(self.names) < self.width:
            return {}
        head = self._data[: body.tell()]
        # pandas reads a file on disk with several threads.
        is_on_disk = self._is_as_on_disk and b'"' not in head
        options: dict[str, Any] = {"skiprows": self.layout.first_line - 1} if is_on_disk else {}
        options["skipinitialspace"] = b'"' in self._data
        if not all(
            _INTEGER.fullmatch(cell) or not NUMBER.fullmatch(cell) for cell in rows[0] + rows[-1]
        ):
            options["float_precision"] = "round_trip"
        try:
            with warnings.catch_warnings(action="ignore"):  # of mixed types, which are left out
                frame = self._parse(self.path.resolve() if is_on_disk else body, **options)
        except ValueError:
            return {}
        if frame.shape[1] != self.width or (
            is_string_dtype(frame[0]) and frame[0].str.strip().eq("").any()
        ):
            return {}
        is_plain = np.int64 in list(frame.dtypes) and not _has_padded_integers(self._data)
        return {
            position: column
            for position, column in frame.items()
            if is_string_dtype(column)
            or column.dtype == np.float64
            or (column.dtype == np.int64 and is_plain)
        }

    def _typed_as(self, column: int, kinds: str) -> Any:
        found = self._typed.get(column)
        return found if found is not None and found.dtype.kind in kinds else None

    @computed_once
    def _text(self) -> Any:
        """Without empty rows, and indexed by line. A spare column catches long rows."""
        first, separator = self.layout.first_line, self.layout.separator.encode()
        sample = islice(self._after_line(first - 1), SAMPLE)
        widest = max((max(t.count(separator), len(t.split())) for t in sample), default=0)
        try:
            options = {"dtype": object, "skip_blank_lines": False, "skipinitialspace": True}
            frame = self._parse(
                self._after_line(first - 1), names=range(max(self.width, widest) + 1), **options
            )
        except ValueError as error:
            cause = re.sub(
                r"(line|row) (\d+)",
                lambda m: f"line {int(m[2]) + first - (m[1] == 'line')}",
                str(error),
            )
            raise ValueError(
                f"{self.path} has a row that is too long, or an open quote: {cause.strip()}"
            ) from None
        if frame.index.dtype != np.int64:  # pandas took surplus cells for an index
            raise ValueError(f"{self._line(first)} has an open quote.")
        frame.index += first
        blank = frame[np.array([not cell.strip() for cell in frame[0].to_numpy()], bool)]
        empty = [line for line, *cells in blank.itertuples() if not "".join(cells).strip()]
        frame = frame.drop(index=empty) if empty else frame
        limit = len(self.names) if self.names else self.width
        if (extra := (frame.iloc[:, limit:].to_numpy() != "").any(axis=1)).any():
            raise ValueError(
                f"{self._line(frame.index[first_true(extra)])} has more than the {limit} columns "
                "of the table. Quote values that hold the separator."
            )
        return frame

    def cells(self, column: int) -> Any:
        typed = self._typed_as(column, "O")
        return self._text[column] if typed is None else typed

    def distinct(self, cells: Any) -> tuple[Array, Any]:
        """Codes, and a pandas index of the distinct texts without spaces round them."""
        codes, values = cells.factorize()
        stripped = values.str.strip()
        if (bad := stripped.str.contains("\n", regex=False) | stripped.isin(_CELL_ERRORS)).any():
            code, value = first_true(bad), stripped[bad][0]
            problem = "an open quote" if "\n" in value else f"a spreadsheet's error, {value}"
            raise ValueError(f"{self.place(first_true(codes == code))} has {problem}.")
        return codes, stripped

    def required(self, cells: Any, what: str) -> tuple[Array, Any]:
        codes, values = self.distinct(cells)
        if (empty := values == "").any():
            raise ValueError(f"{self.place(first_true(empty[codes]))}: the {what} is missing.")
        return codes, values

    def is_constant(self, column: int) -> bool:
        if (numbers := self._typed_as(column, "if")) is not None:
            return bool(numbers.min() == numbers.max())
        return len(set(self.distinct(self.cells(column))[1])) < 2

    def integers(self, column: int, what: str) -> Array | None:
        """None unless every cell is an integer that prints back as it is written."""
        if (numbers := self._typed_as(column, "i")) is not None:
            return numbers.to_numpy()
        if not all(
            _INTEGER.fullmatch(c) for row in self.layout.rows for c in row[column : column + 1] if c
        ):
            return None
        codes, values = self.required(self.cells(column), what)
        texts = values.to_numpy(object)
        return texts.astype(np.int64)[codes] if all(map(_INTEGER.fullmatch, texts)) else None

    def numbers(self, column: int, what: str) -> Array:
        typed = self._typed_as(column, "if")
        has_clear_points = self.form.decimal == "." or not (
            self.form.decimal or self.layout.separator == ";"
        )
        if typed is not None and has_clear_points and np.isfinite(typed).all():
            return typed.to_numpy(np.float64)
        codes, values = self.required(self.cells(column), what)
        return read_numbers(
            values.to_numpy(object),
            self.form.decimal,
            self.layout.separator,
            what,
            lambda code: self.place(first_true(codes == code)),
        )[codes]

    def times(self, column: int) -> Array:
        """Numbers, or dates in UTC."""
        import pandas as pd

        if self.form.date_format is None:
            if (whole := self.integers(column, "time")) is not None:
                return whole
            if not re.search(
                r"\d[-/:]\d|\.\d+\.|[a-df-z]",
                "".join(self.layout.rows[0][column : column + 1]),
                re.I,
            ):
                return self.numbers(column, "time")
        codes, values = self.required(self.cells(column), "time")
        dates = pd.to_datetime(
            values, format=self.form.date_format or "ISO8601", utc=True, errors="coerce"
        )
        if (bad := dates.isna()).any():
            raise ValueError(
                f"{self.place(first_true(bad[codes]))}: the time {values[bad][0]!r} is not a date "
                f"of the form {self.form.date_format or '2024-12-31'}. Pass its form, such as "
                'date_format="%d/%m/%Y".'
            )
        return dates.tz_localize(None).to_numpy()[codes]


def _has_padded_integers(data: bytes) -> bool:
    """Such as 007, +7 or -0, which would not print back as they were."""
    if b"+" in data or (b"-" in data and re.search(rb"(?<![eE])-0(?!\.)", data)):
        return True
    codes = np.frombuffer(data, np.uint8)
    for start in range(0, len(codes), 2**18):
        part = codes[start : start + 2**18 + 2]
        if np.any((part[:-2] < ord("-")) & (part[1:-1] == ord("0")) & (part[2:] - ord("0") < 10)):
            return True
    return bool(re.match(rb"0\d", data)) or any(
        sign in data and bool(re.search(re.escape(sign) + rb"0\d", data)) for sign in (b";", b"|")
    )
