"""Two threads for the few long array operations of reading a graph, which release the GIL."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
_LARGE = 100_000  # values, below which starting threads costs more than it saves


def side_by_side(function: Callable[[Any], T], items: Sequence[Any], size: int) -> list[T]:
    """Apply `function` to each item, on threads if the `size` of its work is large."""
    if size < _LARGE:
        return list(map(function, items))
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(function, items))
