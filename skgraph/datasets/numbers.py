"""Numbers as spreadsheets write them, with a decimal point or comma."""

import re

import numpy as np

from skgraph.graph.storage.values import Array, Place

_UNCLEAR = re.compile(r"[-+]?[1-9]\d?\d?[.,]\d{3}")
_FIXED_SPACES = str.maketrans("", "", " ")  # between thousands


def read_numbers(
    texts: list[str], decimal: str | None, separator: str, what: str, place: Place
) -> Array:
    decimal, numbers = decimal or _decimal_sign(texts, separator, place), np.empty(len(texts))
    thousands = "." if decimal == "," else ","
    grouped = re.compile(rf"[-+]?[1-9]\d?\d?(\{thousands}\d{{3}})+(\{decimal}\d*)?")
    for position, text in enumerate(texts):
        bare = (
            text.replace(thousands, "")
            if grouped.fullmatch(text)
            else text.translate(_FIXED_SPACES)
        )
        try:
            numbers[position] = (
                np.nan if thousands in bare or "_" in bare else float(bare.replace(",", "."))
            )
        except ValueError:
            numbers[position] = np.nan
        if not np.isfinite(numbers[position]):
            raise ValueError(f"{place(position)}: the {what} {text!r} is not a number.")
    return numbers


def _decimal_sign(texts: list[str], separator: str, place: Place) -> str:
    """Find the decimal sign from the first value that can be read in only one way."""
    signed = [(position, text) for position, text in enumerate(texts) if "," in text or "." in text]
    for _, text in signed:
        if not _UNCLEAR.fullmatch(text):
            last = max(".,", key=text.rfind)
            return last if text.count(last) == 1 else ".,".replace(last, "")
    for position, text in signed:
        if "," in text or separator == ";":
            raise ValueError(
                f"{place(position)}: in {text!r}, the sign could mark decimals or thousands. Pass "
                'decimal="," or decimal=".".'
            )
    return "."
