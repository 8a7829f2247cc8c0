"""How often two nodes are joined, in a graph whose edges move.

Pairs of hubs have counters, and in a small or dense graph every node is a hub. For any other pair,
the shorter row is scanned.
"""

import math
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE, RUN, count_equal, signed
from skgraph._algorithms.core.jit import inlined
from skgraph.graph.storage.values import Array, IntArray

_HUB_DEGREE = 128


class PairCounts(NamedTuple):
    hubs: IntArray  # each node's number from 1 if it is a hub, or else 0
    counters: IntArray  # empty if there are no hubs


def number_hubs(degrees: IntArray) -> Array:
    n_edges = int(degrees.sum()) // 2
    room = math.isqrt(2 * min(max(2**22, 16 * n_edges), 300 * n_edges))
    chosen = np.argsort(-degrees, kind="stable")[:room]
    if len(degrees) > room:
        # Counters slow every move, so they are used only if the average scan would be long.
        shares = degrees[chosen] / max(degrees.sum(), 1)
        mean_scan = np.sum(degrees[chosen] * shares * (2 * np.cumsum(shares) - shares))
        chosen = chosen[(degrees[chosen] >= _HUB_DEGREE) & (mean_scan > _HUB_DEGREE / 4)]
    hubs = np.zeros(len(degrees), np.uint32)
    hubs[chosen] = np.arange(1, len(chosen) + 1)
    return hubs


def n_counters(hubs: IntArray) -> int:
    last = int(hubs.max(initial=0))
    return (last + 1) * (last + 2) // 2 if last else 0


@inlined
def _place(first: int, second: int) -> np.uint64:
    low, high = np.uint64(min(first, second)), np.uint64(max(first, second))
    return (high * (high + ONE) >> ONE) + low


@inlined
def add(pairs: PairCounts, u: int, v: int, change: int) -> None:
    """Change a pair's count. Pairs that are not both hubs use counters that are never read."""
    pairs.counters[_place(pairs.hubs[u], pairs.hubs[v])] += np.uint8(signed(change))


@inlined
def times_joined(indptr: IntArray, neighbors: IntArray, pairs: PairCounts, u: int, v: int) -> int:
    """Count the edges u – v, with a loop as two or more. `neighbors` needs RUN spare items."""
    count = 2 * (u == v)
    if len(pairs.counters) and min(pairs.hubs[u], pairs.hubs[v]):
        return count + pairs.counters[_place(pairs.hubs[u], pairs.hubs[v])]
    is_longer = indptr[u + 1] - indptr[u] > indptr[v + 1] - indptr[v]
    swap = np.uint32((u ^ v) * is_longer)
    node, other = np.uint32(u ^ swap), np.uint32(v ^ swap)
    start, stop = signed(indptr[node]), signed(indptr[node + 1])
    while start < stop:
        count += count_equal(neighbors, start, min(stop - start, RUN), other)
        start += RUN
    return count
