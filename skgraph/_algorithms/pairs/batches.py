"""Pairs of nodes, grouped by one end so that the work for that end is done once."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from skgraph._algorithms.core.csr import Csr, find_arc
from skgraph._algorithms.core.hashing import below, mix
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, BoolArray, IntArray


class PairGroups(NamedTuple):
    """Source s has the targets ``targets[starts[s]:starts[s + 1]]``."""

    sources: IntArray
    starts: IntArray
    targets: IntArray

    def cut(self, start: int, stop: int) -> "PairGroups":
        starts = self.starts[start : stop + 1]
        return PairGroups(
            self.sources[start:stop], starts - starts[0], self.targets[starts[0] : starts[-1]]
        )


def _ends(u: IntArray, v: IntArray) -> list[Array]:
    return [frozen(end.astype(np.int32, copy=False)) for end in (u, v)]


def group_pairs(
    u: IntArray, v: IntArray, n_nodes: int, priority: IntArray | None
) -> tuple[PairGroups, Array]:
    """Return the groups and the pairs' order in them. The end of higher `priority` leads."""
    ranks = frozen(np.empty(0, np.int64) if priority is None else priority)
    cursors = np.zeros(n_nodes + 1, np.int64)
    order, targets = np.empty(len(u), np.int64), np.empty(len(u), np.uint32)
    _sort_pairs(*_ends(u, v), ranks, cursors, order, targets)
    sources = np.flatnonzero(np.diff(cursors[:-1], prepend=0))
    return PairGroups(sources.astype(np.uint32), np.append(0, cursors[sources]), targets), order


@compiled
def _sort_pairs(
    u: IntArray,
    v: IntArray,
    priority: IntArray,
    cursors: IntArray,
    order: IntArray,
    targets: IntArray,
) -> None:
    """Sort the pairs by source with a counting sort. Each cursor ends at the end of its group."""
    for pair in range(len(u)):
        cursors[_leader(u[pair], v[pair], priority) + 1] += 1
    for node in range(1, len(cursors)):
        cursors[node] += cursors[node - 1]
    for pair in range(len(u)):
        leader = _leader(u[pair], v[pair], priority)
        order[cursors[leader]], targets[cursors[leader]] = pair, u[pair] ^ v[pair] ^ leader
        cursors[leader] += 1


@inlined
def _leader(u: int, v: int, priority: IntArray) -> int:
    """Return the end of higher priority, or the lower node in a tie, without a branch."""
    if not len(priority):
        return u
    return u ^ ((u ^ v) * (2 * priority[v] + (v < u) > 2 * priority[u]))


def group_by_busiest(
    u: IntArray, v: IntArray, n_nodes: int, symmetric: bool
) -> tuple[PairGroups, Array]:
    """Group each pair under its more frequent end, since each group costs a whole search."""
    busyness = np.bincount(u, minlength=n_nodes) + np.bincount(v, minlength=n_nodes)
    return group_pairs(u, v, n_nodes, busyness if symmetric else None)


def map_batches(
    function: Callable[..., Array],
    arrays: tuple[Any, ...],
    grouped: tuple[PairGroups, Array],
    width: int,
    batch_cost: float,
    runner: Runner,
    stage: str,
) -> Array:
    """Get a value for each pair from ``function(*arrays, *groups)``, in batches of `width`."""
    groups, order = grouped
    n_batches = -(-len(groups.sources) // width)
    # A task sets up arrays over all nodes, so it takes several batches unless they are slow.
    per_task = np.clip(3e8 / batch_cost, 1, max(8, 1e7 / batch_cost))
    n_rounds = np.ceil(n_batches / per_task / runner.n_workers)
    blocks = even_ranges(n_batches, n_rounds * runner.n_workers)
    tasks = [
        (*arrays, *groups.cut(width * a, min(width * b, len(groups.sources)))) for a, b in blocks
    ]
    values = np.empty(len(order))
    values[order] = np.concatenate(list(runner.map(function, tasks, stage)))
    return values


def find_arcs(graph: Csr, u: IntArray, v: IntArray, runner: Runner) -> Array:
    """Whether each u → v is an arc."""
    found, ends = np.empty(len(u), dtype=bool), _ends(u, v)
    runner.fill(
        lambda start, stop: _find_arcs(graph, *ends, start, stop, found),
        even_ranges(len(u), len(u) / 1e5),
    )
    return found


@compiled
def _find_arcs(
    graph: Csr, u: IntArray, v: IntArray, start: int, stop: int, found: BoolArray
) -> None:
    """Fill `found` for a range of pairs."""
    for pair in range(start, stop):
        found[pair] = find_arc(graph.indptr, graph.indices, u[pair], v[pair]) >= 0


def deal_pairs(
    first_hashes: IntArray, second_hashes: IntArray, u: IntArray, v: IntArray, n: int
) -> Array:
    """Assign each pair a number below `n`, such as a fold, from the hashes of its ends."""
    dealt = np.empty(len(u), np.int32)
    _deal(first_hashes, second_hashes, *_ends(u, v), int(n), dealt)
    return dealt


@compiled
def _deal(
    first: IntArray, second: IntArray, u: IntArray, v: IntArray, n: int, dealt: IntArray
) -> None:
    """Fill `dealt` for `deal_pairs`."""
    for pair in range(len(u)):
        dealt[pair] = below(mix(first[u[pair]] + second[v[pair]]), n)
