"""Products with Σ Mᵏ = (I − M)⁻¹, for a nonnegative M of spectral radius below 1."""

from functools import partial

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.linalg.convergence import bounded_steps
from skgraph._algorithms.linalg.factorization import factorised, is_narrow
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array

_TOLERANCE = 1e-11


def resolvent(step: sparse.csr_array, radius: float, is_reversible: bool) -> LinearOperator:
    """`is_reversible` says that M is similar to a symmetric matrix."""
    size = step.shape[0]
    if is_narrow(step):
        factors = factorised(sparse.eye_array(size) - step)
        solvers = [factors.solve, partial(factors.solve, trans="T")]
    else:
        # Young's over-relaxation. It converges for any symmetric positive definite system.
        factor = 2 / (1 + np.sqrt(1 - radius**2)) if is_reversible else 1.0
        solvers = [partial(_relaxed, matrix, factor) for matrix in (step, step.T.tocsr())]

    def solve(side: int, vectors: Array) -> Array:
        result = solvers[side](np.ravel(vectors).astype(np.float64))
        if not np.isfinite(result).all():
            raise OverflowError("The number of walks is beyond floating point. Lower katz_beta.")
        return result

    return LinearOperator(step.shape, partial(solve, 0), partial(solve, 1), dtype=float)


def _relaxed(step: sparse.csr_array, factor: float, start: Array) -> Array:
    solution, graph = start.copy(), Csr.of(step.indptr, step.indices)
    for _ in bounded_steps("The sum over walks"):
        if not _sweep(*graph, frozen(step.data), factor, start, solution) > _TOLERANCE:
            break
    return solution


@compiled
def _sweep(
    indptr: Array, indices: Array, weights: Array, factor: float, start: Array, solution: Array
) -> float:
    """Returns the relative change."""
    change = size = 0.0
    for row in range(len(start)):
        residual = start[row] - solution[row]
        for arc in range(indptr[row], indptr[row + 1]):
            residual += weights[arc] * solution[indices[arc]]
        solution[row] += factor * residual
        change, size = max(change, abs(residual)), max(size, abs(solution[row]))
    return change / size
