"""The largest eigenvalue of a nonnegative matrix, and eigenvector centrality.

The vector is the limit of (I + A)ᵏ 1, at unit length. That is where networkx's iteration is
heading, and the limit exists for every graph: bipartite, disconnected or acyclic.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import ArpackNoConvergence, eigs

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.linalg.convergence import not_converged
from skgraph._algorithms.linalg.factorization import can_be_factorised, factorised, is_narrow
from skgraph._algorithms.linalg.lanczos import top_eigenpair
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.series import Series, unit_length
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array, BoolArray

_TOLERANCE = 1e-11
_TIE = 1e-10  # eigenvalues this close, relatively, are equal


def spectral_radius(matrix: Matrix) -> float:
    matrix, unit = matrix.in_own_unit()
    if matrix.symmetric and (found := top_eigenpair(matrix)):
        return unit * found[0]
    return unit * _leading_components(matrix.to_scipy())[0]


def eigenvector_centrality(matrix: Matrix) -> Array:
    matrix, _ = matrix.in_own_unit()
    if matrix.symmetric and (found := top_eigenpair(matrix)):
        vector = found[1]
    else:
        vector = _limit_by_components(matrix.to_scipy())
    vector = unit_length(vector)
    vector[vector < _TOLERANCE] = 0  # rounding, in components that the limit leaves out
    return vector


def _leading_components(matrix: sparse.csr_array) -> tuple[float, Array, Array, Array]:
    """Find the spectral radius, the strong components, and their right and left Perron vectors."""
    _, labels = connected_components(matrix, connection="strong")
    inner = _keep(matrix, labels[matrix.tocoo().row] == labels[matrix.indices])
    order, starts = np.argsort(labels, kind="stable"), offsets_of(np.bincount(labels))
    sums = [inner.sum(axis=axis)[order] for axis in (0, 1)]
    highs = [np.maximum.reduceat(part, starts[:-1]) for part in sums]
    lows = [np.minimum.reduceat(part, starts[:-1]) for part in sums]
    # Row and column sums bound λ. Where they are all equal, both vectors are constant.
    values, best = np.minimum(*highs), np.maximum(*lows).max()
    irregular = np.flatnonzero(np.maximum(*highs) > np.minimum(*lows))
    right, left = np.ones((2, len(labels)))
    for component in irregular[np.argsort(-values[irregular])]:
        if values[component] < best * (1 - _TIE):
            break
        nodes = order[starts[component] : starts[component + 1]]
        rows = inner[nodes]
        block = sparse.csr_array((rows.data, np.searchsorted(nodes, rows.indices), rows.indptr))
        values[component], right[nodes] = _perron_pair(block)
        is_symmetric = (block != block.T).nnz == 0
        left[nodes] = right[nodes] if is_symmetric else _perron_pair(block.T.tocsr())[1]
        best = max(best, values[component])
    attains = (values >= best * (1 - _TIE))[labels]
    return float(best), labels, right * attains, left * attains


def _keep(matrix: sparse.csr_array, mask: BoolArray) -> sparse.csr_array:
    parts = matrix.data[mask], matrix.indices[mask], offsets_of(mask)[matrix.indptr]
    return sparse.csr_array(parts, shape=matrix.shape)


def _perron_pair(block: sparse.csr_array) -> tuple[float, Array]:
    """The positive eigenpair of a strongly connected matrix."""
    size = block.shape[0]
    if size > 50 and (block.nnz > 4 * size or not is_narrow(block)):
        if found := _arnoldi(block, n_vectors=20, n_restarts=100):
            return found
        if not can_be_factorised(block):
            if found := _arnoldi(block, n_vectors=50, n_restarts=1000):
                return found
            raise not_converged("The leading eigenvector")
    # Noda's iteration: inverse iteration, shifted to an upper bound on λ that falls to it.
    vector, bound = np.ones(size), block.sum(axis=1).max()
    for _ in range(200):
        shift = bound * (1 + 1e-14)
        factors = factorised(shift * sparse.eye_array(size) - block)
        for _ in range(5):
            solved = np.abs(factors.solve(vector))
            sure = vector > 1e-250
            bound, before = shift - (vector[sure] / solved[sure]).min(), vector
            vector = solved / solved.max()
            if np.abs(vector - before).max() < _TOLERANCE:
                return shift - 1 / solved.max(), vector
    raise not_converged("The leading eigenvector")


def _arnoldi(
    block: sparse.csr_array, n_vectors: int, n_restarts: int
) -> tuple[float, Array] | None:
    """Find the leading eigenpair with ARPACK. Returns None if that does not converge."""
    start = np.ones(block.shape[0])
    try:
        values, vectors = eigs(
            block, 1, which="LR", v0=start, ncv=n_vectors, tol=1e-13, maxiter=n_restarts
        )
    except ArpackNoConvergence:
        return None
    value, vector = values[0].real, np.abs(vectors[:, 0])
    return (value, vector) if np.abs(block @ vector - value * vector).max() < _TIE * value else None


def _limit_by_components(matrix: sparse.csr_array) -> Array:
    """Mass grows by λ a step in the leading components, and by a further factor of k for each
    one that it passes through. So the limit is fed by the longest chains of them."""
    value, labels, right, left = _leading_components(matrix)
    if value == 0:
        return _longest_path_ends(matrix.T.tocsr())
    is_leading = (np.bincount(labels, right) > 0)[labels]
    rows = matrix.tocoo().row
    crossing = _keep(matrix, labels[rows] != labels[matrix.indices]) / value
    spread = Series(_keep(matrix, ~is_leading[rows]) / value).times
    overlaps = np.bincount(labels, left * right)
    overlaps[overlaps == 0] = 1
    inflow = 1 + crossing @ spread((~is_leading).astype(np.float64))
    while (inflow * left).any():
        vector = spread(right * (np.bincount(labels, inflow * left) / overlaps)[labels])
        vector /= vector.max()
        inflow = crossing @ vector
    return vector


def _longest_path_ends(forward: sparse.csr_array) -> Array:
    """In an acyclic graph, the weight of the longest paths that end at each node."""
    size = forward.shape[0]
    depths, logs = np.zeros(size, dtype=np.int64), np.zeros(size)
    waiting = np.bincount(forward.indices, minlength=size)
    queue = np.argsort(waiting > 0, kind="stable")
    graph = Csr.of(forward.indptr, forward.indices)
    _deepest_paths(graph, np.log(forward.data), waiting, queue, np.sum(waiting == 0), depths, logs)
    logs[depths < depths.max()] = -np.inf
    return np.exp(logs - logs.max())


@compiled
def _deepest_paths(
    graph: Csr,
    log_weights: Array,
    waiting: Array,
    queue: Array,
    size: int,
    depths: Array,
    logs: Array,
) -> None:
    """In topological order, each node's depth and the log of the weight of its deepest paths."""
    indptr, indices = graph
    for head in range(len(queue)):
        node = queue[head]
        for arc in range(indptr[node], indptr[node + 1]):
            other, through = indices[arc], logs[node] + log_weights[arc]
            if depths[other] <= depths[node]:
                depths[other], logs[other] = depths[node] + 1, through
            elif depths[other] == depths[node] + 1:
                logs[other] = np.logaddexp(logs[other], through)
            waiting[other] -= 1
            if not waiting[other]:
                queue[size] = other
                size += 1
