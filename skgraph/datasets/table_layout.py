"""Where the table is in a text file: its separator, its header, and what stands above it."""

import csv
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

WHITESPACE = " "
NUMBER = re.compile(r"[-+]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?")
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*")
_TITLE_LINES = 20


class Line(NamedTuple):
    number: int  # from 1
    text: str


class Layout(NamedTuple):
    separator: str
    names: list[str] | None
    rows: list[list[str]]  # the first rows of data
    first_line: int


def plain(name: str) -> str:
    """A column's name without letter case, spaces and signs."""
    return re.sub(r"[\W_]", "", name.casefold())


def cells_of(text: str, separator: str) -> list[str]:
    """Without the empty cells at the end."""
    text = text.replace("\t", " ").strip() if separator == WHITESPACE else text
    cells = [
        c.strip() for c in next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_separator(lines: list[Line]) -> str:
    """The one that splits the most lines into equally many cells. Among equals, the first."""
    texts = [line.text for line in lines[min(_TITLE_LINES, len(lines) // 3) :]]

    def agreement(separator: str) -> int:
        widths = [len(cells_of(text, separator)) for text in texts]
        if 2 * sum(width > 1 for width in widths) < len(texts) + (separator == WHITESPACE):
            return 0
        if separator != WHITESPACE:  # empty cells at the end count too
            widths = [len(next(csv.reader([text], delimiter=separator))) for text in texts]
        return max(Counter(width for width in widths if width > 1).values())

    signs = "\t;|" if all(map(_has_only_decimal_commas, texts)) else "\t;,|"
    best = max(signs, key=agreement)
    is_mixed = best == "\t" and agreement(WHITESPACE) > agreement(best)
    if is_mixed or (agreement(WHITESPACE) and not agreement(best)):
        return WHITESPACE
    return best if agreement(best) else next((s for s in ";," if texts[-1].endswith(s)), "\t")


def _has_only_decimal_commas(text: str) -> bool:
    words = text.split()
    return len(words) > 2 and all(NUMBER.fullmatch(word) for word in words if "," in word)


def _is_value(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell) or _DATE.fullmatch(cell))


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell) if len(cell) > 1 else ""


def find_layout(
    lines: list[Line],
    separator: str,
    header: bool | None,
    is_name: Callable[[str], bool],
    recurs: Callable[[str, int], bool],
    place: Callable[[int], str],
) -> Layout:
    """`is_name` knows the usual column names, and `recurs` whether a cell occurs below a line."""
    rows = [cells_of(line.text, separator) for line in lines]
    width = Counter(map(len, rows[len(rows) // 2 :])).most_common(1)[0][0]
    fits = (
        len(row) == width if separator == WHITESPACE else len(row) >= min(width, 2) for row in rows
    )
    top = next(position for position, fitting in enumerate(fits) if fitting)

    def has_ids(position: int) -> bool:
        return any(recurs(cell, lines[position].number) for cell in rows[position][:2])

    named = None if header is False else _header_row(rows, top, width, is_name, has_ids)
    if header is True and named is None:
        named = top
    if (
        header is None
        and named is None
        and _could_be_header(rows[top], rows[top + 1 :])
        and not has_ids(top)
    ):
        raise ValueError(
            f"{place(lines[top].number)}: {lines[top].text!r} could be a header or data. Pass "
            "header=True or header=False."
        )
    for position, line in enumerate(lines[: top if named is None else named]):
        if all(map(_is_value, rows[position])) or (named is None and has_ids(position)):
            raise ValueError(
                f"{place(line.number)}: {line.text!r} does not fit the table below it, which has "
                f"{width} columns. Mend it, or pass skip_rows={line.number}."
            )
    start = top if named is None else named + 1
    first_line = lines[start].number if start < len(lines) else lines[-1].number + 1
    return Layout(separator, None if named is None else rows[named], rows[start:], first_line)


def _header_row(
    rows: list[list[str]],
    top: int,
    width: int,
    is_name: Callable[[str], bool],
    has_ids: Callable[[int], bool],
) -> int | None:
    """The first leading row with the usual names, or else the last with text above numbers."""
    body, found = rows[max(min(top + _TITLE_LINES, len(rows) // 2), top + 1) :], None
    columns = ([row[i] for row in body if any(row[i : i + 1])] for i in range(width))
    numeric = [i for i, cells in enumerate(columns) if cells and all(map(_is_value, cells))]
    if len(rows[top]) > 1 and not rows[top][0] and all(rows[top][1:]):
        return top  # a dataframe's index has no name
    for position, row in enumerate(rows[top : top + _TITLE_LINES], top):
        cells = [*row, *[""] * width]
        if any(_is_value(cells[i]) for i in [0, 1, *numeric]):
            break
        is_sure = all(len(cell) > 1 and is_name(cell) for cell in row[:2])  # "u v" may be an edge
        if not is_sure and has_ids(position):
            break
        if len(row) >= min(2, width) and sum(map(is_name, row)) >= min(2, len(row)):
            return position
        if numeric and all(cells[i] for i in numeric):
            found = position
    return found


def _could_be_header(row: list[str], body: list[list[str]]) -> bool:
    """Text that does not look like the ids below it."""
    if not body or any(map(_is_value, row)):
        return False
    shapes = {_shape(cell) for other in body for cell in other[:2]}
    return not all(_shape(cell) in shapes for cell in row[:2])
