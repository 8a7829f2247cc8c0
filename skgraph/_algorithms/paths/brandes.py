"""Sums of distances and of Brandes's dependencies at each node, over a block of sources."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import popcount
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.core.simd import LANES, Lanes, filled, load, only, store, tables, total
from skgraph._algorithms.paths.bfs import WIDTH, BfsState, advance, begin, bfs_state, finish
from skgraph._algorithms.paths.dijkstra import TIE, DijkstraState, dijkstra, dijkstra_state
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray

# The columns of a node's sums: the number of sources that reach it, their distances, the inverses
# of those, and their dependency on it, which is its share of their shortest paths.
REACH, DISTANCE, INVERSE, DEPENDENCY = range(4)


class _HopScratch(NamedTuple):
    visits: IntArray  # the nodes of each level of the search
    masks: IntArray  # for each visit, a bit for each source that arrives
    levels: IntArray  # where each level starts in `visits`
    counts: FloatArray  # [node, source]: the number of shortest paths
    shares: FloatArray  # [node, source]: see `_add_dependencies`
    pending: FloatArray  # the rows of the level in progress


class _LengthScratch(NamedTuple):
    search: DijkstraState
    ranks: IntArray  # each node's position in the search's order
    steps: IntArray  # the arcs on shortest paths, as rows of two nodes
    paths: FloatArray  # see `_add_dependencies`


def distance_sums(indptr: IntArray, indices: IntArray, sources: IntArray) -> Array:
    """Return the sums by hops, of shape (n_nodes, 4), with the dependencies left at zero."""
    sums = np.zeros((len(indptr) - 1, 4))
    _hop_sums(Csr.of(indptr, indices), frozen(sources), bfs_state(len(sums)), sums)
    return sums


def dependencies(
    indptr: IntArray,
    indices: IntArray,
    in_starts: IntArray,
    in_nodes: IntArray,
    masses: FloatArray,
    sources: IntArray,
) -> Array:
    """Return the column of dependencies by hops. A node of mass m counts as m ends of paths."""
    graph, reverse = Csr.of(indptr, indices), Csr.of(in_starts, in_nodes)
    n_nodes, sums = graph.n_nodes, np.zeros(graph.n_nodes)
    visits, masks = np.empty(LANES * n_nodes, np.uint32), np.empty(LANES * n_nodes, np.uint16)
    scratch = _HopScratch(visits, masks, np.empty(n_nodes + 2, np.int64), *tables(3, n_nodes))
    _hop_paths(graph, reverse, frozen(masses), frozen(sources), bfs_state(n_nodes), scratch, sums)
    if not np.isfinite(sums).all():
        sums = length_sums(*graph, np.ones(len(indices)), masses, True, sources)[:, DEPENDENCY]
    return sums[:, None]


def length_sums(
    indptr: IntArray,
    indices: IntArray,
    lengths: FloatArray,
    masses: FloatArray,
    betweenness: bool,
    sources: IntArray,
) -> Array:
    """Return all four columns for arcs with lengths. The numbers of paths cannot overflow."""
    n_nodes, n_arcs, sums = len(indptr) - 1, len(lengths), np.zeros((len(indptr) - 1, 4))
    ranks, steps = np.empty(n_nodes, np.uint32), np.empty((n_arcs + 1, 2), np.uint32)
    scratch = _LengthScratch(dijkstra_state(n_nodes, n_arcs), ranks, steps, np.zeros((n_nodes, 2)))
    inputs = map(frozen, (lengths, masses, sources))
    _length_paths(Csr.of(indptr, indices), *inputs, betweenness, scratch, sums)
    return sums


@compiled
def _hop_sums(graph: Csr, sources: IntArray, bfs: BfsState, sums: FloatArray) -> None:
    """Add each source's distance in hops to the sums of the nodes that it reaches."""
    for first in range(0, len(sources), WIDTH):
        size = n_seen = begin(bfs, sources[first : first + WIDTH])
        distance = 0.0
        while size:
            size, n_seen = advance(graph, bfs, size, n_seen)
            distance += 1
            inverse = 1 / distance
            for position in range(size):
                node = bfs.frontier[position]
                _add_distance(sums, node, popcount(bfs.fresh[node]), distance, inverse)
        finish(bfs, n_seen)


