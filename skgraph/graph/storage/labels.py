"""Labels as categories: small integer codes, and hashes that depend on the value alone."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import numpy as np

from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.values import (
    Array,
    IntArray,
    Place,
    factorize,
    first_true,
    is_missing,
    object_array,
)

MISSING = -1


@dataclass(frozen=True, eq=False)
class Categories:
    """The values behind label codes. Slices of a collection share one, and so its hashes."""

    values: tuple[Any, ...] = ()

    @computed_once
    def hashes(self) -> Array:
        """64 bits a value, the same in every process and on every machine."""
        digests = (blake2b(_spelling(value), digest_size=8).digest() for value in self.values)
        return np.frombuffer(b"".join(digests), dtype="<u8").astype(np.uint64)

    def decode(self, codes: IntArray) -> Array:
        """The value of each code, None where it is missing."""
        return object_array((*self.values, None))[codes]


def encode_labels(column: Array | list[Any], place: Place) -> tuple[Array, Categories]:
    """Codes and categories. None and NaN become MISSING, for the method that reads to refuse."""
    codes, distinct = factorize(column, "label", place)
    values: list[Any] = []
    recode = np.full(len(distinct), MISSING, dtype=np.int32)
    for code, value in enumerate(distinct):
        if is_missing(value):
            continue
        try:
            _spelling(value)
        except TypeError:
            raise TypeError(
                f"{place(first_true(codes == code))}: the label {value!r} is of type "
                f"{type(value).__name__}. Use a string, bytes, a number or a tuple of these."
            ) from None
        recode[code] = len(values)
        values.append(_plain(value))
    return recode[codes], Categories(tuple(values))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.number | np.bool_ | np.character) else value


def _spelling(value: Any) -> bytes:
    """Bytes that are equal exactly when the values are. Stored estimators depend on them."""
    value = _plain(value)
    if isinstance(value, str):
        return b"s" + value.encode("utf-8", "surrogatepass")
    if isinstance(value, bytes):
        return b"b" + value
    if isinstance(value, tuple):
        return b"t" + b"".join(b"%d:%b" % (len(part), part) for part in map(_spelling, value))
    if not hasattr(value, "as_integer_ratio"):
        raise TypeError(value)
    if abs(value) == np.inf:
        return b"n%d/0" % (1 if value > 0 else -1)
    return b"n%d/%d" % value.as_integer_ratio()
