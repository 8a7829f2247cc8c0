"""Pairs that could become links: listed in blocks, or drawn without being listed."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph.graph.facts import links
from skgraph.graph.storage.offsets import offsets_of, ranges, run_at
from skgraph.graph.storage.sides import sides_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import undirected_simple

BLOCK = 1_000_000  # pairs


class PairSpace:
    """Numbers the pairs of nodes within groups. In a bipartite graph they cross the sides.

    Nodes are ranked so that each one's partners are a range of ranks. Unless `both_ways`, an
    undirected pair appears once: from side 0, or from its earlier node.
    """

    def __init__(self, store: Store, groups: Array, *, both_ways: bool = False) -> None:
        self.store, self.sides = store, sides_of(store)
        self.once = not (store.directed[0] or both_ways)
        keys = 2 * groups.astype(np.int64) + (0 if self.sides is None else self.sides)
        self.order = np.argsort(keys, kind="stable")
        self.rank = np.empty_like(self.order)
        self.rank[self.order] = np.arange(len(keys))
        wanted = keys if self.sides is None else keys ^ 1
        self.first, stop = (
            np.searchsorted(keys[self.order], wanted, side) for side in ("left", "right")
        )
        if self.sides is not None and store.directed[0]:
            # If all arcs leave one side, an arc from the other side is not a candidate.
            stop = np.where(np.isin(self.sides, self.sides[store.sources()]), stop, self.first)
        elif self.once:
            self.first = np.minimum(np.maximum(self.first, self.rank + 1), stop)
        self.sizes = stop - self.first
        self.offsets = offsets_of(self.sizes)

    def numbers(self, u: IntArray, v: IntArray) -> Array:
        """The number of each pair as it is given, or −1 if it is not in the space."""
        step = self.rank[v] - self.first[u]
        return np.where((step >= 0) & (step < self.sizes[u]), self.offsets[u] + step, -1)

    def pairs(self, numbers: IntArray) -> tuple[Array, Array]:
        u = run_at(self.offsets, numbers)
        return u, self.order[self.first[u] + numbers - self.offsets[u]]

    def taken(self, u: IntArray, v: IntArray) -> Array:
        """The sorted numbers of these arcs, and of each node with itself."""
        nodes = np.arange(len(self.sizes))
        return _distinct(self.numbers(np.append(u, nodes), np.append(v, nodes)))

    def draw(self, size: int, taken: IntArray, rng: np.random.Generator) -> Array:
        """Draw up to `size` distinct numbers uniformly from those that are not `taken`."""
        n_free = int(self.offsets[-1]) - len(taken)
        free = rng.choice(n_free, min(size, n_free), replace=False)
        return free + np.searchsorted(taken - np.arange(len(taken)), free, side="right")

    def all_blocks(self, nodes: IntArray) -> Iterator[Array]:
        """Yield the numbers of these nodes' pairs in blocks. A node's pairs stay in one block."""
        for start, stop in balanced_ranges(self.sizes[nodes], BLOCK):
            yield ranges(self.offsets[nodes[start:stop]], self.sizes[nodes[start:stop]])

    def near_blocks(
        self, nodes: IntArray, within: Store, n_first: IntArray | None = None
    ) -> Iterator[Array]:
        """Yield blocks of the pairs that are two steps apart in `within`, or three if bipartite.

        The first `n_first` pairs of each node are included too, whatever their distance.
        """
        n_first = np.minimum(0 if n_first is None else n_first, self.sizes[nodes])
        step = links(within if self.sides is None else undirected_simple(within))
        degrees = np.diff(step.indptr)
        for start, stop in balanced_ranges(self.near_sizes(step)[nodes] + n_first, BLOCK):
            block = nodes[start:stop]
            reach = step[block] @ step
            if self.sides is not None:
                # Walks that go back and forth over an edge are no path between its ends.
                edges = step[block].tocoo()
                edges.data = degrees[block[edges.row]] + degrees[edges.col] - 1.0
                reach = reach @ step - edges
            rows, columns = reach.nonzero()
            numbers = self.numbers(block[rows], columns)
            yield _distinct(np.append(numbers, ranges(self.offsets[block], n_first[start:stop])))

    def near_sizes(self, step: sparse.csr_array) -> Array:
        """Bound the number of pairs that `near_blocks` finds for each node."""
        walks = step @ step.sum(axis=1)
        return np.minimum(walks if self.sides is None else step @ walks, len(walks))


def _distinct(numbers: IntArray) -> Array:
    """Return the distinct numbers other than −1, sorted."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) > 0]


def among(numbers: IntArray, ordered: IntArray) -> Array:
    """Whether each number is in a sorted array."""
    if not len(ordered):
        return np.zeros(len(numbers), dtype=bool)
    return ordered.take(np.searchsorted(ordered, numbers), mode="clip") == numbers
