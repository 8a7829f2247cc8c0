"""Listing triangles, and the clustering coefficient."""

from collections.abc import Callable, Iterator

import numpy as np

from skgraph._algorithms.core.bits import fetch
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import BATCH_COST, even_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph.graph.storage.values import Array, IntArray

_CHUNK = 1 << 15
_AHEAD = np.uint64(12)  # edges


def orient(graph: Csr) -> Csr:
    """Each edge of a simple undirected graph once, towards the end with more neighbours.

    No row is then longer than √(2m) (Chiba and Nishizeki 1985). Ties go to the later node.
    """
    indptr = np.zeros(graph.n_nodes + 1, dtype=np.uint64)
    indices = np.empty(len(graph.indices) // 2 + 1, dtype=np.uint32)
    _orient(*graph, graph.degrees().astype(np.uint32), indptr, indices)
    return Csr.of(indptr, indices[:-1])


@compiled
def _orient(
    indptr: IntArray, indices: IntArray, degrees: IntArray, up_starts: IntArray, up: IntArray
) -> None:
    """Write the oriented graph in CSR form."""
    size = np.uint64(0)
    for node in range(len(degrees)):
        degree = degrees[node]
        for arc in range(indptr[node], indptr[node + 1]):
            other = indices[arc]
            up[size] = other  # written always and kept sometimes: no branch to mispredict
            size += np.uint64(degrees[other] + (other > node) > degree)
        up_starts[node + 1] = size


class Triangles:
    """The triangles of an oriented graph, in chunks, so that they never all need memory.

    A triangle r → a → b, r → b is a row of edge numbers (ra, rb, ab). A root's rows are together.
    """

    def __init__(self, up: Csr, runner: Runner, advice: str, keep: bool = False) -> None:
        self.up, self.runner = up, runner
        lengths = up.degrees()
        self.longest = int(lengths.max(initial=0))
        self.cost = 2 * float(np.square(lengths).sum()) + 10 * len(up.indices)
        runner.refuse_if_too_slow(self.cost, "Listing the triangles", advice)
        self._marks = PerThread(lambda: np.zeros(up.n_nodes, dtype=np.uint32))
        self._kept = None
        if keep and self.cost < BATCH_COST:  # few enough to list once for all passes
            room = int((lengths * (lengths - 1)).sum()) // 2 + 1
            rows = np.empty((room, 3), dtype=np.uint32)
            _, size = _list_triangles(*up, 0, up.n_nodes, room, self._marks.get(), rows)
            self._kept = rows[:size]

    def __iter__(self) -> Iterator[Array]:
        return self.between(0, self.up.n_nodes)

    def between(self, start: int, stop: int) -> Iterator[Array]:
        """Chunks for the roots start … stop. Each is overwritten by the next."""
        if self._kept is not None:  # then there is only one range
            yield self._kept
            return
        rows = np.empty((_CHUNK + self.longest**2 // 2 + 1, 3), dtype=np.uint32)
        while start < stop:
            start, size = _list_triangles(*self.up, start, stop, _CHUNK, self._marks.get(), rows)
            yield rows[:size]

    def total(self, shape: tuple[int, ...], add: Callable[[Array, Array], None]) -> Array:
        """Integer totals, to which ``add(chunk, totals)`` contributes on any thread."""
        totals = PerThread(lambda: np.zeros(shape, dtype=np.int64))

        def fill(start: int, stop: int) -> None:
            for chunk in self.between(start, stop):
                add(chunk, totals.get())

        self.runner.fill(fill, even_ranges(self.up.n_nodes, self.cost / BATCH_COST), "triangles")
        return totals.total()


@compiled
def _list_triangles(
    starts: IntArray,
    up: IntArray,
    start: int,
    stop: int,
    enough: int,
    marks: IntArray,
    rows: IntArray,
) -> tuple[int, np.int64]:
    """List the triangles of roots until there are `enough`. Return the next root and the count."""
    size = np.uint64(0)
    for root in range(start, stop):
        if size >= enough:
            return root, np.int64(size)
        first, last = starts[root], starts[root + 1]
        for edge in range(first, last):
            marks[up[edge]] = edge + np.uint64(1)
        for edge in range(first, last):
            middle = up[edge]
            if edge + _AHEAD + _AHEAD < len(up):
                fetch(starts, up[edge + _AHEAD + _AHEAD]), fetch(up, starts[up[edge + _AHEAD]])
            for far in range(starts[middle], starts[middle + 1]):
                mark = marks[up[far]]
                rows[size, 0], rows[size, 1], rows[size, 2] = edge, mark - 1, far
                size += np.uint64(mark > 0)
        for edge in range(first, last):
            marks[up[edge]] = 0
    return stop, np.int64(size)


def triangles_at_nodes(graph: Csr, runner: Runner, arcs: Csr | None = None) -> Array:
    """Count the triangles at each node. With `arcs`, a mutual pair counts as two edges."""
    up = orient(graph)
    roots = up.sources()
    ways = np.empty(0, dtype=np.int8)
    if arcs is not None and len(roots):
        matrix = arcs.matrix().astype(np.int8)
        ways = (matrix + matrix.T)[roots, up.indices]
    return Triangles(up, runner, "Leave out triangles and clustering").total(
        (graph.n_nodes,), lambda chunk, totals: _add_corners(chunk, roots, up.indices, ways, totals)
    )


@compiled
def _add_corners(
    triangles: IntArray, roots: IntArray, up: IntArray, ways: IntArray, totals: IntArray
) -> None:
    """Add each triangle to its three nodes, weighted by the product of its edges' `ways`."""
    for row in range(len(triangles)):
        ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
        count = ways[ra] * ways[rb] * ways[ab] if len(ways) else 1
        totals[roots[ra]] += count
        totals[up[ra]] += count
        totals[up[rb]] += count


@compiled
def add_opposite(
    triangles: IntArray, low: IntArray, high: IntArray, values: Array, totals: Array
) -> None:
    """Add to each corner of each triangle the row of `values` of the edge opposite it."""
    for row in range(len(triangles)):
        ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
        r, a, b = low[ra], high[ra], high[rb]
        for column in range(values.shape[1]):
            totals[r, column] += values[ab, column]
            totals[a, column] += values[rb, column]
            totals[b, column] += values[ra, column]
