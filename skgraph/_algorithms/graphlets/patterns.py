"""Cheap, non-induced ("loose") counts of each orbit's pattern around each node.

A loose count lets nodes of the pattern coincide and ignores extra edges. So it is some fixed
linear combination of the induced counts of that orbit, denser ones and smaller ones, and
`orbits.py` finds which. No correction terms are needed here.
"""

from collections.abc import Callable

import numpy as np

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.catalog import N_ORBITS
from skgraph._algorithms.graphlets.cliques import count_cliques
from skgraph._algorithms.graphlets.cycles import five_cycles, four_cycles
from skgraph._algorithms.graphlets.pairs import pair_costs, pair_patterns
from skgraph._algorithms.graphlets.ranked import RankedGraph
from skgraph._algorithms.graphlets.triangles import Triangles, add_opposite
from skgraph.graph.storage.values import Array, IntArray

_ADVICE = "Count smaller graphlets"


def _costs_of_trees(graph: RankedGraph) -> float:
    """Estimate the cost of `Patterns.counts` for five nodes, which dominates in sparse graphs."""
    return 600.0 * len(graph.degrees) + 250.0 * len(graph.full.indices)


class Patterns:
    """Finds the patterns with cycles once. `counts` attaches trees to them, in any number type."""

    def __init__(self, graph: RankedGraph, max_size: int, runner: Runner) -> None:
        self.graph, self.max_size = graph, max_size
        self.found: dict[int, Array] = {}
        triangles = Triangles(graph.up, runner, _ADVICE, keep=True)
        cost = triangles.cost * (1 + triangles.longest / 128)
        if max_size == 4:
            cost += 4 * graph.lower_wedges.sum() + _costs_of_trees(graph) / 3
        runner.refuse_if_too_slow(cost, "Counting cliques and cycles", _ADVICE)
        if max_size == 5:
            # Triangles alone tell what the rest will cost.
            costs = pair_costs(graph, count_cliques(graph, triangles, 3)[0])
            total = 2 * costs.sum() + 20 * graph.lower_wedges.sum() + _costs_of_trees(graph)
            runner.refuse_if_too_slow(total, "Counting graphlets of five nodes", _ADVICE)
        self.triangles, self.cliques, self.fives = count_cliques(graph, triangles, max_size)
        if max_size == 3:
            return
        self.cycles = four_cycles(graph, runner)
        if max_size == 4:
            self.found[12] = self._over_opposite_edges(triangles, [self.triangles])[0]
            return
        self.found |= pair_patterns(graph, triangles, self.triangles, costs, runner)
        self.found[34] = five_cycles(graph, triangles, runner)
        self._find_triangle_chains(triangles)

    def _over_opposite_edges(self, triangles: Triangles, values: list[Array]) -> Array:
        """For each node, sums of edge values over the far sides of its triangles."""
        if not self.triangles.any():
            return np.zeros((len(values), 1), np.int64)
        graph, table = self.graph, np.column_stack(values)
        return triangles.total(
            (len(graph.degrees), len(values)),
            lambda chunk, totals: add_opposite(chunk, graph.low, graph.up.indices, table, totals),
        ).T

    def _find_triangle_chains(self, triangles: Triangles) -> None:
        graph, t = self.graph, self.triangles
        low, high, degrees = graph.low, graph.up.indices, graph.degrees
        self.tip_degrees, self.beside_low, self.beside_high = triangles.total(
            (3, len(low)), lambda chunk, totals: _add_beside(chunk, low, high, degrees, t, totals)
        )
        on_far_side = {
            12: t,
            25: degrees[low] * degrees[high],
            40: t * (degrees[low] + degrees[high]),
            46: self.tip_degrees,
            52: self.cycles,
            54: t * t,
            59: self.beside_low + self.beside_high,
            65: self.cliques,
        }
        self.found.update(
            zip(on_far_side, self._over_opposite_edges(triangles, [*on_far_side.values()]))
        )

    def counts(self, dtype: type) -> Array:
        """Loose counts of shape (n_orbits, n_nodes). As uint64 they are exact modulo 2⁶⁴."""
        graph = self.graph
        x: Array = np.zeros((N_ORBITS[self.max_size], len(graph.degrees)), dtype=dtype)
        ones: Array = np.ones(x.shape[1], dtype=dtype)

        def cast(values: Array) -> Array:
            is_integer = values.dtype == np.int64 and dtype == np.uint64
            return values.view(dtype) if is_integer else values.astype(dtype, copy=False)

        def summing(up: Array, down: Array | None = None) -> Callable[..., None]:
            """Fills in Σ weight(v, u) f(u) over v's neighbours u. `down` is for u below v."""
            weights = cast(up), cast(up if down is None else down)
            is_zero = not (up.any() or (down is not None and down.any()))

            def fill(orbit: int, values: Array = ones) -> None:
                if not is_zero:
                    _sum_neighbors(graph.low, graph.up.indices, *weights, values, x[orbit])

            return fill

        for orbit, found in self.found.items():
            x[orbit] = found
        t = cast(self.triangles)
        neighbors, by_triangles = summing(np.ones_like(t)), summing(t)
        x[0] = graph.degrees
        d = x[0]

        def add_pendants(orbits: range, free: tuple[int, ...], attached: tuple[int, ...]) -> None:
            """Attach an edge to each of `orbits`, and fill in the orbits of its two ends."""
            for orbit, at_free_end, at_other_end in zip(orbits, free, attached):
                if x[orbit].any():
                    neighbors(at_free_end, x[orbit])
                    np.multiply(d, x[orbit], out=x[at_other_end])

        add_pendants(range(1), free=(1,), attached=(2,))
        by_triangles(3)
        if self.max_size == 3:
            return x
        by_cycles, by_diamonds, by_cliques = map(summing, (self.cycles, t * t, self.cliques))
        add_pendants(range(1, 4), free=(4, 6, 9), attached=(5, 7, 11))
        by_cycles(8), by_triangles(10, d), by_diamonds(13), by_cliques(14)
        if self.max_size == 4:
            return x
        add_pendants(
            range(4, 15),
            free=(15, 19, 18, 22, 35, 27, 24, 31, 45, 39, 56),
            attached=(16, 21, 20, 23, 38, 28, 26, 33, 47, 42, 58),
        )
        x[17], x[30], x[44] = x[1] * x[1], x[1] * x[3], x[3] * x[3]
        by_triangles(29, x[1]), by_triangles(32, x[2]), by_triangles(43, x[3])
        by_cycles(37, d), by_diamonds(41, d), by_cliques(57, d)
        # A triangle on an edge of a smaller pattern.
        bases = {48: self.tip_degrees, 53: self.cycles, 55: t * t, 67: self.cliques}
        for orbit, base in bases.items():
            summing(t * cast(base))(orbit)
        low, high = t * cast(self.beside_low), t * cast(self.beside_high)
        summing(high, low)(60), summing(low, high)(61), summing(self.fives)(72)
        return x


@compiled
def _sum_neighbors(
    low: IntArray,
    high: IntArray,
    upward: IntArray,
    downward: IntArray,
    values: IntArray,
    sums: IntArray,
) -> None:
    """Add to each node its neighbours' values, weighted by edge and by direction."""
    for edge in range(len(low)):  # not row by row, whose ends would be mispredicted
        sums[low[edge]] += upward[edge] * values[high[edge]]
        sums[high[edge]] += downward[edge] * values[low[edge]]


@compiled
def _add_beside(
    triangles: IntArray,
    low: IntArray,
    high: IntArray,
    degrees: IntArray,
    counts: IntArray,
    totals: IntArray,
) -> None:
    """Sum over each edge's triangles: the third node's degree, and both other sides' `counts`."""
    for row in range(len(triangles)):
        ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
        for edge, tip, at_low, at_high in (
            (ra, high[rb], rb, ab),
            (rb, high[ra], ra, ab),
            (ab, low[ra], ra, rb),
        ):
            totals[0, edge] += degrees[tip]
            totals[1, edge] += counts[at_low]
            totals[2, edge] += counts[at_high]
