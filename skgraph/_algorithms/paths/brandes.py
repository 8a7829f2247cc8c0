"""For a block of sources, what their shortest paths add to each node."""

from typing import Any

import numpy as np

from skgraph._algorithms.core.bits import popcount
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.core.simd import LANES, filled, load, only, store, tables, total
from skgraph._algorithms.paths.bfs import (
    WIDTH,
    advance,
    arrival,
    begin,
    finish,
    search_state,
    seen_node,
)
from skgraph._algorithms.paths.dijkstra import TIE, dijkstra, heap_for
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array

# Per node: the sources that reach it, their distances, the inverses of those, and its share of
# their shortest paths.
REACH, DISTANCE, INVERSE, DEPENDENCY = range(4)


def distance_sums(indptr: Array, indices: Array, sources: Array) -> Array:
    """An array of shape (n_nodes, 4) without dependencies, counting hops."""
    graph = Csr.of(indptr, indices)
    sums = np.zeros((graph.n_nodes, 4))
    _hop_sums(*graph, frozen(sources), *search_state(graph.n_nodes), sums)
    return sums


def dependencies(
    indptr: Array, indices: Array, in_starts: Array, in_nodes: Array, masses: Array, sources: Array
) -> Array:
    """Just that column, counting hops. The second pair of arrays is the reversed graph.

    A node stands for as many ends of paths as its mass.
    """
    graphs, n_nodes = (*Csr.of(indptr, indices), *Csr.of(in_starts, in_nodes)), len(indptr) - 1
    visits, masks = np.empty(LANES * n_nodes, np.uint32), np.empty(LANES * n_nodes, np.uint16)
    state = *search_state(n_nodes), visits, masks, np.empty(n_nodes + 2, np.int64)
    sums = np.zeros(n_nodes)
    _hop_paths(*graphs, frozen(masses), frozen(sources), *state, *tables(3, n_nodes), sums)
    if not np.isfinite(sums).all():
        sums = length_sums(indptr, indices, np.ones(len(indices)), masses, True, sources)
        return sums[:, DEPENDENCY, None]
    return sums[:, None]


def length_sums(
    indptr: Array, indices: Array, lengths: Array, masses: Array, betweenness: bool, sources: Array
) -> Array:
    """All four columns where arcs have lengths, for any number of shortest paths."""
    graph, n_nodes = Csr.of(indptr, indices), len(indptr) - 1
    sums = np.zeros((n_nodes, 4))
    order, steps = np.empty(n_nodes, np.uint32), np.empty((len(indices) + 1, 2), np.uint32)
    state = np.full(n_nodes, np.inf), np.empty(n_nodes, np.uint32), *heap_for(len(indices))
    work = order, steps, np.zeros((n_nodes, 2))
    _length_paths(
        *graph, *map(frozen, (lengths, masses, sources)), betweenness, *state, *work, sums
    )
    return sums


@compiled
def _hop_sums(
    indptr: Array, indices: Array, sources: Array, bits: Array, lists: Array, sums: Array
) -> None:
    for first in range(0, len(sources), WIDTH):
        size = n_seen = begin(sources[first : first + WIDTH], bits, lists)
        distance = 0.0
        while size:
            size, n_seen = advance(indptr, indices, bits, lists, size, n_seen)
            distance += 1
            inverse = 1 / distance
            for position in range(size):
                node, word = arrival(bits, lists, position)
                _add_distance(sums, node, popcount(word), distance, inverse)
        finish(bits, lists, n_seen)


@inlined
def _add_distance(sums: Array, node: int, count: int, distance: float, inverse: float) -> None:
    sums[node, REACH] += count
    sums[node, DISTANCE] += count * distance
    sums[node, INVERSE] += count * inverse


@compiled
def _hop_paths(
    indptr: Array,
    indices: Array,
    in_starts: Array,
    in_nodes: Array,
    masses: Array,
    sources: Array,
    bits: Array,
    lists: Array,
    visits: Array,
    masks: Array,
    levels: Array,
    counts: Array,
    shares: Array,
    pending: Array,
    sums: Array,
) -> None:
    """`_add_dependencies` for sixteen sources at once. Counts that overflow give NaN.

    A level's values are held back until it is complete. The neighbours that have a value are then
    just the predecessors, or on the way back the successors, so a node adds up whole rows.
    """
    for first in range(0, len(sources), LANES):
        batch = sources[first : first + LANES]
        size = n_seen = begin(batch, bits, lists)
        for lane in range(len(batch)):
            counts[batch[lane], lane] = 1
        depth = levels[0] = 0
        while True:
            size, n_seen = advance(indptr, indices, bits, lists, size, n_seen)
            if not size:
                break
            start = levels[depth]
            depth += 1
            levels[depth] = start + size
            for position in range(size):
                node, word = arrival(bits, lists, position)
                visits[start + position], masks[start + position] = node, word
                arriving = only(np.uint16(word), _sum_rows(counts, in_starts, in_nodes, node))
                store(pending, position, arriving)
            _release(pending, visits, start, size, counts)
        for level in range(depth - 1, -1, -1):
            start, size = levels[level], levels[level + 1] - levels[level]
            for position in range(size):
                node, mask = visits[start + position], masks[start + position]
                onward, count = _sum_rows(shares, indptr, indices, node), load(counts, node)
                store(pending, position, only(mask, onward + filled(masses[node]) / count))
            _release(pending, visits, start, size, shares)
        for lane in range(len(batch)):
            # A source has no dependency on itself.
            shares[batch[lane], lane] = pending[0, lane] = masses[batch[lane]]
        source_masses = load(pending, 0)
        for position in range(n_seen):
            node, word = seen_node(bits, lists, position)
            count = load(counts, node)
            onward = load(shares, node) - filled(masses[node]) / count
            sums[node] += total(only(np.uint16(word), onward * count * source_masses))
            store(counts, node, filled(0.0))
            store(shares, node, filled(0.0))
        finish(bits, lists, n_seen)


