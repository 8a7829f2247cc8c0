"""Random walks of first and second order (Grover and Leskovec 2016), in memory linear in the arcs.

After t → v, the arc v → x has its weight times 1/p if x is t, 1 if t → x is an arc, and else 1/q.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.csr import Csr, find_arc, first_not_below
from skgraph._algorithms.core.hashing import draw, fraction, mix, new_stream
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.embedding.alias import NO_TABLE, alias_table, pick
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray

END = -1  # pads a walk that met a dead end


class Walker(NamedTuple):
    indptr: IntArray
    indices: IntArray
    weights: FloatArray  # positive and at most 1, or empty if all are equal
    aliases: IntArray
    strengths: FloatArray
    symmetric: bool

    @classmethod
    def of(cls, adjacency: sparse.csr_array, symmetric: bool) -> "Walker":
        """From a matrix with sorted rows, no repeats, and finite entries that are not negative."""
        data = adjacency.data
        if not len(data) or 0 < data.min() == data.max():
            graph = Csr.of(adjacency.indptr, adjacency.indices)
            strengths = frozen(graph.degrees().astype(np.float64))
            return cls(*graph, frozen(np.empty(0)), NO_TABLE, strengths, symmetric)
        matrix = adjacency.copy()
        matrix.data /= data.max() or 1
        matrix.eliminate_zeros()
        graph = Csr.of(matrix.indptr, matrix.indices)
        aliases = alias_table(matrix.indptr, matrix.data)
        return cls(*graph, frozen(matrix.data), aliases, frozen(matrix.sum(axis=1)), symmetric)

    @property
    def graph(self) -> Csr:
        return Csr(self.indptr, self.indices)

    def walk(self, p: float, q: float, seed: int, first: int, walks: IntArray) -> None:
        """Continue each row of `walks` from its first entry. Row i is walk number `first` + i."""
        _walk(self, 1 / float(p), 1 / float(q), np.uint64(seed), int(first), new_stream(), walks)


@compiled
def _walk(
    walker: Walker,
    back: float,
    far: float,
    seed: int,
    first: int,
    stream: IntArray,
    walks: IntArray,
) -> None:
    """Fill the walks. `back` is 1/p and `far` is 1/q. Each walk has its own random stream."""
    for row in range(len(walks)):
        stream[0] = mix(mix(seed) + np.uint64(first + row))
        previous, node, arc = END, signed(walks[row, 0]), 0
        for step in range(1, walks.shape[1]):
            if node == END or not degree(walker, node):
                node = END
            else:
                if step == 1 or back == far == 1:
                    arc = first_order_arc(walker, node, stream)
                else:
                    arc = _second_order_arc(walker, previous, node, arc, back, far, stream)
                previous, node = node, signed(walker.indices[arc])
            walks[row, step] = node


@inlined
def degree(walker: Walker, node: int) -> int:
    return signed(walker.indptr[np.uint64(node + 1)] - walker.indptr[np.uint64(node)])


@inlined
def weight(walker: Walker, arc: int) -> float:
    return walker.weights[arc] if len(walker.weights) else 1.0


@inlined
def first_order_arc(walker: Walker, node: int, stream: IntArray) -> int:
    start = signed(walker.indptr[np.uint64(node)])
    return pick(walker.aliases, start, degree(walker, node), draw(stream))


@inlined
def _arc(walker: Walker, source: int, target: int) -> int:
    return find_arc(walker.indptr, walker.indices, source, target)


@inlined
def _second_order_arc(
    walker: Walker, previous: int, node: int, taken: int, back: float, far: float, stream: IntArray
) -> int:
    """Choose the next arc by rejection sampling, with the return as an outlier (Yang et al. 2019).

    Once the rejections have cost as much as an exact choice, it makes the exact choice. So for any
    p and q, a step costs at most a few times the smaller of the two degrees.
    """
    ceiling, floor, extra = max(far, 1.0), min(far, 1.0), 0.0
    if back > ceiling:
        reverse = taken if walker.symmetric else _arc(walker, node, previous)
        extra = (back - ceiling) * weight(walker, reverse) if reverse >= 0 else 0.0
    area = ceiling * walker.strengths[node]
    for _ in range(2 + min(degree(walker, previous), degree(walker, node)) // 4):
        if extra and fraction(draw(stream)) * (area + extra) < extra:
            return _arc(walker, node, previous)
        arc, height = first_order_arc(walker, node, stream), fraction(draw(stream)) * ceiling
        other = walker.indices[arc]
        if other == previous:
            if height < back:
                return arc
        elif height < floor or (_arc(walker, previous, other) >= 0) == (far < 1):
            return arc
    return _choose_by_overlap(walker, previous, node, back, far, stream)


@helper
def _choose_by_scan(
    walker: Walker, previous: int, node: int, back: float, far: float, stream: Array
) -> int:
    """Choose the next arc exactly, by reservoir sampling over the node's whole row."""
    chosen, total = signed(walker.indptr[node]), 0.0
    for arc in range(chosen, chosen + degree(walker, node)):
        other = walker.indices[arc]
        bias = back if other == previous else 1.0 if _arc(walker, previous, other) >= 0 else far
        total += bias * weight(walker, arc)
        if fraction(draw(stream)) * total < bias * weight(walker, arc):
            chosen = arc
    return chosen


@helper
def _choose_by_overlap(
    walker: Walker, previous: int, node: int, back: float, far: float, stream: IntArray
) -> int:
    """Choose the next arc exactly. Merging the two rows finds the arcs that do not weigh 1/q."""
    chosen = _arc(walker, node, previous)
    listed = weight(walker, chosen) if chosen >= 0 else 0.0
    total = back * listed
    indices = walker.indices
    arc, end = signed(walker.indptr[node]), signed(walker.indptr[node + 1])
    other_arc, other_end = signed(walker.indptr[previous]), signed(walker.indptr[previous + 1])
    own_is_long = end - arc > 8 * (other_end - other_arc)
    other_is_long = other_end - other_arc > 8 * (end - arc)
    while arc < end and other_arc < other_end:
        own, other = indices[np.uint64(arc)], indices[np.uint64(other_arc)]
        if (own == other) & (own != previous):
            listed, total = listed + weight(walker, arc), total + weight(walker, arc)
            if fraction(draw(stream)) * total < weight(walker, arc):
                chosen = arc
        if own_is_long and own < other:
            arc = first_not_below(indices, arc, end, other)
        elif other_is_long and other < own:
            other_arc = first_not_below(indices, other_arc, other_end, own)
        else:
            arc, other_arc = arc + (own <= other), other_arc + (other <= own)
    unlisted = walker.strengths[node] - listed
    if unlisted < walker.strengths[node] / 16:  # far arcs would rarely be drawn
        return _choose_by_scan(walker, previous, node, back, far, stream)
    if fraction(draw(stream)) * (total + far * unlisted) < total:
        return chosen
    is_far = False
    while not is_far:
        chosen = first_order_arc(walker, node, stream)
        other = walker.indices[chosen]
        is_far = other != previous and _arc(walker, previous, other) < 0
    return chosen
