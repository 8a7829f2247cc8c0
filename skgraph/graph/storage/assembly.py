"""From loose arcs to a Store: sorting, mirroring, and reading symmetry."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Columns, Store
from skgraph.graph.storage.threads import side_by_side
from skgraph.graph.storage.values import Array, IntArray

MAX_NODES = 2**31 - 1


def check_node_count(n_nodes: int) -> None:
    if n_nodes > MAX_NODES:
        raise ValueError(
            f"The input has {n_nodes:,} nodes, and the limit is {MAX_NODES:,}. Work in batches."
        )


def stable_order(keys: Array, n_keys: int) -> Array:
    """A stable argsort of integers below `n_keys` in linear time: scipy's transposition is one."""
    size = len(keys)
    if size < 2000:
        return np.argsort(keys, kind="stable")
    index = np.int32 if size <= MAX_NODES else np.int64
    parts = (
        np.ones(size, dtype=bool),
        keys.astype(index, copy=False),
        np.arange(size + 1, dtype=index),
    )
    return sparse.csr_array(parts, shape=(size, n_keys)).tocsc().indices


def _packed_order(keys: Array) -> Array:
    """A stable argsort that overwrites int64 keys. A plain sort of them, with their positions in
    the spare bits, is vectorised."""
    packed, n_bits = keys.view(np.uint64), len(keys).bit_length()
    packed <<= np.uint64(n_bits)
    packed |= np.arange(len(keys), dtype=np.min_scalar_type(len(keys)))
    packed.sort()
    packed &= np.uint64(2**n_bits - 1)
    return keys


def arc_order(
    sources: IntArray, targets: Array, n_nodes: int, labels: Array | None = None
) -> Array:
    """The stable order by source, then target, then label."""
    if labels is None and n_nodes**2 << len(sources).bit_length() <= 2**64:
        keys = sources.astype(np.int64) * n_nodes
        keys += targets
        return _packed_order(keys)
    if labels is None:
        order = stable_order(targets, n_nodes)
    else:
        order = stable_order(labels + 1, int(labels.max(initial=0)) + 2)
        order = order[stable_order(targets[order], n_nodes)]
    return order[stable_order(sources[order], n_nodes)]


def repeats_previous(*columns: Array | None) -> Array:
    """Whether each row equals the one before it in all the given columns."""
    present = [column for column in columns if column is not None]
    same = np.ones(len(present[0]), dtype=bool)
    same[:1] = False
    for column in present:
        same[1:] &= column[1:] == column[:-1]
    return same


def assemble(
    offsets: IntArray,
    directed: Array,
    sources: IntArray,
    targets: Array,
    arcs: Columns,
    *,
    mirror: bool = False,
) -> Store:
    """A Store without node data, from arcs between rows that lie within their graphs' ranges.

    With `mirror`, each edge of an undirected graph is given once.
    """
    n_nodes = int(offsets[-1])
    check_node_count(n_nodes)
    sources, targets = sources.astype(np.int32, copy=False), targets.astype(np.int32, copy=False)
    is_mirrored = None
    if mirror and not directed.all():
        is_mirrored = sources != targets
        if directed.any():
            is_mirrored &= ~np.repeat(directed, np.diff(offsets))[sources]
        if (swap := is_mirrored & (sources > targets)).any():
            sources, targets = np.where(swap, targets, sources), np.where(swap, sources, targets)
    same_row = sources[1:] == sources[:-1]
    if not np.all((sources[1:] > sources[:-1]) | (same_row & (targets[1:] > targets[:-1]))):
        order = arc_order(sources, targets, n_nodes, arcs.get("label"))
        sources, targets = sources[order], targets[order]
        is_mirrored = None if is_mirrored is None else is_mirrored[order]
        arcs = {name: column[order] for name, column in arcs.items()}
    sizes = np.bincount(sources, minlength=n_nodes)
    simple = not (np.any(sources == targets) or repeats_previous(sources, targets).any())
    if is_mirrored is not None:
        sizes, targets, arcs = _with_reverses(sizes, sources, targets, arcs, is_mirrored)
    indptr = offsets_of(sizes)
    indices = targets - np.repeat(offsets[:-1].astype(np.int32), np.diff(indptr[offsets]))
    return Store(offsets, np.array(directed, dtype=bool), indptr, indices, simple, arcs=arcs)


