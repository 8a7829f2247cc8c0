"""The forms in which methods see a graph: its degrees, and its simple version."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from skgraph.graph.storage.assembly import assemble, repeats_previous
from skgraph.graph.storage.offsets import ranges
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array, IntArray

# The share of arcs that may lack their reverse in a reciprocal graph. Where direction means
# something, more do: 29% in the e-mail network email-Eu-core.
_MOST_ONE_WAY = 0.15


def row_sums(store: Store, weights: Array | None) -> Array:
    """Sum each row of the adjacency matrix, in which a loop stands once."""
    if weights is None:
        return np.diff(store.indptr)
    return np.bincount(store.sources(), weights, store.n_nodes)


def degrees(store: Store, direction: str = "both", weights: Array | None = None) -> Array:
    """Count as networkx does: a loop twice, each parallel edge once, and an arc at both ends.

    In an undirected graph, "in" and "out" are the degree too.
    """
    n_nodes = store.n_nodes
    leaving = row_sums(store, weights)
    if store.simple and not store.directed.any():
        return leaving
    targets = store.targets()
    is_directed = np.repeat(store.directed, np.diff(store.offsets))
    counted = is_directed[targets] | (store.sources() == targets)
    arriving = np.bincount(targets[counted], None if weights is None else weights[counted], n_nodes)
    directed = {"in": arriving, "out": leaving, "both": leaving + arriving}[direction]
    return np.where(is_directed, directed, leaving + arriving)


def edge_mask(store: Store) -> Array:
    """Mark one arc for each edge."""
    one_way = np.repeat(store.directed, np.diff(store.arc_offsets))
    return one_way | (store.sources() <= store.targets())


def simplified(store: Store, *, by_label: bool = False) -> Store:
    """Drop loops and parallel arcs. `by_label` keeps parallel arcs whose labels differ."""
    if store.simple:
        return store
    sources, targets = store.sources(), store.targets()
    labels = store.arcs.get("label") if by_label else None
    keep = (sources != targets) & ~repeats_previous(sources, targets, labels)
    return replace(store.keep_arcs(keep), simple=labels is None)


def reversed_arcs(store: Store) -> Store:
    """Reverse every arc."""
    if not store.directed.any():
        return store
    return store.with_structure(
        assemble(store.offsets, store.directed, store.targets(), store.sources(), store.arcs)
    )


def both_ways(store: Store) -> Store:
    """Turn each arc into an undirected, unlabelled edge. A mutual pair becomes two edges."""
    edges = store.with_columns({}, {}).keep_arcs(edge_mask(store))
    undirected = np.zeros(store.n_graphs, dtype=bool)
    return store.with_structure(
        assemble(store.offsets, undirected, edges.sources(), edges.targets(), {}, mirror=True)
    )


def undirected_simple(store: Store) -> Store:
    """Keep one unlabelled edge for each pair of joined, distinct nodes, for counting methods."""
    return simplified(
        both_ways(store) if store.directed.any() else store.with_columns(store.nodes, {})
    )


def shortest_arcs(store: Store, lengths: Array) -> tuple[Store, Array]:
    """The simple graph, in which the shortest of parallel arcs stands for them, and its lengths."""
    store = store.with_columns(store.nodes, {"length": lengths}).keep_arcs(np.isfinite(lengths))
    if not store.simple:
        is_first = ~repeats_previous(store.sources(), store.targets())
        least = np.minimum.reduceat(store.arcs["length"], np.flatnonzero(is_first))
        store = simplified(store.keep_arcs(is_first).with_columns(store.nodes, {"length": least}))
    return store, store.arcs["length"]


def without_pairs(store: Store, u: IntArray, v: IntArray, *, reverses: bool = False) -> Store:
    """One graph less every edge u → v, parallel ones included, and with `reverses` v → u too."""
    if not len(u):
        return store
    if reverses or not store.directed[0]:
        u, v = np.append(u, v), np.append(v, u)
    # Only the rows that lose something are searched.
    rows, gone = np.unique(u), np.sort(u.astype(np.int64) * store.n_nodes + v)
    sizes = store.indptr[rows + 1] - store.indptr[rows]
    arcs = ranges(store.indptr[rows], sizes)
    keys = np.repeat(rows.astype(np.int64) * store.n_nodes, sizes) + store.indices[arcs]
    first, last = np.searchsorted(keys, gone), np.searchsorted(keys, gone, side="right")
    keep = np.ones(len(store.indices), dtype=bool)
    keep[arcs[ranges(first, last - first)]] = False
    return store.keep_arcs(keep)


def is_reciprocal(store: Store) -> bool:
    """Whether nearly every arc of a directed graph has its reverse.

    That is an undirected network in directed form, in which an arc gives its reverse away.
    """
    if not store.directed[0]:
        return False
    n_arcs = len(simplified(store.with_columns({}, {})).indices)
    n_one_way = len(undirected_simple(store).indices) - n_arcs
    return n_arcs > 0 and n_one_way <= _MOST_ONE_WAY * n_arcs


def adjacency_arrays(store: Store) -> tuple[Array, Array, Array]:
    """Read-only CSR data, indices and indptr, with the weights of parallel edges added."""
    index = np.int32 if len(store.indices) < 2**31 else np.int64
    data = store.weights()
    parts = data, store.targets().astype(index, copy=False), store.indptr.astype(index)
    matrix = sparse.csr_array(parts, shape=(store.n_nodes,) * 2, copy=not store.simple)
    if not store.simple:
        matrix.sum_duplicates()
    return frozen(matrix.data), frozen(matrix.indices), frozen(matrix.indptr)


def has_parallel_edges(store: Store) -> bool:
    return not store.simple and bool(repeats_previous(store.sources(), store.targets()).any())
