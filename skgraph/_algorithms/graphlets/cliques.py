"""Triangles and cliques, from a bit matrix of each root's higher neighbours."""

import numpy as np

from skgraph._algorithms.core.bits import ONE, ZERO, lowest_bit, popcount
from skgraph._algorithms.core.jit import compiled, helper
from skgraph._algorithms.graphlets.ranked import RankedGraph
from skgraph._algorithms.graphlets.triangles import Triangles
from skgraph.graph.storage.values import Array, IntArray


def count_cliques(graph: RankedGraph, triangles: Triangles, max_size: int) -> Array:
    """For each edge: its triangles, twice its 4-cliques, and three times its 5-cliques.

    Cliques of more than `max_size` nodes are left at zero.
    """

    def add(chunk: IntArray, totals: IntArray) -> None:
        bits = np.zeros((triangles.longest, triangles.longest // 64 + 1), dtype=np.uint64)
        _add_cliques(chunk, graph.up.indptr, graph.low, max_size, bits, totals)

    return triangles.total((3, len(graph.low)), add)


@compiled
def _add_cliques(
    triangles: IntArray,
    starts: IntArray,
    low: IntArray,
    max_size: int,
    bits: IntArray,
    totals: IntArray,
) -> None:
    """Add the counts of `count_cliques` for a chunk of triangles, one root at a time."""
    first = 0
    while first < len(triangles):
        root = low[triangles[first, 0]]
        base = np.int64(starts[root])
        n_local = np.int64(starts[root + 1]) - base
        n_words = n_local // 64 + 1
        last = first
        while last < len(triangles) and triangles[last, 0] < base + n_local:
            a, b = triangles[last, 0] - base, triangles[last, 1] - base
            bits[a, b >> 6] |= ONE << np.uint64(b & 63)
            bits[b, a >> 6] |= ONE << np.uint64(a & 63)
            last += 1
        for row in range(first, last):
            ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
            fours = 0
            for word in range(n_words if max_size > 3 else 0):
                fours += popcount(bits[ra - base, word] & bits[rb - base, word])
            totals[0, ra] += 1
            totals[0, rb] += 1
            totals[0, ab] += 1
            totals[1, ra] += fours  # a clique r, a, b, c reaches ra through both b and c
            totals[1, rb] += fours
            totals[1, ab] += 2 * fours
            if max_size == 5 and fours > 1:
                fives = _edges_among_common(bits, ra - base, rb - base, n_words)
                totals[2, ra] += fives
                totals[2, rb] += fives
                totals[2, ab] += 3 * fives
        for a in range(n_local):
            for word in range(n_words):
                bits[a, word] = ZERO
        first = last


@helper
def _edges_among_common(bits: IntArray, a: int, b: int, n_words: int) -> int:
    """Count the edges among the common neighbours of a and b in the bit matrix."""
    ends = 0
    for word in range(n_words):
        common = bits[a, word] & bits[b, word]
        while common:
            c = 64 * word + lowest_bit(common)
            common &= common - ONE
            ends += popcount(common & bits[c, word])
            for later in range(word + 1, n_words):
                ends += popcount(bits[a, later] & bits[b, later] & bits[c, later])
    return ends