def _with_reverses(
    sizes: Array, sources: IntArray, targets: Array, arcs: Columns, is_mirrored: Array
) -> tuple[Array, Array, Columns]:
    """Add the reverse of each mirrored arc. Those lead upwards, so their reverses open a row.

    Parallel edges then stand in one order at both ends.
    """
    keys = np.where(is_mirrored, targets.astype(np.int64), len(sizes))
    n_reverses = np.bincount(keys, minlength=len(sizes) + 1)[:-1]
    order = _packed_order(keys)[: n_reverses.sum()]
    runs = np.column_stack([n_reverses, sizes]).ravel()
    is_reverse = np.tile([True, False], len(sizes)).repeat(runs)

    def merged(backward: Array, forward: Array) -> Array:
        column = np.empty((len(is_reverse), *forward.shape[1:]), forward.dtype)
        column[is_reverse], column[~is_reverse] = backward.take(order, axis=0), forward
        return column

    arcs = {name: merged(column, column) for name, column in arcs.items()}
    return sizes + n_reverses, merged(sources, targets), arcs


def assemble_distinct(
    n_nodes: int, directed: bool, sources: IntArray, targets: Array, data: Columns
) -> Store | None:
    """Assemble one graph with a single sort, of arcs that are packed with their row numbers.

    Edges that carry no data may repeat, and become one. None if edges with data repeat.
    """
    check_node_count(n_nodes)
    node_bits, row_bits = n_nodes.bit_length(), len(sources).bit_length() * bool(data)
    if 2 * node_bits + row_bits > 63:
        return None
    is_loop = sources == targets
    ways = [(sources, targets), (targets, sources)][: 1 if directed else 2]
    packed = np.empty((len(ways), len(sources)), np.int64)

    def pack(way: int) -> None:
        keys = np.left_shift(ways[way][0], node_bits, out=packed[way], dtype=np.int64)
        keys |= ways[way][1]
        if data:
            keys <<= row_bits
            keys |= np.arange(len(keys), dtype=np.min_scalar_type(len(keys)))

    def unpack(keys: Array) -> tuple[Array, Array, Columns] | None:
        keys.sort()
        rows = keys & (2**row_bits - 1) if data else keys[:0]
        keys >>= row_bits
        if (repeated := repeats_previous(keys)).any():
            if data and np.any(repeated & ~repeats_previous(rows)):  # a loop is its own reverse
                return None
            keys, rows = keys[~repeated], rows[~repeated[: len(rows)]]
        indices = np.bitwise_and(keys, 2**node_bits - 1, dtype=np.int32, casting="unsafe")
        keys >>= node_bits
        starts = np.flatnonzero(~repeats_previous(keys))
        degrees = np.zeros(n_nodes, np.int64)
        degrees[keys[starts]] = np.diff(starts, append=len(keys))
        return degrees, indices, {name: column.take(rows) for name, column in data.items()}

    side_by_side(pack, range(len(ways)), len(sources))
    parts: list[Any] = side_by_side(unpack, _halves(packed.reshape(-1), row_bits), len(sources))
    if None in parts:
        return None
    degrees, indices, columns = zip(*parts)
    arcs = {name: np.concatenate([part[name] for part in columns]) for name in data}
    structure = offsets_of(sum(degrees)), np.concatenate(indices), not is_loop.any()
    return Store(np.array([0, n_nodes], np.int64), np.array([directed]), *structure, arcs=arcs)


def _halves(keys: Array, row_bits: int) -> list[Array]:
    """Split keys into a lower and an upper half, to sort side by side. Equal arcs stay together."""
    if (middle := len(keys) // 2) > 1000:
        keys.partition(middle)
        if keys[:middle].max() >> row_bits < keys[middle] >> row_bits:
            return [keys[:middle], keys[middle:]]
    return [keys]


def unmatched_arcs(store: Store, tolerance: float = 0.0) -> tuple[Array, Array]:
    """Where the matrix differs from its transpose, and the arc that the transpose has there."""
    sources, targets = store.sources(), store.targets()
    reverse = stable_order(targets, store.n_nodes)
    unmatched = (targets[reverse] != sources) | (sources[reverse] != targets)
    if (labels := store.arcs.get("label")) is not None:
        unmatched |= labels[reverse] != labels
    if (weights := store.arcs.get("weight")) is not None:
        unmatched |= ~np.isclose(weights[reverse], weights, rtol=tolerance, atol=0, equal_nan=True)
    return unmatched, reverse


def read_symmetry(store: Store, tolerance: float = 0.0) -> Store:
    """Mark as undirected the graphs whose matrices are symmetric, up to rounding."""
    unmatched, reverse = unmatched_arcs(store, tolerance)
    directed = np.diff(offsets_of(unmatched)[store.arc_offsets]) > 0
    arcs = dict(store.arcs)
    if "weight" in arcs and tolerance:
        weights = arcs["weight"]
        one_way = np.repeat(directed, np.diff(store.arc_offsets))
        arcs["weight"] = np.where(one_way, weights, np.maximum(weights, weights[reverse]))
    return replace(store, directed=directed, arcs=arcs)
