"""The alias method for weighted choice in constant time (Walker 1977), at 8 bytes an item."""

import numpy as np

from skgraph._algorithms.core.hashing import below
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray

NO_TABLE = frozen(np.empty((0, 2), np.uint32))  # stands for equal weights


def alias_table(offsets: IntArray, weights: FloatArray) -> Array:
    """Build a table for each run of weights with a positive sum. A row is (threshold, alias)."""
    table = np.empty((len(weights), 2), np.uint32)
    offsets = frozen(offsets.astype(np.int64, copy=False))
    longest = np.diff(offsets).max(initial=0)
    _build(offsets, frozen(weights), np.empty(longest), np.empty(longest, np.int64), table)
    return frozen(table)


@compiled
def _build(
    offsets: IntArray, weights: FloatArray, shares: FloatArray, stacks: IntArray, table: IntArray
) -> None:
    """Fill the table by topping up each slot of less than average weight from a heavier one."""
    for run in range(len(offsets) - 1):
        start, size = offsets[run], offsets[run + 1] - offsets[run]
        total = 0.0
        for slot in range(size):
            total += weights[start + slot]
        n_light, first_heavy = 0, size  # two stacks, from the two ends
        for slot in range(size):
            shares[slot] = weights[start + slot] / total * size
            table[start + slot, 0], table[start + slot, 1] = 0, slot
            if shares[slot] < 1:
                stacks[n_light] = slot
                n_light += 1
            else:
                first_heavy -= 1
                stacks[first_heavy] = slot
        while n_light and first_heavy < size:
            light, heavy = stacks[n_light - 1], stacks[first_heavy]
            table[start + light, 0], table[start + light, 1] = shares[light] * 2.0**32, heavy
            shares[heavy] = (shares[heavy] + shares[light]) - 1
            if shares[heavy] < 1:
                stacks[n_light - 1] = heavy
                first_heavy += 1
            else:
                n_light -= 1


@inlined
def pick(table: IntArray, start: int, size: int, bits: np.uint64) -> int:
    """Choose a position among the `size` items from `start`, using 64 random bits."""
    slot = start + below(bits, size)
    if not len(table):
        return slot
    alias = start + table[np.uint64(slot), 1]
    return alias + (slot - alias) * (np.uint32(bits) < table[np.uint64(slot), 0])
