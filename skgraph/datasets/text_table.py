"""A text file as columns of ids, numbers and times, with errors that name the line.

Arrow parses every cell as text, so that 007 stays 007, and a column gets its type when it is used.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import compute
from pyarrow import csv as arrow_csv

from skgraph.datasets.numbers import read_numbers
from skgraph.datasets.text_file import (
    WHITESPACE,
    Line,
    TextFile,
    cells_of,
    is_value,
)
from skgraph.graph.convert.edge_columns import NUMBER
from skgraph.graph.convert.edge_table import HEAD, EdgeTable, Ids
from skgraph.graph.convert.times import Times, as_times
from skgraph.graph.storage.threads import side_by_side
from skgraph.graph.storage.values import Array, Place, first_true

_INVISIBLE = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")
# Patterns of the two ids of every row, which would make one node into two.
_MISREAD_IDS = [
    (r"\d+ \d+\.0|\d+\.0 \d+", "one column has decimals, and the other none. Save both alike"),
    (r"[(\[{][^)\]}]*[)\]}],?|\S+: \S+", "they hold brackets or a colon of the file's own syntax"),
]
_BAD_CELLS = [
    (r"^\de\+\d\d$", "{0} is an id in scientific notation, as R writes 100000. Write it in full"),
    (r"^#(N/A|REF!|VALUE!|NAME\?|DIV/0!)$", "{0} is a spreadsheet's error"),
    ("\n", "{0!r} runs over the end of the line, as after an open quote"),
    ("^$", "the {1} is missing"),
]
# Empty rows and comments begin with one of the characters before this one, and few ids do.
_FIRST_PLAIN = "&"


class TextTable(TextFile, EdgeTable):
    """`parse` reads the rows, once the header is known."""

    can_be_transposed = False
    _edges = None
    ids_are_text = False  # even if they look like integers
    _line_numbers: list[int] | None = None

    def place(self, row: int) -> str:
        numbers = self._line_numbers or (number for number, _ in self.numbered_texts())
        return f"{self.name}, line {next(islice(numbers, row, None), self.first_line)}"

    def parse(self, rows_of: Callable[[Line], list[list[str]]] | None = None) -> None:
        """Parse the body. `rows_of` splits the lines of a format in which a line is not one row."""
        body = memoryview(self.data)[self.start_of(self.first_line) :]
        is_spaced = self.separator == WHITESPACE and b'"' not in self.data
        if rows_of or not (
            self._parses_cleanly(body) or (is_spaced and self._parses_cleanly(_single_spaces(body)))
        ):
            self._parse(self._mended(rows_of))

    def _parse(self, body: Any) -> None:
        names = list(map(str, range(self.width)))
        self._columns = arrow_csv.read_csv(
            pa.BufferReader(body or b"\n"),
            arrow_csv.ReadOptions(column_names=names),
            arrow_csv.ParseOptions(delimiter=self.separator, newlines_in_values=b'"' in self.data),
            arrow_csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        ).columns
        self.n_rows = len(self._columns[0])

    def _parses_cleanly(self, body: Any) -> bool:
        """False if some line may not be a plain row, so that each needs a look."""
        try:
            self._parse(body)
        except pa.ArrowInvalid:
            return False
        is_spaced = self.separator == WHITESPACE
        lengths = map(compute.binary_length, self._columns[: None if is_spaced else 1])
        doubts = [compute.equal(length, 0) for length in lengths]
        start = self.start_of(self.first_line)
        if any(self.data.find(sign, start) >= 0 for sign in (b"#%" if is_spaced else b"#% ")):
            doubts.append(compute.less(self._columns[0], _FIRST_PLAIN))
        if b'"' in self.data or (is_spaced and b"\t" in self.data):
            if self.data.count(b'"', start) % 2:
                return False
            stray = '^ +"|\t' if is_spaced else '^ +"'  # Arrow sees no quote after a space
            doubts += [compute.match_substring_regex(cells, stray) for cells in self._columns]
        return not any(map(_any, doubts))

    def _mended(self, rows_of: Callable[[Line], list[list[str]]] | None) -> bytes:
        """The rows with just `width` cells each, less comments and empty rows."""
        separator, out, numbers = self.separator, io.StringIO(), []
        writer = csv.writer(out, delimiter=separator, lineterminator="\n")
        cell = rf'[^"\t{re.escape(separator)}]+'
        plain = re.compile(rf"(?![\0-%]){cell}(?:{re.escape(separator)}{cell}){{{self.width - 1}}}")
        for number, text in self.numbered_texts():
            if not rows_of and plain.fullmatch(text):
                out.write(text + "\n")
                numbers.append(number)
            elif not self.is_skipped(line := self.line(number, text)):
                rows = rows_of(line) if rows_of else [self._padded(line)]
                writer.writerows(rows)
                numbers += [number] * len(rows)
        self._line_numbers = numbers
        return out.getvalue().encode()

    def _padded(self, line: Line) -> list[str]:
        cells = line.cells
        if cells_of(f"{line.text}{self.separator}.", self.separator)[-1] != ".":
            self.refuse(line, "has an open quote")
        if self.separator == "\t" and len(cells) == 1 and all(map(is_value, cells[0].split())):
            cells = cells[0].split()  # numbers that were typed in by hand, with spaces
        if len(cells) > self.width or (len(cells) < self.width and self.separator == WHITESPACE):
            advice = "Mend it, quote values that hold the separator, or pass separator="
            self.refuse(line, f"has {len(cells)} values, for {self.width} columns. {advice}")
        return cells + [""] * (self.width - len(cells))

    def head(self, position: int) -> list[str]:
        return [cell.strip() for cell in self._columns[position][:HEAD].to_pylist()]

    def distinct(self, position: int) -> list[str]:
        return list({cell.strip() for cell in self._columns[position].unique().to_pylist()})

    def ids(self, *columns: Any) -> Ids:
        ids = self._categories(columns, "node id", self.ids_are_text)
        rows = [" ".join(pair) for pair in zip(*map(self.head, columns))]
        for pattern, problem in _MISREAD_IDS if ids.names is not None and len(rows) > 2 else ():
            if all(re.fullmatch(pattern, row) for row in rows):
                raise ValueError(
                    f"{self.place(0)} has the ids {rows[0].replace(' ', ' and ')}: {problem}."
                )
        return ids

    def labels(self, column: Any, what: str = "label") -> Array:
        (values,), names = self._categories([column], what)
        return values if names is None else names[values]

    def numbers(self, column: Any, what: str) -> Array:
        decimal, separator = self.dialect.decimal, self.separator
        if decimal == "." or not (decimal or separator == ";"):
            with suppress(pa.ArrowInvalid):
                cells, middle = self._columns[column], self.n_rows // 2
                halves = cells[:middle], cells[middle:]
                numbers = np.concatenate(side_by_side(_floats, halves, self.n_rows))
                if np.isfinite(numbers).all():
                    return numbers
        codes, texts, place = self.texts(column, what)
        return read_numbers(texts.to_pylist(), decimal, separator, what, place)[codes]

    def times(self, column: Any) -> Times:
        date_format = self.dialect.date_format
        if not date_format and all(
            re.fullmatch(NUMBER, cell) and cell.count(".") < 2 for cell in self.head(column)
        ):
            whole = _integers(self._columns[column])
            return Times(self.numbers(column, "time") if whole is None else whole)
        codes, texts, place = self.texts(column, "time")
        dates, zoned = as_times(texts.to_pylist(), place, date_format)
        return Times(dates[codes], zoned)

    def texts(self, column: int, what: str | None) -> tuple[Array, Any, Place]:
        """Codes, the texts that they stand for, and the place of each text.

        With `what`, an empty cell is an error.
        """
        encoded = self._columns[column].dictionary_encode().combine_chunks()
        codes, texts = encoded.indices.to_numpy(), _cleaned(encoded.dictionary)

        def place(code: int) -> str:
            return self.place(first_true(codes == code))

        for pattern, problem in _BAD_CELLS[what != "node id" : None if what else -1]:
            code = compute.index(compute.match_substring_regex(texts, pattern), True).as_py()
            if code >= 0:
                raise ValueError(
                    f"{place(code)}: {problem.format(texts[code].as_py()[:40], what)}."
                )
        return codes, texts, place

    def _categories(self, columns: Sequence[int], what: str, as_text: bool = False) -> Ids:
        """Read the values as integers if all are plain integers, and otherwise all as text."""
        if not as_text:
            cells = [self._columns[at] for at in columns]
            integers: list[Any] = side_by_side(_integers, cells, self.n_rows)
            if all(column is not None for column in integers):
                return Ids(integers)
        codes, texts, _ = zip(*side_by_side(lambda at: self.texts(at, what), columns, self.n_rows))
        merged = pa.concat_arrays(texts).dictionary_encode()
        # They may still be integers that had spaces round them.
        names = None if as_text else _integers(pa.chunked_array([merged.dictionary]))
        names = merged.dictionary.to_numpy(False) if names is None else names
        recodes = np.split(merged.indices.to_numpy(), np.cumsum(list(map(len, texts))))
        return Ids([recode.take(part) for recode, part in zip(recodes, codes)], names)


def _integers(cells: Any) -> Array | None:
    """Convert cells to integers, unless one would print back differently, as 007 or 0x1F would."""
    try:
        cells[:HEAD].cast(pa.int64())  # Arrow would go through all cells before it gives up
        integers = cells.cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    # Any other spelling begins with a 0 or a sign, so few cells need a closer look.
    is_doubtful = [_first_bytes(chunk) <= ord("0") for chunk in cells.chunks if len(chunk)]
    doubtful = cells.filter(np.concatenate([np.zeros(0, bool), *is_doubtful]))
    is_odd = compute.invert(compute.match_substring_regex(doubtful, "^(0$|-[1-9])"))
    return None if _any(is_odd) else integers.to_numpy()


def _floats(cells: Any) -> Array:
    return cells.cast(pa.float64()).to_numpy()


def _first_bytes(texts: Any) -> Array:
    """Return the first byte of each text. Arrow's own comparison takes five times as long."""
    _, offsets, content = texts.buffers()
    starts = np.frombuffer(offsets, np.int32, len(texts), 4 * texts.offset)
    return np.frombuffer(content, np.uint8).take(starts)


def _cleaned(texts: Any) -> Any:
    """One spelling for what looks the same: composed accents, plain spaces, none at the ends."""
    if _any(compute.invert(compute.string_is_ascii(texts))):
        composed = (unicodedata.normalize("NFC", text) for text in texts.to_pylist())
        texts = pa.array([text.translate(_INVISIBLE) for text in composed])
    return compute.utf8_trim_whitespace(texts)


def _any(mask: Any) -> bool:
    return bool(compute.any(mask).as_py())


def _single_spaces(text: memoryview) -> bytes:
    body = bytes(text).replace(b"\t", b" ")
    while b"  " in body:
        body = body.replace(b"  ", b" ")
    return body.replace(b" \n", b"\n").replace(b"\n ", b"\n").lstrip(b" ")
