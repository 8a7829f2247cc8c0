"""Each graph's shortest paths, counted by (source label, target label, distance)."""

import numpy as np

from skgraph.algorithms.bags import Bags, add_key, table_for
from skgraph.algorithms.bfs import WIDTH, advance, arrival, begin, finish, search_state
from skgraph.algorithms.bits import ONE, ZERO, lowest_bit, popcount
from skgraph.algorithms.compiled import compiled, helper
from skgraph.algorithms.csr import Csr
from skgraph.algorithms.dijkstra import dijkstra, heap_for
from skgraph.algorithms.hashing import mix
from skgraph.algorithms.label_groups import group_by_label
from skgraph.graph.store import Store, frozen
from skgraph.graph.values import Array


def shortest_path_bags(store: Store, colors: Array, lengths: Array | None) -> Bags:
    """For simple graphs. Distances that agree in their first 32 bits are equal."""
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
    indptr = np.zeros(store.n_graphs + 1, dtype=np.int64)
    keys: Array
    counts: Array
    keys, counts, done = np.empty(0, dtype=np.uint64), np.empty(0), 0
    capacity = int(min(np.square(sizes).sum(), 1 << 17)) + 1
    while done < store.n_graphs:  # a graph that runs out of room is counted again with more
        keys, counts = (
            np.append(a[: indptr[done]], np.empty(capacity, a.dtype)) for a in (keys, counts)
        )
        done = loop(store.offsets, *graphs, *data, done, table_for(capacity), indptr, keys, counts)
        capacity *= 4
    return Bags(indptr, keys[: indptr[-1]].copy(), counts[: indptr[-1]].copy())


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
    start: int,
    table: Array,
    ends: Array,
    keys: Array,
    counts: Array,
) -> int:
    # Sources come sorted by label, so those of one label are a run of bits in a search's word.
    size = ends[start]
    for graph in range(start, len(offsets) - 1):
        base, stop = offsets[graph], offsets[graph + 1]
        rows = indptr[base : stop + 1]
        for first in range(base, stop, WIDTH):
            batch = sources[first : min(first + WIDTH, stop)]
            run = 0
            for bit in range(len(batch)):
                if bit == 0 or labels[base + batch[bit]] != labels[base + batch[run]]:
                    run, masks[bit] = bit, ZERO
                masks[run] |= ONE << np.uint64(bit)
                run_of[bit] = run
            n_fresh = n_seen = begin(batch, bits, lists)
            distance = 0.0
            while n_fresh:
                n_fresh, n_seen = advance(rows, indices, bits, lists, n_fresh, n_seen)
                distance += 1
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
            if size == len(keys):
                return graph
        ends[graph + 1] = size
    return len(offsets) - 1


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
    start: int,
    table: Array,
    ends: Array,
    keys: Array,
    counts: Array,
) -> int:
    size = ends[start]
    for graph in range(start, len(offsets) - 1):
        base, stop = offsets[graph], offsets[graph + 1]
        rows = indptr[base : stop + 1]
        for source in range(stop - base):
            n_reached = dijkstra(
                rows, indices, lengths, source, distances, order, heap_keys, heap_items
            )
            for node in order[:n_reached]:
                if node != source and size < len(keys):
                    key = _key(colors[base + source], colors[base + node], distances[node])
                    size = add_key(table, keys, counts, ends[graph], size, key, 1.0)
                distances[node] = np.inf
            if size == len(keys):
                return graph
        ends[graph + 1] = size
    return len(offsets) - 1
