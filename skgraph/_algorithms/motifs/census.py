"""Counting directed subgraphs of three or four nodes, without listing them.

Each connected undirected shape is first counted as a non-induced ("loose") subgraph, by the
directions of its edges. Only triangles and cliques are listed; the other counts are products of
degrees by kind. A linear map then turns the loose counts into induced ones.
"""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE, signed
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.core.ranges import BATCH_COST, even_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph._algorithms.motifs.catalog import induced_from_loose, motif_of_code
from skgraph._algorithms.motifs.skeleton import Skeleton
from skgraph.graph.storage.values import Array, IntArray


class _Rows(NamedTuple):
    """A `Skeleton` in which each row lists the neighbours of lower rank first."""

    indptr: IntArray
    middles: IntArray  # where each row's neighbours of higher rank start
    neighbors: IntArray
    kinds: IntArray
    degrees: IntArray  # [node, kind]
    rank: IntArray


class _Scratch(NamedTuple):
    totals: IntArray  # the counts, by `_code`
    marks: IntArray  # two rows, with the kind of each node's edge from u and from v
    wedges: IntArray  # [w, two kinds] counts the paths u – v – w, and column 0 is their total
    reached: IntArray  # the nodes w that have such a path


def census_cost(graph: Csr, size: int) -> float:
    degrees = graph.degrees()
    smaller = np.minimum(degrees[graph.sources()], degrees[graph.indices]).astype(np.float64)
    cliques = np.square(smaller) * smaller / max(graph.n_nodes, 1) / 100 if size > 3 else 0
    return float(np.sum(10 + smaller * (size - 2) ** 2 + cliques) + 20 * graph.n_nodes)


def directed_counts(graph: Skeleton, size: int, cost: float, runner: Runner) -> Array:
    """How often each directed motif is induced."""
    indptr, n_nodes, motif_of = graph.indptr, len(graph.indptr) - 1, motif_of_code(size)
    rank = ((indptr[1:] - indptr[:-1]).view(np.int64) << 32) + np.arange(n_nodes)
    neighbors, kinds = np.empty_like(graph.neighbors), np.empty_like(graph.kinds)
    middles, degrees = np.empty(n_nodes, np.uint64), np.zeros((n_nodes, 4), np.int64)
    rows = _Rows(indptr, middles, neighbors, kinds, degrees, rank)
    _split_rows(graph, rows)

    def new_scratch() -> _Scratch:
        totals, marks = np.zeros(len(motif_of), np.int64), np.zeros((2, n_nodes), np.uint8)
        room = 0 if size == 3 else n_nodes + 1
        return _Scratch(totals, marks, np.zeros((room, 16), np.uint32), np.empty(room, np.uint32))

    scratches, count = PerThread(new_scratch), _count_three if size == 3 else _count_four
    ranges = even_ranges(n_nodes, cost / BATCH_COST)
    runner.fill(lambda start, stop: count(rows, start, stop, scratches.get()), ranges)
    to_induced = induced_from_loose(size)
    loose = np.zeros(len(to_induced) + 1, np.int64)
    np.add.at(loose, motif_of, scratches.total(lambda scratch: scratch.totals))
    return loose[:-1] @ to_induced


@compiled
def _split_rows(graph: Skeleton, rows: _Rows) -> None:
    """Put the neighbours of lower rank first, and count each node's by kind."""
    _, old_neighbors, old_kinds = graph
    indptr, middles, neighbors, kinds, degrees, rank = rows
    for node in range(len(rank)):
        low, high = indptr[node], indptr[node + 1]
        for stub in range(low, high):
            is_lower = np.uint64(rank[old_neighbors[stub]] < rank[node])
            slot = low if is_lower else high - ONE
            neighbors[slot], kinds[slot] = old_neighbors[stub], old_kinds[stub]
            low, high = low + is_lower, high + is_lower - ONE
            degrees[node, old_kinds[stub]] += 1
        middles[node] = low


@inlined
def _code(k01: int, k02: int, k12: int, k03: int, k13: int, k23: int) -> np.uint64:
    """Encode a subgraph from the kind of each pair, as seen from the pair's first node."""
    low_byte = signed(k01 | k02 << 2 | k12 << 4 | k03 << 6)
    return np.uint64(low_byte | signed(k13) << 8 | signed(k23) << 10)


@inlined
def _reversed(kind: int) -> int:
    return (kind & 1) << 1 | kind >> 1


@inlined
def _n_pairs(first: int, second: int, is_same: bool) -> int:
    return first * (first - 1) // 2 if is_same else first * second


