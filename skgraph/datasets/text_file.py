"""Where the table starts in a text file: its separator, its header, and what stands above it.

Every line is a row, a header, empty, a comment, or a title. One that could be a row is never
dropped: where that is in doubt, the error quotes it.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice, pairwise, takewhile, zip_longest
from typing import NamedTuple, NoReturn

from skgraph.graph.convert.edge_columns import NO_VALUES, NUMBER, plain
from skgraph.graph.convert.edge_table import HEAD

WHITESPACE = " "
_VALUE = re.compile(NUMBER.pattern + r"|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*")  # or a date
_COMMENT = re.compile(r'\s*"?[#%]+[-=*]*( |$)')  # "#ai" may be an id, and "# ai" hardly is
_TITLE_LINES = 20


class Dialect(NamedTuple):
    """The reader's parameters. None is found from the file."""

    separator: str | None = None
    header: bool | None = None
    comments: bool | None = None
    decimal: str | None = None
    date_format: str | None = None


class Line(NamedTuple):
    number: int  # from 1
    text: str
    cells: list[str]


def is_value(cell: str) -> bool:
    return bool(_VALUE.fullmatch(cell))


def cells_of(text: str, separator: str) -> list[str]:
    """Split a line into cells, and drop the empty ones at its end."""
    text = text.replace("\t", " ").strip() if separator == WHITESPACE else text
    cells = list(
        map(str.strip, next(csv.reader([text], delimiter=separator, skipinitialspace=True)))
    )
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_separator(top: list[str], body: list[str]) -> str:
    """Choose the separator that splits the most lines of the body, and then the most evenly."""

    def width(text: str, sign: str) -> int:
        cells = next(csv.reader([text], delimiter=sign, skipinitialspace=True))
        # The wrong sign leaves the quotes of quoted values inside its cells.
        return 1 if "".join(cells).count('"') > text.count('""') and text[0] == '"' else len(cells)

    def rank(sign: str) -> tuple[int, int]:
        n_split = sum(width(text, sign) > 1 and len(cells_of(text, sign)) > 1 for text in body)
        widths = Counter(width(text, sign) for text in top + body)
        return n_split, max(count * (size > 1) for size, count in widths.items())

    words = list(map(str.split, body))
    has_decimal_commas = all(len(w) > 2 and all(is_value(x) for x in w if "," in x) for w in words)
    is_prose = all(text.count(",") == text.count(", ") for text in body)  # as in "Doe, J."
    best = max("\t;|" if has_decimal_commas else "\t;|," if is_prose else "\t;,|", key=rank)
    n_split, n_spaced = rank(best)[0], rank(WHITESPACE)[0]
    is_spaced = n_spaced > n_split if best == "\t" else 2 * n_spaced > len(body) > 2 * n_split
    return WHITESPACE if is_spaced else best


