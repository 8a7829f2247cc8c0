"""Graphs as bags of 64-bit keys, and the step from keys to matrix columns."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.hashing import mix_array
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph.graph.storage.offsets import offsets_of, ranges
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray


class Bags(NamedTuple):
    """Graph g holds ``keys[indptr[g]:indptr[g + 1]]``, each once, with those counts."""

    indptr: IntArray
    keys: IntArray  # uint64, spread evenly: hashes
    counts: FloatArray  # float64


def join_bags(parts: list[Bags]) -> Bags:
    if len(parts) == 1:
        return parts[0]
    return Bags(
        offsets_of(np.concatenate([np.diff(part.indptr) for part in parts])),
        np.concatenate([part.keys for part in parts]),
        np.concatenate([part.counts for part in parts]),
    )


def tally(keys: IntArray, offsets: IntArray) -> Bags:
    """Count each graph's keys, from an array of shape (n_layers, n_nodes). Layers share none."""
    table = table_for(2 * int(np.diff(offsets).max(initial=0)))
    indptr = np.zeros(len(offsets), dtype=np.int64)
    distinct, counts = np.empty(keys.size, dtype=np.uint64), np.empty(keys.size)
    _tally(keys, offsets, table, indptr, distinct, counts)
    return Bags(indptr, distinct[: indptr[-1]].copy(), counts[: indptr[-1]].copy())


@compiled
def _tally(
    keys: IntArray,
    offsets: IntArray,
    table: IntArray,
    indptr: IntArray,
    distinct: IntArray,
    counts: FloatArray,
) -> None:
    """Write each graph's distinct keys and their counts in CSR form."""
    size = 0
    for graph in range(len(offsets) - 1):
        for layer in range(keys.shape[0]):
            first = size
            for node in range(offsets[graph], offsets[graph + 1]):
                size = add_key(table, distinct, counts, first, size, keys[layer, node], 1.0)
        indptr[graph + 1] = size


def table_for(n_keys: int) -> Array:
    """An empty hash table for `add_key`, for bags of up to this many keys."""
    return np.full(2 << n_keys.bit_length(), -1)


@inlined
def add_key(
    table: IntArray,
    keys: IntArray,
    counts: FloatArray,
    first: int,
    size: int,
    key: np.uint64,
    count: float,
) -> int:
    """Add to the bag ``keys[first:size]``, and return its new end.

    Entries of the table from earlier bags count as free, so it is never cleared.
    """
    mask = np.uint64(len(table) - 1)
    slot = key & mask
    while table[slot] >= first and keys[table[slot]] != key:
        slot = (slot + np.uint64(1)) & mask
    is_new = table[slot] < first
    if is_new:
        table[slot], keys[size], counts[size] = size, key, 0
    counts[table[slot]] += count
    return size + is_new


def spelled_in_ones(bags: Bags) -> Bags:
    """Turn a count of n into n keys of count 1, so that inner products are intersection sizes."""
    repeats = bags.counts.astype(np.int64)
    keys = np.repeat(bags.keys, repeats) + ranges(np.zeros_like(repeats), repeats).view(np.uint64)
    return Bags(offsets_of(repeats)[bags.indptr], mix_array(keys), np.ones(len(keys)))


def vocabulary_of(keys: IntArray) -> Array:
    """The distinct keys, sorted, so that columns depend on no order of nodes or graphs."""
    ordered = np.sort(keys)  # vectorised, and several times faster than np.unique
    is_new = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return np.compress(is_new, ordered)


class KeyFinder:
    """Finds keys in a sorted vocabulary. Keys are uniform, so their top bits say where to look."""

    def __init__(self, vocabulary: IntArray, n_queries: int) -> None:
        self.vocabulary = frozen(vocabulary)
        self.starts = None
        if 32 * n_queries > len(vocabulary):  # enough queries to pay for a directory
            bits = max(len(vocabulary).bit_length(), 1)
            self.shift = np.uint64(64 - bits)
            self.starts = np.zeros((1 << bits) + 1, dtype=np.uint32)
            _build_directory(self.vocabulary, self.shift, self.starts)

    def fill(self, keys: IntArray, columns: IntArray) -> None:
        """Write each key's position, or −1."""
        if self.starts is not None:
            _find(self.vocabulary, self.starts, self.shift, frozen(keys), columns)
        elif len(keys):
            found = np.minimum(np.searchsorted(self.vocabulary, keys), len(self.vocabulary) - 1)
            columns[:] = np.where(self.vocabulary[found] == keys, found, -1)


@compiled
def _build_directory(vocabulary: IntArray, shift: np.uint64, starts: IntArray) -> None:
    """Fill `starts` with the position of the first key for each value of the top bits."""
    for position in range(len(vocabulary)):
        starts[(vocabulary[position] >> shift) + np.uint64(1)] += 1
    total = 0
    for bucket in range(len(starts)):
        total += starts[bucket]
        starts[bucket] = total


@compiled
def _find(
    vocabulary: IntArray, starts: IntArray, shift: np.uint64, keys: IntArray, columns: IntArray
) -> None:
    """Write each key's position in the vocabulary, or −1."""
    # Two passes: the first has no branches, so its cache misses overlap.
    for query in range(len(keys)):
        columns[query] = starts[keys[query] >> shift]
    for query in range(len(keys)):
        key, position = keys[query], np.int64(columns[query])
        while position < len(vocabulary) and vocabulary[position] < key:
            position += 1
        found = position < len(vocabulary) and vocabulary[position] == key
        columns[query] = position if found else -1