@inlined
def _mark(rows: _Rows, node: int, marks: IntArray, keep: int) -> None:
    for stub in range(rows.indptr[node], rows.indptr[node + 1]):
        marks[rows.neighbors[stub]] = rows.kinds[stub] * keep


@compiled
def _count_three(rows: _Rows, start: int, stop: int, scratch: _Scratch) -> None:
    """Count the wedges centred on a range of nodes, and the triangles whose lowest node is one."""
    indptr, middles, neighbors, kinds, degrees, _ = rows
    totals, marks = scratch.totals, scratch.marks[0]
    for u in range(start, stop):
        for s in range(1, 4):
            for t in range(s, 4):
                totals[_code(s, t, 0, 0, 0, 0)] += _n_pairs(degrees[u, s], degrees[u, t], s == t)
        for stub in range(middles[u], indptr[u + 1]):
            marks[neighbors[stub]] = kinds[stub]
        for stub in range(middles[u], indptr[u + 1]):
            v = neighbors[stub]
            for far in range(middles[v], indptr[v + 1]):
                closing = marks[neighbors[far]]
                totals[_code(kinds[stub], closing, kinds[far], 0, 0, 0)] += closing > 0
        for stub in range(middles[u], indptr[u + 1]):
            marks[neighbors[stub]] = 0


@helper
def _add_stars(degrees: IntArray, totals: IntArray) -> None:
    """Count the stars around a node, from its degrees by kind."""
    for r in range(1, 4):
        for s in range(r, 4):
            for t in range(s, 4):
                ways = degrees[r] * (degrees[s] - (r == s)) * (degrees[t] - (r == t) - (s == t))
                totals[_code(r, s, 0, t, 0, 0)] += ways // (6 if r == t else 1 + (r == s or s == t))


@helper
def _add_wedge_pairs(wedges: IntArray, between: int, totals: IntArray) -> None:
    """Count diamonds or cycles, from the common neighbours of nodes 0 and 1 by their two kinds."""
    for first in range(5, 16):
        for second in range(first, 16 if wedges[first] else 0):
            ways = _n_pairs(signed(wedges[first]), signed(wedges[second]), first == second)
            totals[_code(between, first >> 2, first & 3, second >> 2, second & 3, 0)] += ways


@compiled
def _count_four(rows: _Rows, start: int, stop: int, scratch: _Scratch) -> None:
    """Count the stars, paths, paws, cycles, diamonds and cliques at a range of nodes u.

    Each edge u – v is taken at its end of higher rank, so that the shorter row is scanned.
    """
    indptr, middles, neighbors, kinds, degrees, rank = rows
    totals, marks, wedges, reached = scratch
    from_u, from_v, common = marks[0], marks[1], wedges[-1]
    for u in range(start, stop):
        _add_stars(degrees[u], totals)
        _mark(rows, u, from_u, 1)
        n_reached = 0
        for stub in range(indptr[u], middles[u]):
            v, uv, n_common = neighbors[stub], kinds[stub], 0
            _mark(rows, v, from_v, 1)
            for far in range(indptr[v], indptr[v + 1]):
                w, vw = neighbors[far], kinds[far]
                uw = from_u[w]
                if rank[w] < rank[u]:  # a cycle is taken at its node of highest rank
                    reached[n_reached] = w
                    n_reached += wedges[w, 0] == 0
                    wedges[w, 0] += 1
                    wedges[w, uv << 2 | _reversed(vw)] += 1
                if not uw:
                    continue
                common[uw << 2 | vw] += 1
                n_common += 1
                for tail in range(1, 4):  # of a paw, at w
                    ways = degrees[w, tail] - (tail == _reversed(uw)) - (tail == _reversed(vw))
                    totals[_code(uv, uw, vw, 0, 0, tail)] += ways
                for last in range(indptr[w], middles[w] if far < middles[v] else indptr[w]):
                    ux, vx = from_u[neighbors[last]], from_v[neighbors[last]]
                    totals[_code(uv, uw, vw, ux, vx, kinds[last])] += (ux > 0) & (vx > 0)
            _mark(rows, v, from_v, 0)
            for s in range(1, 4):  # paths through u – v
                for t in range(1, 4):
                    ways = (degrees[u, s] - (s == uv)) * (degrees[v, t] - (t == _reversed(uv)))
                    totals[_code(uv, s, 0, 0, t, 0)] += ways - common[s << 2 | t]
            if n_common > 1:
                _add_wedge_pairs(common, signed(uv), totals)
            common[:] = 0
        for position in range(n_reached):
            if wedges[reached[position], 0] > 1:
                _add_wedge_pairs(wedges[reached[position]], signed(0), totals)
            wedges[reached[position]] = 0
        _mark(rows, u, from_u, 0)
