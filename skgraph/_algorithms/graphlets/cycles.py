"""Cycles of four and five nodes, each found once, from its highest node."""

from operator import itemgetter

import numpy as np

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph._algorithms.graphlets.ranked import RankedGraph
from skgraph._algorithms.graphlets.triangles import Triangles
from skgraph.graph.storage.values import Array, IntArray


def four_cycles(graph: RankedGraph, runner: Runner) -> Array:
    """The 4-cycles through each edge."""
    n_nodes, n_edges = len(graph.degrees), len(graph.low)
    state = PerThread(lambda: (np.zeros((2, n_nodes + 1), np.uint32), np.zeros(n_edges, np.int64)))
    runner.fill(
        lambda start, stop: _four_cycles(graph, start, stop, *state.get()),
        balanced_ranges(3 * graph.lower_wedges),
        "4-cycles",
    )
    return state.total(itemgetter(-1))


@compiled
def _four_cycles(
    graph: RankedGraph, start: int, stop: int, scratch: IntArray, totals: IntArray
) -> None:
    """Add to each edge its 4-cycles whose highest node is in the range: pairs of wedges."""
    (indptr, indices), edge_of = graph.full, graph.edge_of
    wedges, reached = scratch[0], scratch[1]
    for top in range(start, stop):
        size, n_wedges = 0, 0
        for arc in range(indptr[top], indptr[top + 1]):
            if indices[arc] > top:
                break
            step = indptr[indices[arc]]
            while indices[step] < top:  # the row holds top, which ends the loop
                far = indices[step]
                reached[size] = far
                size += wedges[far] == 0
                wedges[far] += 1
                n_wedges += 1
                step += np.uint64(1)
        if n_wedges > size:
            for arc in range(indptr[top], indptr[top + 1]):
                if indices[arc] > top:
                    break
                step, cycles = indptr[indices[arc]], np.int64(0)
                while indices[step] < top:
                    others = np.int64(wedges[indices[step]]) - 1
                    totals[edge_of[step]] += others
                    cycles += others
                    step += np.uint64(1)
                totals[edge_of[arc]] += cycles
        for position in range(size):
            wedges[reached[position]] = 0


def five_cycles(graph: RankedGraph, triangles: Triangles, runner: Runner) -> Array:
    """Twice the 5-cycles through each node.

    They are the closed walks top, a, x, y, b below top, less those with a = y, x = b or a = b.
    """
    n_nodes, n_edges = len(graph.degrees), len(graph.low)
    state = PerThread(lambda: (np.zeros((4, n_nodes + 1), np.int64), np.zeros(n_nodes, np.int64)))
    runner.fill(
        lambda start, stop: _five_walks(graph, start, stop, *state.get()),
        balanced_ranges(10 * graph.lower_wedges + 60),
        "5-cycles",
    )
    tailed = triangles.total(
        (n_nodes + n_edges,),
        lambda chunk, totals: _add_tailed(graph, chunk, totals[:n_nodes], totals[n_nodes:]),
    )
    running = np.cumsum(tailed[n_nodes:])
    before_row = np.append(0, running)[graph.up.indptr[graph.low]]
    np.add.at(tailed, graph.up.indices, running - before_row)
    return state.total(itemgetter(-1)) - 2 * tailed[:n_nodes]


@compiled
def _five_walks(
    graph: RankedGraph, start: int, stop: int, scratch: IntArray, totals: IntArray
) -> None:
    """Add to each node its closed walks of `five_cycles`, still including those with a = b."""
    (indptr, indices), (starts, up) = graph.full, graph.up
    # These count only nodes below top: its walks of two and three steps, and neighbours' degrees.
    twos, threes, degrees, reached = scratch[0], scratch[1], scratch[2], scratch[3]
    for top in range(start, stop):
        size, first, last = 0, indptr[top], indptr[top + 1] - (starts[top + 1] - starts[top])
        for arc in range(first, last):
            a = indices[arc]
            step = indptr[a]
            while indices[step] < top:
                x = indices[step]
                reached[size] = x
                size += twos[x] == 0
                twos[x] += 1
                threes[x] = 0
                step += np.uint64(1)
            degrees[a] = step - indptr[a]
        for position in range(size):
            x = np.uint64(reached[position])
            onward = 0
            for edge in range(starts[x], starts[x + np.uint64(1)]):
                onward += twos[up[edge]]
                threes[up[edge]] += twos[x]
            threes[x] += onward
        for arc in range(first, last):
            a = indices[arc]
            walks = -twos[a] * (degrees[a] - 1)  # y = a
            for step in range(indptr[a], indptr[a] + np.uint64(degrees[a])):
                x = indices[step]
                through = threes[x] - degrees[x]  # b = x
                walks += through
                totals[x] += 2 * (through - twos[a] + (degrees[x] > 0))
            totals[a] += 2 * walks
            totals[top] += walks
        for position in range(size):
            twos[reached[position]] = 0
        for arc in range(first, last):
            degrees[indices[arc]] = 0


@compiled
def _add_tailed(
    graph: RankedGraph, triangles: IntArray, at_nodes: IntArray, from_edge: IntArray
) -> None:
    """Count the walks with a = b: a triangle, and a higher top that is joined to one corner.

    The tops are the rest of that corner's row, so they are marked where they begin.
    """
    (starts, up), low = graph.up, graph.low
    for row in range(len(triangles)):
        ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
        r, a, b = low[ra], up[ra], up[rb]
        for corner, begin in ((r, rb + 1), (a, ab + 1), (b, np.int64(starts[b]))):
            n_tops = np.int64(starts[corner + 1]) - begin
            if n_tops:
                from_edge[begin] += 1
                at_nodes[r] += n_tops
                at_nodes[a] += n_tops
                at_nodes[b] += n_tops
                at_nodes[corner] += n_tops  # it is both a and b of the walk
