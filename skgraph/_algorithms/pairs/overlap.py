"""What two nodes' neighbourhoods share."""

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph._algorithms.pairs.batches import group_pairs
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array


def shared_neighbors(
    out: Csr, into: Csr, u: Array, v: Array, degrees: Array | None, runner: Runner
) -> Array:
    """Of the nodes w on paths u → w → v: their number, and with `degrees` Σ 1/log d and Σ 1/d."""
    # The longer list is marked once for its group, and the shorter one is scanned for each pair.
    groups, order = group_pairs(u, v, out.n_nodes, out.degrees() if into is out else None)
    sums = np.empty((1 if degrees is None else 3, len(u)))
    degrees = frozen(np.empty(0, np.int64) if degrees is None else degrees)
    every_degree = np.maximum(np.arange(degrees.max(initial=0) + 1), 2)
    worth = np.column_stack([1 / np.log(every_degree), 1 / every_degree])
    marks = PerThread(lambda: (np.zeros(out.n_nodes, np.uint8), np.zeros((len(degrees), 2))))
    arrays = (*out, *into, degrees, worth, *groups, order)
    runner.fill(
        lambda start, stop: _overlaps(*arrays, start, stop, *marks.get(), sums),
        even_ranges(len(groups.sources), len(u) / 2e4),
    )
    return sums


@compiled
def _overlaps(
    indptr: Array,
    indices: Array,
    in_starts: Array,
    in_nodes: Array,
    degrees: Array,
    worth: Array,
    sources: Array,
    starts: Array,
    targets: Array,
    order: Array,
    start: int,
    stop: int,
    marks: Array,
    weights: Array,
    sums: Array,
) -> None:
    weighted = len(sums) > 1
    for group in range(start, stop):
        first, last = indptr[sources[group]], indptr[sources[group] + 1]
        for arc in range(first, last):
            node = indices[arc]
            marks[node] = 1
            if weighted:
                weights[node, 0], weights[node, 1] = (
                    worth[degrees[node], 0],
                    worth[degrees[node], 1],
                )
        for pair in range(starts[group], starts[group + 1]):
            begin, end = in_starts[targets[pair]], in_starts[targets[pair] + 1]
            count = 0
            for arc in range(begin, end):
                count += marks[in_nodes[arc]]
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
