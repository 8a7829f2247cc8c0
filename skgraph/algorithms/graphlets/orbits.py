"""Induced orbit counts: loose pattern counts, and the linear map that makes them exact.

The plan is that of ESCAPE (Pinar, Seshadhri and Vishal 2017) and EVOKE (Pashanasangi and
Seshadhri 2020).
"""

from functools import cache

import numpy as np
from scipy import sparse

from skgraph.algorithms.csr import Csr
from skgraph.algorithms.graphlets.catalog import connected_graphlets, orbits_by_enumeration
from skgraph.algorithms.graphlets.patterns import Patterns
from skgraph.algorithms.graphlets.ranked import rank_by_degree
from skgraph.algorithms.work import Runner
from skgraph.graph.values import Array


def orbit_counts(graph: Csr, max_size: int, runner: Runner) -> Array:
    """(n_nodes, n_orbits) for a simple undirected graph: int64, or Python's ints if need be."""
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
    scaled = (numerators.astype(np.uint64) @ patterns.counts(np.uint64)).view(np.int64)
    # Every connected set has a spanning tree, and there are at most nine kinds of rooted tree.
    if 9 * int(denominators.max()) * largest ** (max_size - 1) < 2**63:
        return (scaled // denominators).T[ranked.rank]
    # Those results are right modulo 2⁶⁴, and floats are close enough to say how often they wrapped.
    wraps = np.rint((numerators @ patterns.counts(np.float64) - scaled) / 2.0**64)
    counts = scaled // denominators
    exact = {
        (orbit, node): (int(scaled[orbit, node]) + (int(wraps[orbit, node]) << 64))
        // int(denominators[orbit, 0])
        for orbit, node in np.argwhere(wraps).tolist()
    }
    if max(exact.values(), default=0) >= 2**63:
        counts = counts.astype(object)
    for position, count in exact.items():
        counts[position] = count
    return counts.T[ranked.rank]


@cache
def _conversion(max_size: int) -> tuple[sparse.csr_array, Array]:
    """The map from loose to induced counts, solved from both on the graphlets themselves."""
    graphlets = connected_graphlets(max_size)
    blocks = []
    for graphlet in graphlets:
        block = np.zeros((graphlet.size,) * 2)
        block[tuple(zip(*graphlet.edges))] = 1
        blocks.append(block + block.T)
    union = sparse.csr_array(sparse.block_diag(blocks).toarray())
    ranked = rank_by_degree(Csr.of(union.indptr, union.indices))
    loose = Patterns(ranked, max_size, Runner()).counts(np.uint64).astype(np.int64)[:, ranked.rank]
    induced = np.vstack([orbits_by_enumeration(graphlet, max_size) for graphlet in graphlets]).T
    one_of_each = np.unique(np.concatenate([g.orbits for g in graphlets]), return_index=True)[1]
    ratios = np.linalg.solve(loose[:, one_of_each].T, induced[:, one_of_each].T).T
    numerators = np.rint(720 * ratios).astype(np.int64)
    if not np.array_equal(numerators @ loose, 720 * induced):
        raise RuntimeError("The pattern counts are not combinations of the orbit counts.")
    common = np.gcd(np.gcd.reduce(numerators, axis=1, keepdims=True), 720)
    return sparse.csr_array(numerators // common), 720 // common
