"""Dealing pairs into folds, and hiding each fold's known edges."""

import warnings

import numpy as np

from skgraph.algorithms.csr import Csr
from skgraph.algorithms.hashing import mix_array
from skgraph.algorithms.pair_groups import deal_pairs, find_arcs, group_pairs
from skgraph.algorithms.work import Runner
from skgraph.graph.labels import Categories
from skgraph.graph.store import Store
from skgraph.graph.structure import without_pairs
from skgraph.graph.values import Array

_MANY_PAIRS = 200


def warn_of_only_edges(store: Store, u: Array, v: Array) -> None:
    parts, graph = (slice(_MANY_PAIRS), slice(None)), Csr.of_store(store)
    if len(u) >= _MANY_PAIRS and all(find_arcs(graph, u[p], v[p], Runner()).all() for p in parts):
        warnings.warn(
            f"All {len(u):,} pairs are edges, so they are scored on a thinner graph than a call "
            "with only non-edges would be, and a classifier could learn that. Transform both "
            "classes in one call, or pass hide_edges=False to describe existing edges.",
            UserWarning,
            stacklevel=5,
        )


def folds_of(store: Store, u: Array, v: Array, n_folds: int) -> Array:
    """A fixed hash of the two ids, in either order unless the graph is directed."""
    ids = store.node_ids()
    used = np.zeros(len(ids), dtype=bool)
    used[u] = used[v] = True
    hashes = np.zeros(len(ids), dtype=np.uint64)
    try:
        keys = (
            ids[used].view(np.uint64)
            if ids.dtype == np.int64
            else Categories(tuple(ids[used])).hashes
        )
    except TypeError:  # ids such as frozensets have no spelling that all processes share
        keys = np.flatnonzero(used).astype(np.uint64)
    hashes[used] = mix_array(keys)
    others = mix_array(hashes) if store.directed[0] else hashes
    return deal_pairs(hashes, others, u, v, n_folds)


class Folds:
    """A sequence of (rows of the pairs, the graph to score them on).

    Folds that hold no known edge all see the whole graph, so they come as one.
    """

    def __init__(
        self, store: Store, u: Array, v: Array, n_folds: int | None, runner: Runner
    ) -> None:
        self.store, self.u, self.v = store, u, v
        self.known = (
            np.zeros(len(u), bool)
            if n_folds is None
            else find_arcs(Csr.of_store(store), u, v, runner)
        )
        self.rows: list[Array | slice] = [slice(None)] if len(u) else []
        if n_folds is not None and self.known.any():
            folds = folds_of(store, u, v, n_folds)
            has_edges = np.bincount(folds[self.known], minlength=n_folds) > 0
            folds = (np.cumsum(has_edges) * has_edges).astype(np.int32).take(folds)
            groups, order = group_pairs(folds, v, n_folds + 1, None)
            self.rows = list(np.split(order, groups.starts[1:-1]))

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, fold: int) -> tuple[Array | slice, Store]:
        rows = self.rows[fold]
        hidden = self.known if isinstance(rows, slice) else rows[self.known[rows]]
        return rows, without_pairs(self.store, self.u[hidden], self.v[hidden])
