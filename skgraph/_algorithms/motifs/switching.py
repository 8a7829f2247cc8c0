"""Random graphs with given degrees, by a Markov chain on the pairing of stubs.

A stub keeps its node and its kind, so in-, out- and mutual degrees never change. A move makes
stubs of one class trade partners, and is undone if that gives a loop or joins a pair twice. Every
move is as likely as its reverse and an undone one counts, so the limit is the uniform distribution.
"""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import RUN, fetch, signed
from skgraph._algorithms.core.hashing import below, draw, mix, new_stream
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph._algorithms.motifs.pair_counts import (
    PairCounts,
    add,
    n_counters,
    number_hubs,
    times_joined,
)
from skgraph._algorithms.motifs.skeleton import OUT, Skeleton
from skgraph.graph.storage.assembly import stable_order
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import IntArray

_MIN_MOVES = 500
_MOVES_A_CALL = 2_000_000
_MAX_TRADES = 8
_AHEAD, _CACHED_STUBS = 32, 100_000
_LOW_HALF = np.uint64(32)


class _Stubs(NamedTuple):
    """What no move changes. A stub is one end of an edge."""

    indptr: IntArray
    owners: IntArray  # each stub's node
    classes: IntArray  # each stub's kind and side
    by_class: IntArray  # the stubs, sorted by class
    class_starts: IntArray
    n_out: IntArray  # each node's one-way outgoing stubs, or 0 in a bipartite graph
    hubs: IntArray  # see `PairCounts`
    is_directed: bool


class _Chains(NamedTuple):
    """What the moves change, with a row for each random graph."""

    neighbors: IntArray
    mates: IntArray  # the stub at the other end of each stub's edge
    counters: IntArray  # see `PairCounts`


class _Scratch(NamedTuple):
    stream: IntArray
    trades: IntArray  # the pairs of stubs of a compound move
    drawn: IntArray  # the pairs of stubs of the next single moves


def move_count(graph: Skeleton, n_switches: float) -> int:
    n_edges = len(graph.neighbors) // 2
    return max(int(n_switches * n_edges), _MIN_MOVES) if n_edges > 1 else 0


class Switcher:
    def __init__(self, graph: Skeleton, sides: IntArray | None, n_switches: float) -> None:
        """`graph` has sorted rows. With `sides`, every sample is bipartite too."""
        owners, n_nodes = graph.graph.sources(), graph.graph.n_nodes
        order = np.lexsort([graph.kinds, owners])  # a row's outgoing stubs come first
        mates = np.argsort(order)[stable_order(graph.neighbors, n_nodes)[order]]
        self.graph = Skeleton(
            graph.indptr, frozen(graph.neighbors[order]), frozen(graph.kinds[order])
        )
        self.mates, self.n_moves = mates.astype(np.uint32), move_count(graph, n_switches)
        classes = self.graph.kinds + (0 if sides is None else 4 * sides[owners].astype(np.uint8))
        n_out = np.bincount(owners[graph.kinds == OUT], minlength=n_nodes) * (sides is None)
        by_class = np.argsort(classes, kind="stable").astype(np.uint32)
        starts, hubs = offsets_of(np.bincount(classes)), number_hubs(graph.graph.degrees())
        directed = bool(np.any(graph.kinds == OUT))
        self.stubs = _Stubs(graph.indptr, owners, classes, by_class, starts, n_out, hubs, directed)

    def __sizeof__(self) -> int:
        return 18 * len(self.mates)  # Dask sends an argument once if it is large

    def sample(self, seed: int, first: int, count: int) -> list[Skeleton]:
        """Return `count` random graphs. Each depends only on the seed and its number."""
        padded = np.append(self.graph.neighbors, np.zeros(RUN, np.uint32))
        neighbors, mates = (np.tile(part, (count, 1)) for part in (padded, self.mates))
        chains = _Chains(neighbors, mates, np.zeros((count, n_counters(self.stubs.hubs)), np.uint8))
        trades, drawn = (np.empty((size, 2), np.uint32) for size in (_MAX_TRADES, _AHEAD))
        for done in range(0, self.n_moves, _MOVES_A_CALL):
            scratch = _Scratch(new_stream(seed + done), trades, drawn)
            n_moves = min(_MOVES_A_CALL, self.n_moves - done)
            _switch(self.stubs, chains, first, n_moves, not done, scratch)
        return [
            Skeleton(self.graph.indptr, row[:-RUN], self.graph.kinds) for row in frozen(neighbors)
        ]


@inlined
def _trade(
    owners: IntArray, neighbors: IntArray, mates: IntArray, pairs: PairCounts, s: int, t: int
) -> None:
    """Turn the edges a – b and c – d into a – d and c – b. A second call undoes the first."""
    of_s, of_t = mates[s], mates[t]
    if of_s != t:
        a, b, c, d = owners[s], neighbors[s], owners[t], neighbors[t]
        if len(pairs.counters):
            add(pairs, a, d, 1), add(pairs, c, b, 1), add(pairs, a, b, -1), add(pairs, c, d, -1)
        mates[s], mates[t], mates[of_s], mates[of_t] = of_t, of_s, t, s
        neighbors[s], neighbors[t], neighbors[of_s], neighbors[of_t] = d, b, c, a