class TextFile:
    """Its separator and the look of its rows are found on creation, and its header on request."""

    def __init__(self, data: bytes, name: str, dialect: Dialect, other_data: bytes = b"") -> None:
        """The ids in `other_data` count as this file's own, when a header is told from a row."""
        self.data, self.name, self.dialect, self._other_data = data, name, dialect, other_data
        self.names: list[str] | None = None
        self.first_line, keeps_all = 1, dialect.comments is False
        texts = (text for _, text in self.numbered_texts() if text.strip(' \t,;|"'))
        bare = list(islice((text for text in texts if keeps_all or not _COMMENT.match(text)), HEAD))
        if not bare:
            raise ValueError(f"{name} has no data, only empty lines and comments.")
        # Titles and headers are on top, so the lines further down show what a row looks like.
        n_top = min(_TITLE_LINES, (len(bare) + 1) // 2, len(bare) - 1)
        self.separator = dialect.separator or find_separator(bare[:n_top], bare[n_top:])
        self.rows = [cells_of(text, self.separator) for text in bare[n_top:]]
        self.width = Counter(sorted(map(len, self.rows), reverse=True)).most_common(1)[0][0]
        columns = islice(zip_longest(*self.rows, fillvalue=""), self.width)
        self._is_numeric = [any(c) and all(map(is_value, filter(None, c))) for c in columns]

    def numbered_texts(self) -> Iterator[tuple[int, str]]:
        """Yield the number and text of each line that is not empty, from `first_line` on."""
        numbered = islice(enumerate(io.BytesIO(self.data), 1), self.first_line - 1, None)
        return ((number, text[:-1].decode()) for number, text in numbered if text.strip())

    def line(self, number: int, text: str) -> Line:
        return Line(number, text, cells_of(text, self.separator))

    def start_of(self, number: int) -> int:
        return sum(map(len, islice(io.BytesIO(self.data), number - 1)))

    def refuse(self, line: Line, problem: str) -> NoReturn:
        raise ValueError(f"{self.name}, line {line.number}: {line.text[:80]!r} {problem}.")

    def is_skipped(self, line: Line) -> bool:
        """Whether it is an empty row or a comment."""
        if not line.cells or line.cells[0][:1] not in ("#", "%") or self.dialect.comments is False:
            return not line.cells
        if self.dialect.comments is None and line.text.endswith("}") and "{" in line.text:
            return bool(_COMMENT.match(line.text))  # networkx's rows have any number of words
        if self.dialect.comments or not self._has_width(line):
            return True
        is_tight = not _COMMENT.match(line.text)
        if is_tight == self._fits(line):  # "#ai" among names, or "# 7" among numbers
            return not is_tight
        if is_tight or self.separator == WHITESPACE or self._n_known_ids(line):
            self.refuse(line, "could be a comment or a row. Pass comments=True or comments=False")
        return True

    def _has_width(self, line: Line) -> bool:
        if self.separator == WHITESPACE:
            return len(line.cells) == self.width
        return min(self.width, 2) <= len(line.cells) <= max(self.width, *map(len, self.rows))

    def _fits(self, line: Line) -> bool:
        """Whether it has numbers where the rows have them."""
        due = (cell for cell, is_numeric in zip(line.cells, self._is_numeric) if is_numeric)
        return all(cell in NO_VALUES or is_value(cell) for cell in due)

    def _n_known_ids(self, line: Line) -> int:
        """How many of its first two cells stand again below it."""
        texts = (re.escape(cell.encode()) for cell in line.cells[:2] if cell)
        wholes = (re.compile(rb'%b(?<![^\n\t,;| "]%b)[\n\t,;| "]' % (text, text)) for text in texts)
        start = self.start_of(line.number + 1)
        return sum(bool(w.search(self.data, start) or w.search(self._other_data)) for w in wholes)

    def find_header(self, name_sets: Collection[Collection[str]]) -> None:
        """Set `names` and `first_line`. All the names of any one set make a line a header."""

        def is_named(cells: list[str]) -> bool:
            has_names = any(set(names) <= set(map(plain, cells)) for names in name_sets)
            is_wide = self.separator != WHITESPACE or 0 <= self.width - len(cells) <= 1
            has_values = any(
                is_value(cell) for cell, is_due in zip(cells, self._is_numeric) if is_due
            )
            return has_names and is_wide and not has_values and self.dialect.header is not False

        lines = (self.line(*pair) for pair in self.numbered_texts())
        for line in takewhile(lambda line: line.text[0] in "#%", lines):
            text = line.text.lstrip("#% \t") or "#"
            for cells in cells_of(text, self.separator), text.split():
                if len(cells) == self.width and is_named(cells):
                    self.names, self.first_line = cells, line.number + 1
        lines = (self.line(*pair) for pair in self.numbered_texts())
        top = list(islice((line for line in lines if not self.is_skipped(line)), _TITLE_LINES))
        # Names such as node1 or u may be ids, so they do not make the lines above them a title.
        named = (i for i, line in enumerate(top) if len(line.cells) > 1 and is_named(line.cells))
        starts = [i for i in named if not re.fullmatch(r".*\d|\w", top[i].cells[0])]
        starts += [i for i, line in enumerate(top) if not self._is_title(line, top[i + 1 :])]
        if not starts:
            return
        for line, following in pairwise(top[: starts[0] + 1]):
            words = line._replace(cells=line.cells if len(line.cells) > 1 else line.text.split())
            # As many words as a row has are a title only if they stand apart, or above usual names.
            is_apart = following.number > line.number + 1
            is_over_names = is_named(following.cells) and (
                words != line or self.separator == WHITESPACE
            )
            is_row = len(words.cells) == self.width and self._fits(words)
            is_row &= any(self._is_numeric) or not (is_apart or is_over_names)
            if is_row or all(map(is_value, words.cells[:2])) or self._n_known_ids(line):
                problem = "does not fit the table below it. Mend it, or pass skip_rows="
                self.refuse(line, f"{problem}{line.number}")
        line, *below = top[starts[0] :]
        self.first_line, has_names = line.number, is_named(line.cells)
        if (has_names or not self.names) and self._is_header(line, has_names, below):
            # R's write.table has no name for its first column, which holds quoted row numbers.
            is_from_r = len(line.cells) == self.width - 1 and re.match(r'"\d+"', top[-1].text)
            self.names, self.first_line = [""] * bool(is_from_r) + line.cells, line.number + 1
        self.width = len(self.names) if self.names else self.width

    def _is_title(self, line: Line, below: list[Line]) -> bool:
        """A title is a single cell or, where spaces separate, a sentence that is set apart."""
        is_apart = bool(below) and below[0].number > line.number + 1
        is_prose = (is_apart or not self._fits(line)) and line.text[0] != '"'
        is_spaced = self.separator == WHITESPACE and len(line.cells) != self.width
        return len(line.cells) < min(self.width, 2) or (is_spaced and is_prose)

    def _is_header(self, line: Line, has_names: bool, below: list[Line]) -> bool:
        ends, is_above_numbers = line.cells[:2], not self._fits(line)
        if self.dialect.header is not None:
            return self.dialect.header
        if (has_names and is_above_numbers) or (not ends[0] and all(line.cells[1:])):
            return True  # the second is a dataframe, whose index has no name
        if any(map(is_value, ends)) and not has_names:
            return False
        n_known = self._n_known_ids(line)
        is_alike = _shapes([ends]) <= _shapes(self.rows) and bool(below)
        # A header such as user1, user2 cannot be told from an edge among ids such as user7.
        is_numbered = bool(re.fullmatch(r"(\D{3,})[01A] \1[12B]|V1 V2", " ".join(ends)))
        if has_names and max(map(len, ends)) > 1:
            if n_known < 2 - is_numbered and not (is_numbered and is_alike):
                return True
        elif is_above_numbers and not n_known:
            if all(map(self._fits, below[:1])):
                return True
        elif (n_known or is_alike or not below) and not is_numbered:
            return False
        self.refuse(line, "could be a header or data. Pass header=True or False, or skip_rows=")


def _shapes(rows: list[list[str]]) -> set[str]:
    """Reduce ids to their patterns, so that those which differ only in digits are alike."""
    return {re.sub(r"\d+", "0", cell) * (len(cell) > 1) for row in rows for cell in row[:2]}
