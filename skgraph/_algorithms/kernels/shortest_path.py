"""Each graph's shortest paths, counted by (source label, target label, distance)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from skgraph._algorithms.core.bits import ONE, ZERO, lowest_bit, popcount
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.hashing import mix
from skgraph._algorithms.core.jit import compiled, helper
from skgraph._algorithms.core.runner import stop_if_cancelled
from skgraph._algorithms.kernels.bags import Bags, add_key, table_for
from skgraph._algorithms.kernels.label_groups import group_by_label
from skgraph._algorithms.paths.bfs import WIDTH, advance, arrival, begin, finish, search_state
from skgraph._algorithms.paths.dijkstra import dijkstra, heap_for
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array

MAX_FEATURES = 10_000_000  # of one graph, which take about 1 GB
# The loops return after this many steps, so that Ctrl-C is heard, and go on from a cursor: the
# graph, its next source, and the number of keys so far.
_STEPS_A_CALL = 5_000_000
_GRAPH, _SOURCE, _SIZE = range(3)


def _loop_for(store: Store, colors: Array, lengths: Array | None) -> Callable[..., None]:
    """The compiled loop with its graphs and scratch arrays. It takes the rest of its arguments."""
    graphs, sizes = Csr.of(store.indptr, store.indices), np.diff(store.offsets)
    largest = int(sizes.max(initial=0))
    data: tuple[Array, ...]
    if lengths is None:
        groups = group_by_label(store, colors)
        sources = (groups.order - np.repeat(store.offsets[:-1], sizes)).astype(np.uint32)
        cells = np.zeros((2, WIDTH * int(np.diff(groups.offsets).max(initial=0)) + 1), np.uint64)
        runs = np.empty(WIDTH, np.uint64), np.empty(WIDTH, np.int64)
        loop, data = (
            _count_hops,
            (sources, groups.local, colors, cells, *runs, *search_state(largest)),
        )
    else:
        state = np.full(largest, np.inf), np.empty(largest, np.uint32), *heap_for(len(lengths))
        loop, data = _count_lengths, (frozen(lengths), colors, *state)
    return partial(loop, store.offsets, *graphs, *data)


def search_first_sources(store: Store, colors: Array, lengths: Array | None) -> float:
    """Make one call of the loop on one graph, and return the share of its sources that it did."""
    cursor, room = np.zeros(3, np.int64), 1 << 17
    bag = np.zeros(2, np.int64), np.empty(room, np.uint64), np.empty(room)
    _loop_for(store, colors, lengths)(cursor, table_for(room), *bag)
    return 1 if cursor[_GRAPH] else min(cursor[_SOURCE] / store.n_nodes, 1)


def shortest_path_bags(store: Store, colors: Array, lengths: Array | None) -> Bags:
    """For simple graphs. Distances that agree in their first 32 bits are equal."""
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
            loop(cursor, table, indptr, keys, counts)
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
    offsets: Array,
    indptr: Array,
    indices: Array,
    sources: Array,
    labels: Array,
    colors: Array,
    cells: Array,
    masks: Array,
    run_of: Array,
    bits: Array,
    lists: Array,
    cursor: Array,
    table: Array,
    ends: Array,
    keys: Array,
    counts: Array,
) -> None:
    # Sources come sorted by label, so those of one label are a run of bits in a search's word.
    size, n_steps = cursor[_SIZE], 0
    for graph in range(cursor[_GRAPH], len(offsets) - 1):
        base, stop = offsets[graph], offsets[graph + 1]
        rows = indptr[base : stop + 1]
        for first in range(base + cursor[_SOURCE], stop, WIDTH):
            batch = sources[first : min(first + WIDTH, stop)]
            run = 0
            for bit in range(len(batch)):
                if bit == 0 or labels[base + batch[bit]] != labels[base + batch[run]]:
                    run, masks[bit] = bit, ZERO
                masks[run] |= ONE << np.uint64(bit)
                run_of[bit] = run
            n_fresh = n_seen = begin(batch, bits, lists)
            distance, n_cells = 0.0, 0
            while n_fresh:
                n_fresh, n_seen = advance(rows, indices, bits, lists, n_fresh, n_seen)
                distance += 1
                n_steps += n_fresh + n_cells
                n_cells = 0
                for position in range(n_fresh):
                    node, word = arrival(bits, lists, position)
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
                        size = add_key(
                            table, keys, counts, ends[graph], size, key, np.float64(cells[0, cell])
                        )
                    cells[0, cell] = ZERO
            finish(bits, lists, n_seen)
            if size == len(keys) or n_steps > _STEPS_A_CALL:
                cursor[_GRAPH], cursor[_SOURCE], cursor[_SIZE] = graph, first + WIDTH - base, size
                return
        ends[graph + 1], cursor[_SOURCE] = size, 0
    cursor[_GRAPH] = len(offsets) - 1


@compiled
def _count_lengths(
    offsets: Array,
    indptr: Array,
    indices: Array,
    lengths: Array,
    colors: Array,
    distances: Array,
    order: Array,
    heap_keys: Array,
    heap_items: Array,
    cursor: Array,
    table: Array,
    ends: Array,
    keys: Array,
    counts: Array,
) -> None:
    size, n_steps = cursor[_SIZE], 0
    for graph in range(cursor[_GRAPH], len(offsets) - 1):
        base, stop = offsets[graph], offsets[graph + 1]
        rows = indptr[base : stop + 1]
        for source in range(cursor[_SOURCE], stop - base):
            n_reached = dijkstra(
                rows, indices, lengths, source, distances, order, heap_keys, heap_items
            )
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
