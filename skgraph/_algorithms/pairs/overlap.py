"""The common neighbours of pairs of nodes."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph._algorithms.pairs.batches import PairGroups, group_pairs
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray


class _Query(NamedTuple):
    out: Csr
    into: Csr
    groups: PairGroups
    order: IntArray  # each grouped pair's original position
    degrees: IntArray
    weight_of: FloatArray  # row d is (1 / log d, 1 / d)


def shared_neighbors(
    out: Csr, into: Csr, u: IntArray, v: IntArray, degrees: IntArray | None, runner: Runner
) -> Array:
    """Count the nodes w on paths u → w → v. `degrees` adds rows of Σ 1/log d(w) and Σ 1/d(w)."""
    # The longer list is marked once for its group, and the shorter one is scanned for each pair.
    groups, order = group_pairs(u, v, out.n_nodes, out.degrees() if into is out else None)
    sums = np.empty((1 if degrees is None else 3, len(u)))
    degrees = frozen(np.empty(0, np.int64) if degrees is None else degrees)
    every_degree = np.maximum(np.arange(degrees.max(initial=0) + 1), 2)
    weight_of = np.column_stack([1 / np.log(every_degree), 1 / every_degree])
    marks = PerThread(lambda: (np.zeros(out.n_nodes, np.uint8), np.zeros((len(degrees), 2))))
    query = _Query(out, into, groups, order, degrees, weight_of)
    runner.fill(
        lambda start, stop: _overlaps(query, start, stop, *marks.get(), sums),
        even_ranges(len(groups.sources), len(u) / 2e4),
    )
    return sums


@compiled
def _overlaps(
    query: _Query, start: int, stop: int, marks: IntArray, weights: FloatArray, sums: FloatArray
) -> None:
    """Fill `sums` for a range of groups. `marks` and `weights` are zero before and after."""
    (indptr, indices), (in_starts, in_nodes) = query.out, query.into
    sources, starts, targets = query.groups
    order, degrees, weight_of = query.order, query.degrees, query.weight_of
    weighted = len(sums) > 1
    for group in range(start, stop):
        first, last = indptr[sources[group]], indptr[sources[group] + 1]
        for arc in range(first, last):
            node = indices[arc]
            marks[node] = 1
            if weighted:
                degree = degrees[node]
                weights[node, 0], weights[node, 1] = weight_of[degree, 0], weight_of[degree, 1]
        for pair in range(starts[group], starts[group + 1]):
            begin, end = in_starts[targets[pair]], in_starts[targets[pair] + 1]
            count = 0
            for arc in range(begin, end):
                count += signed(marks[in_nodes[arc]])
            sums[0, order[pair]] = count
            if weighted:
                by_log = by_degree = 0.0
                for arc in range(begin, end if count else begin):
                    by_log += weights[in_nodes[arc], 0]
                    by_degree += weights[in_nodes[arc], 1]
                sums[1, order[pair]], sums[2, order[pair]] = by_log, by_degree
        for arc in range(first, last):
            marks[indices[arc]] = 0
            if weighted:
                weights[indices[arc], 0] = weights[indices[arc], 1] = 0
