"""A text file without its comments, and the layout of the table in it."""

import csv
import fileinput
import gzip
import io
import re
import zlib
from collections.abc import Collection
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from skgraph.datasets.table_layout import (
    Layout,
    Line,
    cells_of,
    find_layout,
    find_separator,
    plain,
)

SAMPLE = 200  # lines
_COMMENT = re.compile(rb'^ *(?:"[#%] .*|[#%][#%=*-]*(?: .*|[,;\t]*))$', re.M)


class Format(NamedTuple):
    separator: str | None = None
    header: bool | None = None
    skip_rows: int = 0
    decimal: str | None = None
    date_format: str | None = None
    encoding: str = "utf-8-sig"


class TextFile:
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
        original = self._read()
        self._data = self._without_comments(original)
        self.layout = self._find_layout()
        self.names = self.layout.names
        self.width = max(map(len, [self.names or [], *self.layout.rows]))
        if self.layout.separator == "\t" and b" " in self._data:  # typed in by hand, among numbers
            spaced = re.compile(rb"\n[\d.]+(?: +[\d.]+){%d}$" % max(self.width - 1, 1), re.M)
            self._data = spaced.sub(lambda row: re.sub(b" +", b"\t", row[0]), self._data)
        body = memoryview(self._data)[self._after_line(self.layout.first_line - 1).tell() :]
        is_plain_file = (
            self.path.suffix.lower() in (".csv", ".tsv", ".txt") and form.encoding == "utf-8-sig"
        )
        self._is_as_on_disk = is_plain_file and b"\r" not in original and original.endswith(body)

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
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise ValueError(f"{self.path} is a damaged or truncated archive: {error}.") from None
        if data.startswith(b"%%MatrixMarket") and not self.form.skip_rows:
            raise ValueError(
                f"{self.path} is a MatrixMarket file, whose line of sizes is no edge. Read it with "
                "as_graph(scipy.io.mmread(path))."
            )
        if b"\0" in data:
            raise ValueError(
                f'{self.path} holds zero bytes. If it is text, pass encoding="utf-16".'
            )
        return data

    def _without_comments(self, data: bytes) -> bytes:
        """What is skipped becomes empty lines, which keeps the line numbers."""
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if n_skipped := self.form.skip_rows:
            data = b"\n" * min(n_skipped, len(data)) + b"".join(
                data.split(b"\n", n_skipped)[n_skipped:]
            )
        end = data.find(b"\n", max(data.rfind(b"#"), data.rfind(b"%"), 0)) % (len(data) + 1)
        head = _COMMENT.sub(b"", data[:end])
        return data if len(head) == end else b"".join([head, memoryview(data)[end:]])

    def _find_layout(self) -> Layout:
        numbered = enumerate(io.BytesIO(self._data), start=1)
        filled = (
            Line(n, text.decode().rstrip("\n")) for n, text in numbered if text.strip(b' \t\n,;|"')
        )
        lines = list(islice(filled, SAMPLE))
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
