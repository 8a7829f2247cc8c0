"""Consecutive runs in one array, such as the arcs of each node, given by their offsets."""

from typing import Any

import numpy as np

from skgraph.graph.storage.values import Array, IntArray


def offsets_of(sizes: Any) -> Array:
    """Where each of consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, dtype=np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def run_at(offsets: IntArray, position: Any) -> Any:
    """The run that holds a position, or each of an array of them."""
    return np.searchsorted(offsets, position, side="right") - 1


def ranges(starts: IntArray, sizes: Array) -> Array:
    """The concatenation of ``range(start, start + size)`` over the arguments."""
    offsets = offsets_of(sizes)
    positions = np.repeat(starts - offsets[:-1], sizes)
    positions += np.arange(offsets[-1])
    return positions
