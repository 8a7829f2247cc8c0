"""Induced orbit counts: non-induced ("loose") counts, and the linear map between the two.

The plan is that of ESCAPE (Pinar, Seshadhri and Vishal 2017) and EVOKE (Pashanasangi and
Seshadhri 2020).
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import block_diag

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import BATCH_COST, even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.catalog import connected_graphlets, orbits_by_enumeration
from skgraph._algorithms.graphlets.patterns import Patterns
from skgraph._algorithms.graphlets.ranked import rank_by_degree
from skgraph.graph.storage.values import Array, IntArray


class _LinearMap(NamedTuple):
    """A CSC matrix with a column for each pattern, and a right shift for each orbit's result."""

    starts: IntArray
    orbits: IntArray
    factors: IntArray
    shifts: IntArray


def orbit_counts(graph: Csr, max_size: int, runner: Runner) -> Array:
    """Count each node's orbits in a simple undirected graph, as int64 or else as Python ints."""
    ranked = rank_by_degree(graph)
    largest = int(ranked.degrees.max(initial=0))
    if max_size == 5 and largest > 2**15:
        # The loops' own 64-bit totals are bounded by Σ (common neighbours)³ / 2.
        wedges = (ranked.full.matrix() @ ranked.degrees).max()
        if largest**2 * int(wedges) >= 2**64:
            raise OverflowError(
                f"With a node of {largest:,} neighbours, counts of five-node graphlets do not fit "
                "64-bit integers. Count smaller graphlets."
            )
    patterns = Patterns(ranked, max_size, runner)
    numerators, denominators = _conversion(max_size)
    loose = patterns.counts(np.uint64)
    # Every connected set has a spanning tree, and there are at most nine kinds of rooted tree.
    if 9 * int(denominators.max()) * largest ** (max_size - 1) < 2**63:
        return _combine(numerators, denominators, loose, ranked.order, runner)
    # Results are right modulo 2⁶⁴, and floats are close enough to say how often they wrapped.
    scaled = _combine(numerators, np.ones_like(denominators), loose, ranked.order, runner)
    wraps = np.rint(((numerators @ patterns.counts(np.float64)).T[ranked.rank] - scaled) / 2.0**64)
    counts = scaled // denominators
    exact = {
        (node, orbit): (int(scaled[node, orbit]) + (int(wraps[node, orbit]) << 64))
        // int(denominators[orbit])
        for node, orbit in np.argwhere(wraps).tolist()
    }
    if max(exact.values(), default=0) >= 2**63:
        counts = counts.astype(object)
    for position, count in exact.items():
        counts[position] = count
    return counts


def _combine(
    numerators: sparse.csc_array,
    denominators: IntArray,
    loose: IntArray,
    order: IntArray,
    runner: Runner,
) -> Array:
    """Return numerators @ loose / denominators, with the nodes back in their original order."""
    # An exact division is a product with the odd part's inverse modulo 2⁶⁴, and a shift.
    shifts = np.log2(denominators & -denominators).astype(np.int64)
    inverses = np.array(
        [pow(odd, -1, 2**64) for odd in (denominators >> shifts).tolist()], np.uint64
    )
    factors = numerators.data.astype(np.uint64) * inverses[numerators.indices]
    counts = np.empty(loose.shape[::-1], dtype=np.int64)
    linear_map = _LinearMap(numerators.indptr, numerators.indices, factors, shifts)

    def fill(start: int, stop: int) -> None:
        block = np.empty((len(loose), 64), np.uint64)
        _combine_nodes(linear_map, loose, order, start, stop, block, counts)

    cost = len(counts) * len(factors) + 5 * counts.size
    runner.fill(fill, even_ranges(len(counts), cost / BATCH_COST))
    return counts


@compiled
def _combine_nodes(
    linear_map: _LinearMap,
    loose: IntArray,
    order: IntArray,
    start: int,
    stop: int,
    block: IntArray,
    counts: IntArray,
) -> None:
    """Map the loose counts of a range of nodes to induced ones, a block of nodes at a time."""
    starts, orbits, factors, shifts = linear_map
    for first in range(start, stop, block.shape[1]):
        size = min(block.shape[1], stop - first)
        block[:] = 0
        for pattern in range(len(loose)):
            values, present = loose[pattern, first : first + size], np.uint64(0)
            for node in range(size):
                present |= values[node]
            # Nodes are in order of degree, so whole blocks lack the denser patterns.
            for entry in range(starts[pattern], starts[pattern + 1] if present else 0):
                row, factor = block[orbits[entry]], factors[entry]
                for node in range(size):
                    row[node] += factor * values[node]
        for node in range(size):
            result = counts[order[first + node]]
            for orbit in range(len(block)):
                result[orbit] = np.int64(block[orbit, node]) >> shifts[orbit]


@cache
def _conversion(max_size: int) -> tuple[sparse.csc_array, Array]:
    """The map from loose to induced counts, solved from both on the graphlets themselves."""
    graphlets = connected_graphlets(max_size)
    blocks = []
    for graphlet in graphlets:
        block = np.zeros((graphlet.size,) * 2)
        block[tuple(zip(*graphlet.edges))] = 1
        blocks.append(block + block.T)
    union = sparse.csr_array(block_diag(*blocks))
    ranked = rank_by_degree(Csr.of(union.indptr, union.indices))
    loose = Patterns(ranked, max_size, Runner()).counts(np.uint64).astype(np.int64)[:, ranked.rank]
    induced = np.vstack([orbits_by_enumeration(graphlet, max_size) for graphlet in graphlets]).T
    one_of_each = np.unique(np.concatenate([g.orbits for g in graphlets]), return_index=True)[1]
    ratios = np.linalg.solve(loose[:, one_of_each].T, induced[:, one_of_each].T).T
    numerators = np.rint(720 * ratios).astype(np.int64)
    if not np.array_equal(numerators @ loose, 720 * induced):
        raise RuntimeError("The pattern counts are not combinations of the orbit counts.")
    common = np.gcd(np.gcd.reduce(numerators, axis=1, keepdims=True), 720)
    return sparse.csc_array(numerators // common), 720 // common[:, 0]