@inlined
def _sum_rows(table: Array, indptr: Array, indices: Array, node: int) -> Any:
    rows = filled(0.0)
    for arc in range(indptr[node], indptr[node + 1]):
        rows = rows + load(table, indices[arc])
    return rows


@inlined
def _release(pending: Array, visits: Array, start: int, size: int, table: Array) -> None:
    for position in range(size):
        node = visits[start + position]
        store(table, node, load(table, node) + load(pending, position))


@compiled
def _length_paths(
    indptr: Array,
    indices: Array,
    lengths: Array,
    masses: Array,
    sources: Array,
    betweenness: bool,
    distances: Array,
    ranks: Array,
    keys: Array,
    items: Array,
    order: Array,
    steps: Array,
    paths: Array,
    sums: Array,
) -> None:
    for source in sources:
        reached = order[: dijkstra(indptr, indices, lengths, source, distances, order, keys, items)]
        if betweenness:
            for rank in range(len(reached)):
                ranks[reached[rank]] = rank
            n_steps = 0
            for node in reached:
                for arc in range(indptr[node], indptr[node + 1]):
                    neighbor = indices[arc]
                    is_tight = distances[node] + lengths[arc] <= distances[neighbor] * (1 + TIE)
                    steps[n_steps, 0], steps[n_steps, 1] = node, neighbor
                    n_steps += is_tight & (ranks[node] < ranks[neighbor])
            _add_dependencies(reached, steps[:n_steps], masses, paths, sums)
        for node in reached[1:]:
            distance = distances[node]
            _add_distance(sums, node, 1, distance, 1 / distance if distance else 0.0)
            distances[node] = np.inf
        distances[source] = np.inf


_COUNT, _SHARE = range(2)


@helper
def _add_dependencies(
    reached: Array, steps: Array, masses: Array, paths: Array, sums: Array
) -> None:
    """Brandes 2001, over the steps of shortest paths in order. `paths` is zero before and after.

    With σ paths to a node of mass m, the share (m + δ)/σ is m/σ plus its successors' shares.
    """
    paths[reached[0], _COUNT] = 1
    for step in range(len(steps)):
        paths[steps[step, 1], _COUNT] += paths[steps[step, 0], _COUNT]
    largest = 0.0
    for node in reached:
        largest = max(largest, paths[node, _COUNT])
        paths[node, _SHARE] = masses[node] / paths[node, _COUNT]
    if largest < 1e300:
        for step in range(len(steps) - 1, -1, -1):
            paths[steps[step, 0], _SHARE] += paths[steps[step, 1], _SHARE]
        for node in reached[1:]:
            count = paths[node, _COUNT]
            sums[node, DEPENDENCY] += (
                (paths[node, _SHARE] - masses[node] / count) * count * masses[reached[0]]
            )
    else:
        _add_dependencies_in_logs(reached, steps, masses, paths, sums)
    for node in reached:
        paths[node, _COUNT] = 0


@helper
def _add_dependencies_in_logs(
    reached: Array, steps: Array, masses: Array, paths: Array, sums: Array
) -> None:
    """For more paths than a float holds. The second column is then δ itself."""
    for node in reached:
        paths[node, _COUNT], paths[node, _SHARE] = -np.inf, 0
    paths[reached[0], _COUNT] = 0
    for step in range(len(steps)):
        node, successor = steps[step, 0], steps[step, 1]
        paths[successor, _COUNT] = np.logaddexp(paths[successor, _COUNT], paths[node, _COUNT])
    for step in range(len(steps) - 1, -1, -1):
        node, successor = steps[step, 0], steps[step, 1]
        ratio = np.exp(paths[node, _COUNT] - paths[successor, _COUNT])
        paths[node, _SHARE] += ratio * (masses[successor] + paths[successor, _SHARE])
    for node in reached[1:]:
        sums[node, DEPENDENCY] += paths[node, _SHARE] * masses[reached[0]]
