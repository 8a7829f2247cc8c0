"""Hops between given pairs of nodes."""

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.pairs.batches import group_by_busiest, map_batches
from skgraph._algorithms.paths.bfs import WIDTH, advance, begin, finish, has_reached, search_state
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array


def distance_batch_cost(graph: Csr) -> float:
    return 3.0 * len(graph.indices) + 20 * graph.n_nodes


def pair_distances(graph: Csr, u: Array, v: Array, symmetric: bool, runner: Runner) -> Array:
    """For distinct nodes. With no path it is the number of nodes, longer than any path."""
    grouped = group_by_busiest(u, v, graph.n_nodes, symmetric)
    return map_batches(
        _distances, graph, grouped, WIDTH, distance_batch_cost(graph), runner, "distances"
    )


def _distances(
    indptr: Array, indices: Array, sources: Array, starts: Array, targets: Array
) -> Array:
    graph = Csr.of(indptr, indices)
    distances = np.full(len(targets), float(graph.n_nodes))
    lanes = np.repeat(np.arange(len(sources)) % WIDTH, np.diff(starts))
    groups = map(frozen, (sources, starts, targets))
    _search(
        *graph, *groups, lanes, np.arange(len(targets)), *search_state(graph.n_nodes), distances
    )
    return distances


@compiled
def _search(
    indptr: Array,
    indices: Array,
    sources: Array,
    starts: Array,
    targets: Array,
    lanes: Array,
    waiting: Array,
    bits: Array,
    lists: Array,
    distances: Array,
) -> None:
    for first in range(0, len(sources), WIDTH):
        last = min(first + WIDTH, len(sources))
        size = n_seen = begin(sources[first:last], bits, lists)
        low, high, distance = starts[first], starts[last], 0
        while size and high > low:
            size, n_seen = advance(indptr, indices, bits, lists, size, n_seen)
            distance += 1
            kept = low
            for position in range(low, high):
                pair = waiting[position]
                if has_reached(bits, lanes[pair], targets[pair]):
                    distances[pair] = distance
                else:
                    waiting[kept] = pair
                    kept += 1
            high = kept
        finish(bits, lists, n_seen)
