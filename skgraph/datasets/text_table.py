"""A text file as columns of ids, numbers and times, with errors that name the line."""

import csv
import fileinput
import io
import re
import warnings
import zlib
from collections.abc import Collection
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from skgraph.datasets.table_layout import (
    WHITESPACE,
    Layout,
    Line,
    cells_of,
    find_layout,
    find_separator,
    plain,
)
from skgraph.graph.values import Array, first_true

_SAMPLE = 200  # lines
_COMMENT = re.compile(rb'^ *"?[#%](?:[ \t#%"=*-].*)?,*;*$', re.M)
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")
_CELL_ERRORS = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}


class Format(NamedTuple):
    separator: str | None = None
    header: bool | None = None
    skip_rows: int = 0
    decimal: str | None = None
    date_format: str | None = None
    encoding: str = "utf-8-sig"


class TextTable:
    def __init__(
        self, path: Any, form: Format, names: Collection[str], ids: Collection[str] = ()
    ) -> None:
        """`names` are those that a header may have, and `ids` are known to be data."""
        self.path, self.form, self._usual_names, self._ids = (
            Path(path),
            form,
            set(map(plain, names)),
            ids,
        )
        self._data = self._read()
        self.layout = self._find_layout()
        self.names = self.layout.names
        self.width = max(map(len, [self.names or [], *self.layout.rows]))
        if self.layout.separator == "\t" and b" " in self._data:  # typed in by hand, among numbers
            spaced = re.compile(rb"\n[\d.]+(?: +[\d.]+){%d}$" % max(self.width - 1, 1), re.M)
            self._data = spaced.sub(lambda row: re.sub(b" +", b"\t", row[0]), self._data)

    def _read(self) -> bytes:
        try:
            with fileinput.hook_compressed(str(self.path), "rb") as file:
                data = file.read()
            if not data.isascii() or self.form.encoding != "utf-8-sig":
                data = data.decode(self.form.encoding).encode()
        except UnicodeError as error:
            raise ValueError(
                f"{self.path} is not {self.form.encoding} text ({error}). Save it as CSV in UTF-8, "
                'or pass its encoding, such as encoding="cp1252" or "utf-16".'
            ) from None
        except (EOFError, zlib.error) as error:
            raise ValueError(f"{self.path} is a damaged or truncated archive: {error}.") from None
        if b"\0" in data:
            raise ValueError(
                f'{self.path} holds zero bytes. If it is text, pass encoding="utf-16".'
            )
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        # What is skipped becomes empty lines, which keeps the line numbers.
        if self.form.skip_rows:
            data = b"\n" * self.form.skip_rows + b"".join(
                data.split(b"\n", self.form.skip_rows)[self.form.skip_rows :]
            )
        end = data.find(b"\n", max(data.rfind(b"#"), data.rfind(b"%"), 0)) % (len(data) + 1)
        head = _COMMENT.sub(b"", data[:end])
        return (data if len(head) == end else b"".join([head, memoryview(data)[end:]])).rstrip(
            b"\n\x1a"
        )

    def _find_layout(self) -> Layout:
        numbered = enumerate(io.BytesIO(self._data), start=1)
        filled = (
            Line(n, text.decode().rstrip("\n")) for n, text in numbered if text.strip(b' \t\n,;|"')
        )
        lines = list(islice(filled, _SAMPLE))
        if not lines:
            raise ValueError(f"{self.path} has no data, only empty lines and comments.")
        separator = self.form.separator or find_separator(lines)
        try:
            lines = self._without_tight_comments(lines, separator)
            is_name = lambda cell: plain(cell) in self._usual_names  # noqa: E731
            return find_layout(
                lines, separator, self.form.header, is_name, self._recurs, self._line
            )
        except csv.Error as error:
            raise ValueError(f"{self.path} is not a table: {error}.") from None

    def _without_tight_comments(self, lines: list[Line], separator: str) -> list[Line]:
        """A leading "#word" may open a comment or a header, or be a hashtag."""
        if any(line.text[0] in "#%" for line in lines[len(lines) // 2 + 1 :]):
            return lines
        width = len(cells_of(lines[-1].text, separator))
        while (
            len(lines) > 1
            and lines[0].text[0] in "#%"
            and len(cells_of(lines[0].text, separator)) != width
        ):
            lines = lines[1:]
        return lines

    def _after_line(self, number: int) -> io.BytesIO:
        file = io.BytesIO(self._data)
        for _ in range(number):
            file.readline()
        return file

    def _recurs(self, cell: str, line: int) -> bool:
        if not cell or cell in self._ids:
            return bool(cell)
        start = self._data.find(cell.encode(), self._after_line(line).tell())
        whole = rb'[\n\t,;| "]' + re.escape(cell.encode()) + rb'(?:[\n\t,;| "]|$)'
        return start > 0 and bool(re.compile(whole).search(self._data, start - 1))

    def _line(self, number: int) -> str:
        return f"{self.path}, line {number}"

    def place(self, row: int) -> str:
        return self._line(
            self.layout.first_line + row if self._numbers is not None else self._text.index[row]
        )

    def _parse(self, **options: Any) -> Any:
        import pandas as pd  # slow to import

        if not self.layout.rows:
            return pd.DataFrame(columns=range(self.width + 1), dtype=object)
        file = self._after_line(self.layout.first_line - 1)
        separator = r"\s+" if self.layout.separator == WHITESPACE else self.layout.separator
        fixed = {
            "header": None,
            "na_filter": False,
            "skip_blank_lines": False,
            "skipinitialspace": True,
        }
        return pd.read_csv(file, sep=separator, **fixed, **options)

    @cached_property
    def _numbers(self) -> Any:
        """The fast way, for a table of nothing but numbers whose integers are spelled plainly."""
        rows = self.layout.rows
        if (
            not rows
            or any(len(row) != self.width for row in rows)
            or _has_padded_integers(self._data)
        ):
            return None
        kinds = [all(_INTEGER.fullmatch(row[i]) for row in rows) for i in range(self.width)]
        try:
            with warnings.catch_warnings(action="ignore"):  # of mixed types, which are refused next
                frame = self._parse(
                    dtype={i: float for i, whole in enumerate(kinds) if not whole},
                    float_precision="round_trip" if not all(kinds) else None,
                )
        except ValueError:
            return None
        is_numeric = frame.shape[1] == self.width and all(
            t in (np.int64, np.float64) for t in frame.dtypes
        )
        return frame if is_numeric else None

    @cached_property
    def _text(self) -> Any:
        """Without empty rows, and indexed by line. A spare column catches long rows."""
        first, separator = self.layout.first_line, self.layout.separator.encode()
        widest = max(
            (t.count(separator) for t in islice(self._after_line(first - 1), _SAMPLE)), default=0
        )
        try:
            frame = self._parse(names=range(max(self.width, widest) + 1), dtype=object)
        except ValueError as error:
            cause = re.sub(
                r"(line|row) (\d+)",
                lambda m: f"line {int(m[2]) + first - (m[1] == 'line')}",
                str(error),
            )
            raise ValueError(
                f"{self.path} has a row that is too long, or an open quote: {cause.strip()}"
            ) from None
        frame.index += first
        blank = frame[np.array([not cell.strip() for cell in frame[0].to_numpy()], bool)]
        empty = [line for line, *cells in blank.itertuples() if not "".join(cells).strip()]
        frame, limit = (
            frame.drop(index=empty) if empty else frame,
            len(self.names or range(self.width)),
        )
        if (extra := (frame.iloc[:, limit:].to_numpy() != "").any(axis=1)).any():
            raise ValueError(
                f"{self._line(frame.index[first_true(extra)])} has more than the {limit} columns "
                "of the table. Quote values that hold the separator."
            )
        return frame

    def distinct(self, column: int) -> tuple[Array, Array]:
        """Codes, and the distinct texts without spaces round them."""
        codes, values = self._text[column].factorize()
        stripped = np.array([value.strip() for value in values.tolist()], dtype=object)
        for code, value in enumerate(stripped):
            if "\n" in value or value in _CELL_ERRORS:
                problem = "an open quote" if "\n" in value else f"a spreadsheet's error, {value}"
                raise ValueError(f"{self.place(first_true(codes == code))} has {problem}.")
        return codes, stripped

    def _required(self, column: int, what: str) -> tuple[Array, Array]:
        codes, values = self.distinct(column)
        if (empty := values == "").any():
            raise ValueError(f"{self.place(first_true(empty[codes]))}: the {what} is missing.")
        return codes, values

    def is_constant(self, column: int) -> bool:
        if self._numbers is not None:
            return bool(self._numbers[column].min() == self._numbers[column].max())
        return len(set(self.distinct(column)[1])) < 2

    def texts(self, column: int, what: str) -> Array:
        codes, values = self._required(column, what)
        return values[codes]

    def integers(self, column: int, what: str) -> Array | None:
        """None unless every cell is an integer that prints back as it is written."""
        if self._numbers is not None and self._numbers[column].dtype == np.int64:
            return self._numbers[column].to_numpy()
        codes, values = self._required(column, what)
        return values.astype(np.int64)[codes] if all(map(_INTEGER.fullmatch, values)) else None

    def numbers(self, column: int, what: str) -> Array:
        if self._numbers is not None and self.form.decimal != ",":
            return self._numbers[column].to_numpy(np.float64)
        codes, values = self._required(column, what)
        decimal, numbers = (
            self.form.decimal or self._decimal_sign(codes, values),
            np.empty(len(values)),
        )
        thousands = "." if decimal == "," else ","
        grouped = re.compile(rf"[-+]?[1-9]\d?\d?(\{thousands}\d{{3}})+(\{decimal}\d*)?")
        for code, value in enumerate(values):
            bare = value.replace(thousands, "") if grouped.fullmatch(value) else value
            try:
                numbers[code] = float(
                    "?" if thousands in bare or "_" in bare else bare.replace(",", ".")
                )
            except ValueError:
                numbers[code] = np.nan
            if not np.isfinite(numbers[code]):
                place = self.place(first_true(codes == code))
                raise ValueError(f"{place}: the {what} {value!r} is not a number.")
        return numbers[codes]

    def _decimal_sign(self, codes: Array, values: Array) -> str:
        unclear = re.compile(r"[-+]?[1-9]\d?\d?[.,]\d{3}")
        signed = [
            (code, value) for code, value in enumerate(values) if "," in value or "." in value
        ]
        for _, value in signed:
            if not unclear.fullmatch(value):
                last = max(".,", key=value.rfind)
                return last if value.count(last) == 1 else ".,".replace(last, "")
        for code, value in signed:
            if "," in value or self.layout.separator == ";":
                raise ValueError(
                    f"{self.place(first_true(codes == code))}: in {value!r}, the sign could mark "
                    'decimals or thousands. Pass decimal="," or decimal=".".'
                )
        return "."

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
        codes, values = self._required(column, "time")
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