@inlined
def _add_distance(sums: FloatArray, node: int, count: int, distance: float, inverse: float) -> None:
    sums[node, REACH] += count
    sums[node, DISTANCE] += count * distance
    sums[node, INVERSE] += count * inverse


@compiled
def _hop_paths(
    graph: Csr,
    reverse: Csr,
    masses: FloatArray,
    sources: IntArray,
    bfs: BfsState,
    scratch: _HopScratch,
    sums: FloatArray,
) -> None:
    """Add the dependencies of sixteen sources at a time. Path counts that overflow give NaN.

    A level's values are held back until it is complete. The neighbours that have a value are then
    just the predecessors, or on the way back the successors, so a node adds up whole rows.
    """
    visits, masks, levels, counts, shares, pending = scratch
    for first in range(0, len(sources), LANES):
        batch = sources[first : first + LANES]
        size = n_seen = begin(bfs, batch)
        for lane in range(len(batch)):
            counts[batch[lane], lane] = 1
        depth = levels[0] = 0
        while True:
            size, n_seen = advance(graph, bfs, size, n_seen)
            if not size:
                break
            start = levels[depth]
            depth += 1
            levels[depth] = start + size
            for position in range(size):
                node = bfs.frontier[position]
                word = bfs.fresh[node]
                visits[start + position], masks[start + position] = node, word
                arriving = only(np.uint16(word), _sum_over_neighbors(counts, reverse, node))
                store(pending, position, arriving)
            _add_pending(pending, visits, start, size, counts)
        for level in range(depth - 1, -1, -1):
            start, size = levels[level], levels[level + 1] - levels[level]
            for position in range(size):
                node, mask = visits[start + position], masks[start + position]
                onward, count = _sum_over_neighbors(shares, graph, node), load(counts, node)
                store(pending, position, only(mask, onward + filled(masses[node]) / count))
            _add_pending(pending, visits, start, size, shares)
        for lane in range(len(batch)):
            # A source has no dependency on itself.
            shares[batch[lane], lane] = pending[0, lane] = masses[batch[lane]]
        source_masses = load(pending, 0)
        for position in range(n_seen):
            node = bfs.seen_nodes[position]
            word, count = bfs.seen[node], load(counts, node)
            onward = load(shares, node) - filled(masses[node]) / count
            sums[node] += total(only(np.uint16(word), onward * count * source_masses))
            store(counts, node, filled(0.0))
            store(shares, node, filled(0.0))
        finish(bfs, n_seen)


@inlined
def _sum_over_neighbors(table: FloatArray, graph: Csr, node: int) -> Lanes:
    rows = filled(0.0)
    for arc in range(graph.indptr[node], graph.indptr[node + 1]):
        rows = rows + load(table, graph.indices[arc])
    return rows


@inlined
def _add_pending(
    pending: FloatArray, visits: IntArray, start: int, size: int, table: FloatArray
) -> None:
    for position in range(size):
        node = visits[start + position]
        store(table, node, load(table, node) + load(pending, position))


@compiled
def _length_paths(
    graph: Csr,
    lengths: FloatArray,
    masses: FloatArray,
    sources: IntArray,
    betweenness: bool,
    scratch: _LengthScratch,
    sums: FloatArray,
) -> None:
    """Add each source's distances to the sums, and with `betweenness` its dependencies too."""
    (indptr, indices), (search, ranks, steps, paths) = graph, scratch
    distances = search.distances
    for source in sources:
        reached = search.order[: dijkstra(graph, lengths, source, search)]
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
    reached: IntArray, steps: IntArray, masses: FloatArray, paths: FloatArray, sums: FloatArray
) -> None:
    """Add one source's dependencies δ (Brandes 2001). The counts in `paths` start and end at 0.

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
    """Do the same with log σ, for counts beyond floating point. The share column then holds δ."""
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
