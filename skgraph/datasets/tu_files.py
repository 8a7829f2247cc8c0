"""The text files of one TU data set, in a zip or a folder, as tables of numbers."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

import numpy as np

from skgraph.graph.storage.values import Array

_ADJACENCY = "_a.txt"
_SEPARATORS = str.maketrans(',;\t"', "    ")
_DECIMAL_COMMA = re.compile(r'^(?=.*\d,\d).*[;\t]|"-?\d+,\d+"')
# Leading comments, and lines that neither begin with a number nor have one as a cell.
_HEADING = re.compile(
    r"\A(?:(?:# .*|(?!.*(?:^|[,;\t])[ \"]*[-+.]?(?:\d|nan\b|inf\b)).*)\n)*", re.M | re.I
)
_EMPTY_CELL = re.compile(r"(^|[,;]) *[,;].*\d")
OPTIONAL_PARTS = [
    f"{owner}_{data}" for owner in ("graph", "node", "edge") for data in ("labels", "attributes")
]


def skip_advice(part: str) -> str:
    return f" To read the set without this file, pass skip=[{part!r}]." * (part in OPTIONAL_PARTS)


class TUFiles:
    """Finds ``NAME_part.txt`` at any depth and in any letter case."""

    def __init__(self, path: Path, skipped: Collection[str] = ()) -> None:
        self.path, self._skipped = path, skipped
        # macOS puts a ._NAME twin beside each file of a zip.
        members = {m: read for m, read in _members(path).items() if not m.name.startswith("._")}
        found = sorted(member for member in members if member.name.lower().endswith(_ADJACENCY))
        if not found:
            raise ValueError(f"{path} holds no TU data set: there is no file NAME_A.txt in it.")
        if len(found) > 1:
            raise ValueError(
                f"{path} holds several TU data sets ({', '.join(map(str, found))}). Give each a "
                "folder of its own, and pass that."
            )
        self.name = found[0].name[: -len(_ADJACENCY)]
        self._readers = {
            m.name.lower(): r for m, r in members.items() if m.parent == found[0].parent
        }

    def file_name(self, part: str) -> str:
        return f"{self.name}_{part}.txt"

    def has(self, part: str) -> bool:
        return part not in self._skipped and self.file_name(part).lower() in self._readers

    def description(self) -> str:
        read = self._readers.get("readme.txt")
        return read().decode("utf-8-sig", "replace") if read else ""

    def table(self, part: str) -> Array:
        """One row a line that is not empty; int64 if all numbers are whole, else float64."""
        text = self._text(part)
        if not text.strip():
            return np.empty((0, 1), dtype=np.int64)
        if any(sign in text for sign in (";", "\t", '"', ",,", ", ,", "\n,")):
            self._refuse_ambiguous_cells(part)
        # Before 2.3, numpy would read 2.5 as the integer 2.
        is_whole = not any(sign in text for sign in ".eEnN")
        for dtype in (np.int64, np.float64) if is_whole else (np.float64,):
            try:
                table = np.loadtxt(io.StringIO(text.translate(_SEPARATORS)), dtype, None, ndmin=2)
            except ValueError:
                continue
            if np.all(np.abs(table) < 2**53) and np.array_equal(table, np.rint(table)):
                return table.astype(np.int64, copy=False)
            return table
        raise ValueError(f"{self._first_bad_line(part)}{skip_advice(part)}")

    def place(self, part: str, row: int) -> str:
        """The file and line of a row of `table`."""
        number, _ = next(islice(self._lines(part), row, None))
        return f"{self.file_name(part)}, line {number}"

    def _text(self, part: str) -> str:
        name = self.file_name(part)
        if not self.has(part):
            raise ValueError(f"{self.path} lacks the file {name}.")
        try:
            data = io.BytesIO(self._readers[name.lower()]())
            text = io.TextIOWrapper(data, encoding="utf-8-sig").read()
        except UnicodeDecodeError as error:
            raise ValueError(f"{name} is not UTF-8 text ({error}). Save it as UTF-8.") from None
        # Titles and headers become empty lines, which keeps the line numbers.
        return _HEADING.sub(lambda found: "\n" * found[0].count("\n"), text, count=1)

    def _lines(self, part: str) -> Iterator[tuple[int, list[str]]]:
        for number, line in enumerate(self._text(part).split("\n"), start=1):
            if cells := line.translate(_SEPARATORS).split():
                yield number, cells

    def _refuse_ambiguous_cells(self, part: str) -> None:
        """Reading all separators alike would shift the columns of these lines."""
        for number, line in enumerate(self._text(part).split("\n"), start=1):
            if _DECIMAL_COMMA.search(line):
                problem = "seems to have decimal commas. Write decimals with a point"
            elif _EMPTY_CELL.search(line):
                problem = "has an empty cell"
            else:
                continue
            raise ValueError(
                f"{self.file_name(part)}, line {number}: {line!r} {problem}.{skip_advice(part)}"
            )

    def _first_bad_line(self, part: str) -> str:
        name, width = self.file_name(part), None
        for number, cells in self._lines(part):
            for cell in cells:
                try:
                    float(cell)
                except ValueError:
                    return (
                        f"{name}, line {number}: {cell!r} is not a number. TU files hold only "
                        "numbers, below any title or header."
                    )
            width = width or len(cells)
            if len(cells) != width:
                return (
                    f"{name}, line {number} has {len(cells)} values, but the lines before it have "
                    f"{width}."
                )
        return f"{name} is not a table of plain numbers."


def _members(path: Path) -> dict[PurePosixPath, Callable[[], bytes]]:
    if path.is_dir():
        return {
            PurePosixPath(file.relative_to(path).as_posix()): file.read_bytes
            for file in path.rglob("*")
            if file.is_file()
        }
    if not path.exists():
        raise FileNotFoundError(f"{path} does not exist. To download a data set, use fetch_tu.")
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except zipfile.BadZipFile:
        raise DamagedZipError(
            f"{path} is truncated or is not a zip file. Pass a whole zip, or the data set's folder."
        ) from None
    return {PurePosixPath(name.replace("\\", "/")): partial(_unzip, path, name) for name in names}


def _unzip(path: Path, name: str) -> bytes:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.read(name)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise DamagedZipError(f"{path} is a damaged zip file: {name}: {error}.") from None


class DamagedZipError(ValueError):
    """The archive itself, as opposed to the data in it, is at fault."""
