"""Dealing pairs into folds, and hiding each fold's edges.

A pair's textbook row is computed on the whole graph. Its cross-fitted row is computed on the graph
without all edges of the pair's fold, so it depends on nothing but the pair and the graph.
"""

from typing import Any

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.hashing import mix_array
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.pairs.batches import deal_pairs, find_arcs, group_pairs
from skgraph.graph.normalization import Normalization, normalized
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray, as_column, factorize
from skgraph.graph.views import Pairs

NO_FOLD = -1  # of a pair that gets its textbook row, and of an arc that is never hidden


def edges_among(pairs: Pairs, both_ways: bool, runner: Runner) -> Array:
    """Whether each pair is an edge. With `both_ways`, an arc in either direction counts."""
    arcs, (u, v) = Csr.of_store(store_of(pairs.graph)), pairs.positions.T
    found = find_arcs(arcs, u, v, runner)
    return found | find_arcs(arcs, v, u, runner) if both_ways and pairs.graph.directed else found


def pair_numbers(pairs: Pairs, both_ways: bool) -> Array:
    """One number for each pair of the graph; with `both_ways`, the same in either order."""
    u, v = pairs.positions.T
    if both_ways:
        u, v = np.minimum(u, v), np.maximum(u, v)
    return u.astype(np.int64) * pairs.graph.n_nodes + v


def has_classes(y: Any) -> bool:
    """Whether the targets differ at all."""
    return y is not None and len(factorize(as_column(y), "target", "y[{}]".format)[1]) > 1


class FoldHash:
    """A fixed hash of a pair's two ids, which deals it into one of `n_folds`."""

    def __init__(self, id_hashes: Array, n_folds: int, both_ways: bool) -> None:
        self.n_folds, self._first = n_folds, mix_array(id_hashes)
        self._second = self._first if both_ways else mix_array(self._first)

    def of_pairs(self, u: IntArray, v: IntArray) -> Array:
        return deal_pairs(self._first, self._second, u, v, self.n_folds)

    def of_arcs(self, store: Store) -> Array:
        """Loops are no links, and stay in view."""
        sources, targets = store.sources(), store.targets()
        folds = self.of_pairs(sources, targets)
        return folds if store.simple else np.where(sources == targets, NO_FOLD, folds)


class Folds:
    """A sequence of (rows of the pairs, the graph to score them on).

    Pairs whose fold holds no arc see the whole graph, so they come as one with the textbook rows.
    """

    def __init__(
        self,
        store: Store,
        pair_folds: Array | None = None,
        arc_folds: Array | None = None,
        normalization: Normalization | None = None,
    ) -> None:
        self._store, self._arc_folds, self._normalization = store, arc_folds, normalization
        self._parts: list[tuple[int, Array | slice]] = [(NO_FOLD, slice(None))]
        if pair_folds is not None and arc_folds is not None:
            n_groups = int(pair_folds.max()) + 2
            has_arcs = np.bincount(arc_folds + 1, minlength=n_groups)[:n_groups] > 0
            group_of = (np.arange(n_groups, dtype=np.int32) * has_arcs).take(pair_folds + 1)
            groups, order = group_pairs(group_of, group_of, n_groups, None)
            folds = groups.sources.astype(np.int64) - 1
            self._parts = list(zip(folds.tolist(), np.split(order, groups.starts[1:-1])))

    def __len__(self) -> int:
        return len(self._parts)

    def __getitem__(self, part: int) -> tuple[Array | slice, Store]:
        fold, rows = self._parts[part]
        if fold == NO_FOLD or self._arc_folds is None:
            return rows, self._store
        return rows, normalized(self._store.keep_arcs(self._arc_folds != fold), self._normalization)
