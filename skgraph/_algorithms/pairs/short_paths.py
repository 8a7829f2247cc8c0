"""Paths of two or three steps: drawn at random, or counted between given ends."""

import numpy as np

from skgraph._algorithms.core.csr import Csr, find_arc
from skgraph._algorithms.core.jit import compiled, helper
from skgraph._algorithms.core.ranges import even_ranges
from skgraph.graph.storage.offsets import offsets_of, run_at
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray
from skgraph.graph.structure import simplified, undirected_simple


class ShortPaths:
    """Paths of two steps follow direction. Those of three, for bipartite graphs, ignore it."""

    def __init__(self, store: Store, n_steps: int) -> None:
        store = simplified(store) if n_steps == 2 else undirected_simple(store)
        self.n_steps, self.out = n_steps, Csr.of_store(store)
        self.into = self.out.reversed() if store.directed[0] else self.out
        # A path is drawn by its middle: a node for two steps, and an arc for three.
        if n_steps == 2:
            through = self.into.degrees() * self.out.degrees()
        else:
            others = self.out.degrees() - 1
            through = others[self.out.sources()] * others[self.out.indices]
        self._offsets = offsets_of(through)
        self.total = int(self._offsets[-1])

    def draw_ends(self, size: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """The ends of uniformly drawn paths. With two steps they may be one node."""
        middles = run_at(self._offsets, rng.integers(self.total, size=size))
        if self.n_steps == 2:
            return _neighbor(self.into, middles, rng), _neighbor(self.out, middles, rng)
        first, second = self.out.sources()[middles], self.out.indices[middles]
        return _neighbor(self.out, first, rng, second), _neighbor(self.out, second, rng, first)

    def count(self, u: IntArray, v: IntArray, limits: FloatArray) -> Array:
        """The number of paths from u to v, counted no further than each pair's limit."""
        counts = np.empty(len(u), np.int64)
        columns = [frozen(column.astype(np.int64)) for column in (u, v, limits)]
        for start, stop in even_ranges(len(u), len(u) / 1e4):  # Ctrl-C works only between calls.
            parts = (column[start:stop] for column in columns)
            _count(self.out, self.into, self.n_steps, *parts, counts[start:stop])
        return counts

    def exist(self, u: IntArray, v: IntArray) -> Array:
        return self.count(u, v, np.ones(len(u))) > 0


def _neighbor(
    graph: Csr, nodes: IntArray, rng: np.random.Generator, excluded: IntArray | None = None
) -> Array:
    """A uniformly drawn neighbour of each node, other than `excluded`."""
    starts, sizes = graph.indptr[nodes].astype(np.int64), graph.degrees()[nodes]
    if excluded is None:
        return graph.indices[starts + rng.integers(sizes)]
    drawn = graph.indices[starts + rng.integers(sizes - 1)]
    return np.where(drawn == excluded, graph.indices[starts + sizes - 1], drawn)


@compiled
def _count(
    out: Csr, into: Csr, n_steps: int, u: IntArray, v: IntArray, limits: IntArray, counts: IntArray
) -> None:
    """Fill `counts` for `ShortPaths.count`."""
    for pair in range(len(u)):
        start, end, limit = u[pair], v[pair], limits[pair]
        if n_steps == 2:
            counts[pair] = _n_between(out, into, start, end, -1, limit)
            continue
        if _degree(out, start) > _degree(out, end):
            start, end = end, start
        count = 0
        for arc in range(out.indptr[start], out.indptr[start + 1]):
            second = np.int64(out.indices[arc])
            if second != end and count < limit:
                count += _n_between(out, into, second, end, start, limit - count)
        counts[pair] = count


@helper
def _degree(graph: Csr, node: int) -> int:
    return graph.indptr[node + 1] - graph.indptr[node]


@helper
def _n_between(out: Csr, into: Csr, start: int, end: int, skipped: int, limit: int) -> int:
    """Count the nodes w on paths start → w → end, by looking the shorter row up in the longer."""
    if _degree(out, start) > _degree(into, end):
        out, into, start, end = into, out, end, start
    count = 0
    for arc in range(out.indptr[start], out.indptr[start + 1]):
        middle = out.indices[arc]
        count += middle != skipped and find_arc(into.indptr, into.indices, end, middle) >= 0
        if count == limit:
            break
    return count