@inlined
def _two_stubs(stubs: _Stubs, stream: IntArray) -> tuple[np.uint32, np.uint32]:
    """Draw a stub uniformly, and a second one from the same class."""
    bits, classes = draw(stream), stubs.classes
    s = np.uint32(below(bits, len(classes)))
    start, stop = stubs.class_starts[classes[s]], stubs.class_starts[classes[s] + 1]
    return s, stubs.by_class[np.uint64(start + below(bits << _LOW_HALF, stop - start))]


@inlined
def _draw_ahead(stubs: _Stubs, neighbors: IntArray, mates: IntArray, scratch: _Scratch) -> None:
    """Draw the stubs of the next moves. On a large graph, also prefetch what they will read."""
    indptr, owners, drawn = stubs.indptr, stubs.owners, scratch.drawn
    for move in range(len(drawn)):
        drawn[move, 0], drawn[move, 1] = _two_stubs(stubs, scratch.stream)
    for stage in range(3 if len(mates) > _CACHED_STUBS else 0):
        for end in range(2 * len(drawn)):
            stub = drawn[end >> 1, end & 1]
            if stage == 0:
                fetch(owners, stub), fetch(neighbors, stub), fetch(mates, stub)
            elif stage == 1:
                fetch(indptr, owners[stub]), fetch(indptr, neighbors[stub])
                fetch(mates, mates[stub]), fetch(neighbors, mates[stub])
            else:
                fetch(neighbors, indptr[owners[stub]]), fetch(neighbors, indptr[neighbors[stub]])


@inlined
def _propose_path(stubs: _Stubs, neighbors: IntArray, stream: IntArray, trades: IntArray) -> int:
    """a → b → c → d becomes a → c → b → d. Where d is a, that reverses a triangle."""
    indptr, classes, n_out = stubs.indptr, stubs.classes, stubs.n_out
    stub = below(draw(stream), len(classes))
    for step in range(2):
        node = neighbors[stub]
        if classes[stub] != OUT or not n_out[node]:
            return 0
        trades[step, 0] = stub
        trades[step, 1] = stub = signed(indptr[node]) + below(draw(stream), n_out[node])
    return 2


@compiled
def _switch(
    stubs: _Stubs, chains: _Chains, first: int, n_moves: int, is_start: bool, scratch: _Scratch
) -> None:
    """Attempt `n_moves` moves in each chain. Row i is the random graph number `first` + i."""
    indptr, owners, is_directed = stubs.indptr, stubs.owners, stubs.is_directed
    stream, trades, drawn = scratch
    seed = stream[0]
    for row in range(len(chains.mates)):
        neighbors, mates = chains.neighbors[row], chains.mates[row]
        pairs = PairCounts(stubs.hubs, chains.counters[row])
        for stub in range(len(owners) if is_start and len(pairs.counters) else 0):
            add(pairs, owners[stub], neighbors[stub], owners[stub] < neighbors[stub])
        stream[0] = mix(seed + np.uint64(first + row))
        for move in range(n_moves):
            ahead = move % _AHEAD
            if not ahead:
                _draw_ahead(stubs, neighbors, mates, scratch)
            choice = below(draw(stream), 16) if is_directed else 2
            if choice > 1:  # one trade, which is cheaper to check before it is made
                s, t = drawn[ahead, 0], drawn[ahead, 1]
                a, b, c, d = owners[s], neighbors[s], owners[t], neighbors[t]
                if not (
                    times_joined(indptr, neighbors, pairs, a, d)
                    + times_joined(indptr, neighbors, pairs, c, b)
                ):
                    _trade(owners, neighbors, mates, pairs, s, t)
                continue
            # Single trades cannot reach every directed graph, so some moves combine several.
            if choice:
                n_trades = _propose_path(stubs, neighbors, stream, trades)
            else:
                n_trades = 2
                while n_trades < len(trades) and not below(draw(stream), 3):
                    n_trades += 1
                for trade in range(n_trades):
                    trades[trade, 0], trades[trade, 1] = _two_stubs(stubs, stream)
            for trade in range(n_trades):
                _trade(owners, neighbors, mates, pairs, trades[trade, 0], trades[trade, 1])
            for end in range(2 * n_trades):
                stub = trades[end >> 1, end & 1]
                if times_joined(indptr, neighbors, pairs, owners[stub], neighbors[stub]) > 1:
                    for trade in range(n_trades - 1, -1, -1):
                        _trade(owners, neighbors, mates, pairs, trades[trade, 0], trades[trade, 1])
                    break
