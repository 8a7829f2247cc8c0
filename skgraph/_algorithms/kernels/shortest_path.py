"""Each graph's shortest paths, counted by (source label, target label, distance)."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE, ZERO, lowest_bit, popcount
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.hashing import mix
from skgraph._algorithms.core.jit import compiled, helper
from skgraph._algorithms.core.runner import stop_if_cancelled
from skgraph._algorithms.kernels.bags import Bags, add_key, table_for
from skgraph._algorithms.kernels.label_groups import group_by_label
from skgraph._algorithms.paths.bfs import WIDTH, BfsState, advance, begin, bfs_state, finish
from skgraph._algorithms.paths.dijkstra import DijkstraState, dijkstra, dijkstra_state
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray

MAX_FEATURES = 10_000_000  # of one graph, which take about 1 GB
# The loops return after this many steps, so that Python can handle Ctrl-C. They resume from a
# cursor, which holds the graph, its next source, and the number of keys so far.
_STEPS_A_CALL = 5_000_000
_GRAPH, _SOURCE, _SIZE = range(3)


class _Graphs(NamedTuple):
    offsets: IntArray  # each graph's first node
    arcs: Csr  # Targets are numbered within their graph.
    colors: IntArray


class _LabelRuns(NamedTuple):
    """Sources are sorted by label, so those of one label are a run of bits in a search's word."""

    sources: IntArray
    labels: IntArray  # of each node, numbered within its graph
    masks: IntArray  # the bits of each run, stored at its first bit
    run_of: IntArray  # the first bit of each bit's run
    cells: IntArray  # Row 0 counts paths by (target label, run). Row 1 lists the cells in use.


def _loop_for(store: Store, colors: IntArray, lengths: FloatArray | None) -> Callable[..., None]:
    """Bind a loop to its graphs and scratch arrays. It then takes a cursor, a table and bags."""
    graphs = _Graphs(store.offsets, Csr.of(store.indptr, store.indices), colors)
    sizes = np.diff(store.offsets)
    largest = int(sizes.max(initial=0))
    if lengths is not None:
        search = dijkstra_state(largest, len(lengths))
        return partial(_count_lengths, graphs, frozen(lengths), search)
    groups = group_by_label(store, colors)
    sources = (groups.order - np.repeat(store.offsets[:-1], sizes)).astype(np.uint32)
    cells = np.zeros((2, WIDTH * int(np.diff(groups.offsets).max(initial=0)) + 1), np.uint64)
    masks, run_of = np.empty(WIDTH, np.uint64), np.empty(WIDTH, np.int64)
    runs = _LabelRuns(sources, groups.local, masks, run_of, cells)
    return partial(_count_hops, graphs, runs, bfs_state(largest))


def search_first_sources(store: Store, colors: IntArray, lengths: FloatArray | None) -> float:
    """Make one call of the loop on one graph, and return the share of its sources that it did."""
    cursor, room = np.zeros(3, np.int64), 1 << 17
    bags = Bags(np.zeros(2, np.int64), np.empty(room, np.uint64), np.empty(room))
    _loop_for(store, colors, lengths)(cursor, table_for(room), bags)
    return 1 if cursor[_GRAPH] else min(cursor[_SOURCE] / store.n_nodes, 1)


def shortest_path_bags(store: Store, colors: IntArray, lengths: FloatArray | None) -> Bags:
    """The graphs must be simple. Distances that agree in their first 32 bits count as equal."""
    loop, sizes = _loop_for(store, colors, lengths), np.diff(store.offsets)
    indptr = np.zeros(store.n_graphs + 1, dtype=np.int64)
    keys: Array
    counts: Array
    keys, counts = np.empty(0, dtype=np.uint64), np.empty(0)
    capacity = int(min(np.square(sizes).sum(), 1 << 17)) + 1
    cursor = np.zeros(3, np.int64)
    while cursor[_GRAPH] < store.n_graphs:  # a graph that runs out of room is counted again
        cursor[_SOURCE], cursor[_SIZE] = 0, indptr[cursor[_GRAPH]]
        keys, counts = (
            np.append(a[: cursor[_SIZE]], np.empty(capacity, a.dtype)) for a in (keys, counts)
        )
        table = table_for(capacity)
        while cursor[_GRAPH] < store.n_graphs and cursor[_SIZE] < len(keys):
            stop_if_cancelled()
            loop(cursor, table, Bags(indptr, keys, counts))
        if cursor[_SIZE] - indptr[cursor[_GRAPH]] > MAX_FEATURES:
            raise too_many_features(f"A graph of {sizes[cursor[_GRAPH]]:,} nodes")
        capacity = min(4 * capacity, MAX_FEATURES + 1)
    return Bags(indptr, keys[: indptr[-1]].copy(), counts[: indptr[-1]].copy())


