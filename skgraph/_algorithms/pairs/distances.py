"""Hops between given pairs of nodes."""

import numpy as np

from skgraph._algorithms.core.bits import ONE
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.pairs.batches import PairGroups, group_by_busiest, map_batches
from skgraph._algorithms.paths.bfs import WIDTH, BfsState, advance, begin, bfs_state, finish
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray


def distance_batch_cost(graph: Csr) -> float:
    return 3.0 * len(graph.indices) + 20 * graph.n_nodes


def pair_distances(graph: Csr, u: IntArray, v: IntArray, symmetric: bool, runner: Runner) -> Array:
    """Return the hops between distinct nodes, or the number of nodes if there is no path."""
    grouped = group_by_busiest(u, v, graph.n_nodes, symmetric)
    cost = distance_batch_cost(graph)
    return map_batches(_distances, graph, grouped, WIDTH, cost, runner, "distances")


def _distances(
    indptr: IntArray, indices: IntArray, sources: IntArray, starts: IntArray, targets: IntArray
) -> Array:
    graph = Csr.of(indptr, indices)
    distances, waiting = np.full(len(targets), float(graph.n_nodes)), np.arange(len(targets))
    source_bits = np.repeat(np.arange(len(sources), dtype=np.uint64) % WIDTH, np.diff(starts))
    groups = PairGroups(*map(frozen, (sources, starts, targets)))
    _search(graph, groups, source_bits, waiting, bfs_state(graph.n_nodes), distances)
    return distances


@compiled
def _search(
    graph: Csr,
    groups: PairGroups,
    source_bits: IntArray,
    waiting: IntArray,
    bfs: BfsState,
    hops: FloatArray,
) -> None:
    """Write each pair's distance. A search stops once none of its pairs is left in `waiting`."""
    sources, starts, targets = groups
    for first in range(0, len(sources), WIDTH):
        last = min(first + WIDTH, len(sources))
        size = n_seen = begin(bfs, sources[first:last])
        low, high, distance = starts[first], starts[last], 0
        while size and high > low:
            size, n_seen = advance(graph, bfs, size, n_seen)
            distance += 1
            kept = low
            for position in range(low, high):
                pair = waiting[position]
                if (bfs.seen[targets[pair]] >> source_bits[pair]) & ONE:
                    hops[pair] = distance
                else:
                    waiting[kept] = pair
                    kept += 1
            high = kept
        finish(bfs, n_seen)
