"""Patterns built on two nodes p and q with common neighbours: bicliques, wheels and houses."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph._algorithms.graphlets.ranked import RankedGraph
from skgraph._algorithms.graphlets.triangles import Triangles
from skgraph.graph.storage.assembly import stable_order
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array, IntArray

ORBITS = (36, 49, 50, 51, 62, 63, 64, 66, 68, 69, 70, 71)
_36, _49, _50, _51, _62, _63, _64, _66, _68, _69, _70, _71 = range(len(ORBITS))
_COMMON, _DIAMONDS = range(2)


class _Links(NamedTuple):
    """For the arc h → a, the common neighbours of h and a, as positions in the row of h."""

    starts: IntArray
    positions: IntArray
    reverse: IntArray  # the arc a → h
    inner_starts: IntArray  # each node's first arc to a node that is not a leaf


class _Scratch(NamedTuple):
    about: IntArray  # [q, _COMMON or _DIAMONDS] counts what a lower node q shares with p
    lists: IntArray
    totals: IntArray  # [node, orbit]


def pair_costs(graph: RankedGraph, edge_triangles: IntArray) -> Array:
    """For each p, a bound on the wedges and the diamonds that end in it. Leaves take no part."""
    adjacency = graph.full.matrix()
    inner_degrees = adjacency @ (graph.degrees > 1).astype(np.float64)
    wedges = (adjacency @ inner_degrees) * (graph.degrees > 1)
    squares = np.square(edge_triangles, dtype=np.float64)[graph.edge_of]
    return 40 + 4 * wedges + graph.full.matrix(squares).sum(axis=1)


def pair_patterns(
    graph: RankedGraph, triangles: Triangles, edge_triangles: IntArray, costs: Array, runner: Runner
) -> dict[int, Array]:
    n_nodes = len(graph.degrees)
    link_starts = offsets_of(edge_triangles[graph.edge_of]).view(np.uint64)
    links, cursors = np.empty(link_starts[-1], dtype=np.uint32), link_starts[:-1].copy()
    # Each edge has a row with its upward and its downward arc.
    arcs_of = stable_order(graph.edge_of, len(graph.low)).astype(np.uint64).reshape(-1, 2)
    for chunk in triangles:
        _add_links(graph, chunk, arcs_of, cursors, links)
    reverse = np.empty(len(graph.edge_of), dtype=np.uint64)
    reverse[arcs_of] = arcs_of[:, ::-1]
    # Nodes of degree 1 are in no such pattern. They come first in every row, and are skipped.
    n_leaves = graph.full.matrix() @ (graph.degrees < 2).astype(np.uint64)
    linked = _Links(link_starts, links, reverse, graph.full.indptr[:-1] + n_leaves)

    def new_scratch() -> _Scratch:
        about, totals = (np.zeros((n_nodes, width), np.int64) for width in (2, len(ORBITS)))
        return _Scratch(about, np.zeros((4, n_nodes + 1), np.uint32), totals)

    state, ranges = PerThread(new_scratch), balanced_ranges(costs)
    runner.fill(lambda a, b: _pairs(graph, linked, a, b, state.get()), ranges, "pairs of nodes")
    return dict(zip(ORBITS, state.total(attrgetter("totals")).T))


@compiled
def _add_links(
    graph: RankedGraph, triangles: IntArray, arcs_of: IntArray, cursors: IntArray, links: IntArray
) -> None:
    """Enter each triangle in the lists of common neighbours of its six arcs."""
    indptr, low, up = graph.full.indptr, graph.low, graph.up.indices
    # Triangles come in order of their lowest, then middle node, which leaves each list sorted.
    for row in range(len(triangles)):
        ra, rb, ab = triangles[row, 0], triangles[row, 1], triangles[row, 2]
        for hub, one, other in (
            (low[ra], arcs_of[ra, 0], arcs_of[rb, 0]),
            (up[ra], arcs_of[ra, 1], arcs_of[ab, 0]),
            (up[rb], arcs_of[rb, 1], arcs_of[ab, 1]),
        ):
            links[cursors[one]] = other - indptr[hub]
            links[cursors[other]] = one - indptr[hub]
            cursors[one] += ONE
            cursors[other] += ONE


@compiled
def _pairs(graph: RankedGraph, linked: _Links, start: int, stop: int, scratch: _Scratch) -> None:
    """Add the loose counts of ORBITS for each p in the range and each lower q two steps away."""
    (indptr, indices), degrees = graph.full, graph.degrees
    link_starts, _, reverse, inner_starts = linked
    about, reached, totals = scratch.about, scratch.lists[0], scratch.totals
    for p in range(start, stop):
        if degrees[p] < 2:
            continue
        size = 0
        for arc in range(inner_starts[p], indptr[p + 1]):
            for step in range(inner_starts[indices[arc]], reverse[arc]):
                q = indices[step]
                reached[size] = q
                size += about[q, _COMMON] == 0
                about[q, _COMMON] += 1
        for arc in range(inner_starts[p], indptr[p + 1]):
            if link_starts[arc + ONE] > link_starts[arc]:
                _around_hub(graph, linked, p, arc, scratch)
        for arc in range(inner_starts[p], indptr[p + 1]):
            middle = indices[arc]
            near_roofs = np.int64(link_starts[arc + ONE] - link_starts[arc])
            bicliques = bridges = houses = 0
            for step in range(inner_starts[middle], reverse[arc]):
                q = indices[step]
                others = about[q, _COMMON] - 1
                if others:
                    bicliques += others * (others - 1)
                    bridges += about[q, _DIAMONDS]
                    houses += others * np.int64(link_starts[step + ONE] - link_starts[step])
                    totals[q, _51] += others * near_roofs
            totals[middle, _49] += bicliques
            totals[middle, _62] += bridges
            totals[p, _51] += houses
        for position in range(size):
            q = reached[position]
            common = about[q, _COMMON]
            if common > 1:
                cycles = common * (common - 1) // 2
                for end, opposite in ((p, np.int64(q)), (np.int64(q), p)):
                    totals[end, _36] += cycles * degrees[opposite]
                    totals[end, _50] += cycles * (common - 2)
                    totals[end, _63] += about[q, _DIAMONDS] * common
            about[q, _COMMON] = about[q, _DIAMONDS] = 0


@inlined
def _around_hub(graph: RankedGraph, linked: _Links, p: int, arc: int, scratch: _Scratch) -> None:
    """Count the wedges p – a – q among the neighbours of the hub, which `arc` leads to from p."""
    (indptr, indices), (about, lists, totals) = graph.full, scratch
    link_starts, links, hub = linked.starts, linked.positions, indices[arc]
    reached, wedges, beside_p = lists[1], lists[2], lists[3]
    row, to_p, size = indptr[hub], linked.reverse[arc], 0
    for link in range(link_starts[to_p], link_starts[to_p + ONE]):
        beside_p[links[link]] = 1
        step = link_starts[row + links[link]]
        while links[step] < to_p - row:  # the list holds p, which ends the loop
            local = links[step]
            reached[size] = local
            size += wedges[local] == 0
            wedges[local] += 1
            step += ONE
    bridged = wheels = roofed = near_cliques = np.int64(0)
    for position in range(size):
        to_q = row + reached[position]
        q, common = indices[to_q], np.int64(wedges[reached[position]])
        wedges[reached[position]] = 0
        pairs = common * (common - 1)
        about[q, _DIAMONDS] += common
        bridged += common * about[q, _COMMON]
        wheels += pairs
        totals[q, _68] += pairs
        if beside_p[reached[position]]:
            roofed += common * about[q, _COMMON]
            near_cliques += pairs
            if hub < q and common > 1:  # once for each triangle
                for link in range(link_starts[to_q], link_starts[to_q + ONE]):
                    totals[indices[row + links[link]], _70] += beside_p[links[link]] * (common - 1)
    for link in range(link_starts[to_p], link_starts[to_p + ONE]):
        beside_p[links[link]] = 0
    totals[p, _68] += wheels
    totals[hub, _64] += bridged
    totals[hub, _66] += roofed
    totals[hub, _69] += wheels
    totals[hub, _71] += near_cliques