def too_many_features(graph: str) -> MemoryError:
    return MemoryError(
        f"{graph} has over {MAX_FEATURES:,} distinct triples of two labels and a distance, which "
        "is the limit. Such labels or distances are too fine to match between graphs. Use fewer "
        'labels or initial_labels="uniform", round the weights, or use WLKernel.'
    )


@helper
def _key(source_color: np.uint64, target_color: np.uint64, distance: float) -> np.uint64:
    rounded = (np.float64(distance).view(np.uint64) + np.uint64(1 << 19)) >> np.uint64(20)
    return mix(mix(source_color + rounded) ^ target_color)


@compiled
def _count_hops(
    graphs: _Graphs, runs: _LabelRuns, bfs: BfsState, cursor: IntArray, table: IntArray, bags: Bags
) -> None:
    """Add the shortest paths by hops to the bags, from the cursor until a pause or a full bag."""
    (offsets, arcs, colors), (ends, keys, counts) = graphs, bags
    sources, labels, masks, run_of, cells = runs
    size, n_steps = cursor[_SIZE], 0
    for graph in range(cursor[_GRAPH], len(offsets) - 1):
        base, stop = offsets[graph], offsets[graph + 1]
        rows = Csr(arcs.indptr[base : stop + 1], arcs.indices)
        for first in range(base + cursor[_SOURCE], stop, WIDTH):
            batch = sources[first : min(first + WIDTH, stop)]
            run = 0
            for bit in range(len(batch)):
                if bit == 0 or labels[base + batch[bit]] != labels[base + batch[run]]:
                    run, masks[bit] = bit, ZERO
                masks[run] |= ONE << np.uint64(bit)
                run_of[bit] = run
            n_fresh = n_seen = begin(bfs, batch)
            distance, n_cells = 0.0, 0
            while n_fresh:
                n_fresh, n_seen = advance(rows, bfs, n_fresh, n_seen)
                distance += 1
                n_steps += n_fresh + n_cells
                n_cells = 0
                for position in range(n_fresh):
                    node = bfs.frontier[position]
                    word = bfs.fresh[node]
                    while word:
                        run = run_of[lowest_bit(word)]
                        cell = WIDTH * labels[base + node] + run
                        cells[1, n_cells] = WIDTH * (base + node) + run
                        n_cells += cells[0, cell] == ZERO
                        cells[0, cell] += np.uint64(popcount(word & masks[run]))
                        word &= ~masks[run]
                for position in range(n_cells):
                    target, run = divmod(int(np.int64(cells[1, position])), WIDTH)
                    cell = WIDTH * labels[target] + run
                    if size < len(keys):
                        key = _key(colors[base + batch[run]], colors[target], distance)
                        count = np.float64(cells[0, cell])
                        size = add_key(table, keys, counts, ends[graph], size, key, count)
                    cells[0, cell] = ZERO
            finish(bfs, n_seen)
            if size == len(keys) or n_steps > _STEPS_A_CALL:
                cursor[_GRAPH], cursor[_SOURCE], cursor[_SIZE] = graph, first + WIDTH - base, size
                return
        ends[graph + 1], cursor[_SOURCE] = size, 0
    cursor[_GRAPH] = len(offsets) - 1


@compiled
def _count_lengths(
    graphs: _Graphs,
    lengths: FloatArray,
    search: DijkstraState,
    cursor: IntArray,
    table: IntArray,
    bags: Bags,
) -> None:
    """Do what `_count_hops` does, for arcs with lengths."""
    (offsets, arcs, colors), (ends, keys, counts) = graphs, bags
    distances, order = search.distances, search.order
    size, n_steps = cursor[_SIZE], 0
    for graph in range(cursor[_GRAPH], len(offsets) - 1):
        base, stop = offsets[graph], offsets[graph + 1]
        rows = Csr(arcs.indptr[base : stop + 1], arcs.indices)
        for source in range(cursor[_SOURCE], stop - base):
            n_reached = dijkstra(rows, lengths, source, search)
            for node in order[:n_reached]:
                if node != source and size < len(keys):
                    key = _key(colors[base + source], colors[base + node], distances[node])
                    size = add_key(table, keys, counts, ends[graph], size, key, 1.0)
                distances[node] = np.inf
            n_steps += 5 * n_reached
            if size == len(keys) or n_steps > _STEPS_A_CALL:
                cursor[_GRAPH], cursor[_SOURCE], cursor[_SIZE] = graph, source + 1, size
                return
        ends[graph + 1], cursor[_SOURCE] = size, 0
    cursor[_GRAPH] = len(offsets) - 1
