"""Sums over walks: Σ Mᵏ b = (I − M)⁻¹ b, for a nonnegative M whose spectral radius is below 1.

Katz's score and PageRank are such sums, for nodes, for pairs and in HOPE. The solver follows from
the matrix and from what is wanted of it:

- A symmetric matrix and one vector: `conjugate_gradients`, on several threads.
- Any other matrix, or many vectors: `Series`. It sweeps by Gauss–Seidel. If that is slow or will be
  repeated, a narrow graph is factorised. If a wide one stays slow, GMRES ends the job.
- PageRank of all nodes of a directed graph: power iteration, which converges as fast as walks mix.
- Single entries for many sources: `pairs/katz.py`, which runs the first two on 16 vectors at once.
"""

from functools import partial

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lgmres

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.scaling import inverse, scaled
from skgraph._algorithms.linalg.convergence import bounded_steps, not_converged
from skgraph._algorithms.linalg.factorization import can_be_factorised, factorised, is_narrow
from skgraph._algorithms.linalg.matrix import Matrix, dot
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import FloatArray

_TOLERANCE = 1e-11
_QUICK_SWEEPS, _MAX_SWEEPS = 200, 5000


class Series:
    """Σ Mᵏ for the matrix `step`. Give `radius` if that is similar to a symmetric matrix."""

    def __init__(self, step: sparse.csr_array, radius: float = 0) -> None:
        self.step, self._factors = step, None
        # Young's over-relaxation converges for any symmetric positive definite system.
        self._relaxation = 2 / (1 + np.sqrt(1 - radius**2))

    def operator(self) -> LinearOperator:
        """Wrap the sum as a scipy operator, for many products on either side."""
        if is_narrow(self.step):
            self._factors = factorised(self._system)
        solve = partial(self.times, nonnegative=False)
        return LinearOperator(self.step.shape, solve, partial(solve, transposed=True), dtype=float)

    def times(
        self, start: FloatArray, nonnegative: bool = True, transposed: bool = False
    ) -> FloatArray:
        """Compute Σ Mᵏ start. If `start` is nonnegative, even tiny entries are accurate."""
        total = self._solve(np.ravel(start).astype(np.float64), nonnegative, transposed)
        if not np.isfinite(total).all():
            raise OverflowError("The number of walks is beyond floating point. Lower katz_beta.")
        return np.abs(total) if nonnegative else total

    @computed_once
    def _system(self) -> sparse.csr_array:
        return (sparse.eye_array(self.step.shape[0]) - self.step).tocsr()

    @computed_once
    def _transposed(self) -> sparse.csr_array:
        return self.step.T.tocsr()

    def _solve(self, start: FloatArray, entrywise: bool, transposed: bool) -> FloatArray:
        step, total = self._transposed if transposed else self.step, start.copy()
        arrays = Csr.of(step.indptr, step.indices), frozen(step.data), start, total
        for sweep in range(_MAX_SWEEPS + 1):
            is_slow = sweep == _QUICK_SWEEPS and entrywise and is_narrow(step)
            if is_slow or (sweep == _MAX_SWEEPS and can_be_factorised(step)):
                self._factors = factorised(self._system)
            if self._factors is not None:
                return self._factors.solve(start, "T" if transposed else "N")
            if not _sweep(*arrays, self._relaxation, entrywise) > _TOLERANCE / (1 + 99 * entrywise):
                return total
        system = self._system.T if transposed else self._system
        total, failed = lgmres(system, start, total, rtol=10 * _TOLERANCE, maxiter=200)
        if failed:
            raise not_converged("The sum over walks")
        return total


@compiled
def _sweep(
    graph: Csr,
    weights: FloatArray,
    start: FloatArray,
    total: FloatArray,
    relaxation: float,
    entrywise: bool,
) -> float:
    """One Gauss–Seidel sweep. Returns the change, relative to each entry or to the largest."""
    (indptr, indices), change, size = graph, 0.0, 0.0
    for row in range(len(start)):
        residual = start[row] - total[row]
        for arc in range(indptr[row], indptr[row + 1]):
            residual += weights[arc] * total[indices[arc]]
        total[row] += relaxation * residual
        if residual:
            change = max(change, abs(residual / total[row] if entrywise else residual))
        size = max(size, abs(total[row]))
    return change if entrywise else change / size


def walk_steps(adjacency: sparse.csr_array, damping: float) -> sparse.csr_array:
    """The chance that a walker, who goes on with the chance `damping`, takes each arc."""
    return scaled(adjacency, damping * inverse(adjacency.sum(axis=1)), np.ones(adjacency.shape[0]))


def pagerank(matrix: Matrix, out_strength: FloatArray, damping: float) -> FloatArray:
    """Compute PageRank. `matrix` has a row for each target, so a product moves mass along arcs.

    A walker at a dead end jumps anywhere, which only rescales the sum Σ (damping P)ᵏ 1.
    """
    size = matrix.size
    strength = np.where(out_strength > 0, out_strength, 1)
    if matrix.symmetric:
        # (D − damping A) y = 1 is positive definite, and the sum is D y.
        ranks = conjugate_gradients(matrix, strength, damping) * strength
        return ranks / ranks.sum()
    ranks, share = np.full(size, 1 / size), damping / strength
    for _ in bounded_steps("PageRank"):
        moved = matrix @ (ranks * share)
        moved += (1 - moved.sum()) / size
        change, ranks = np.abs(moved - ranks).sum(), moved
        if change < _TOLERANCE:
            break
    return ranks


def katz(matrix: Matrix, beta: float) -> FloatArray:
    """Σ (beta A)ᵏ 1 at unit length. `beta` is below 1 / λ."""
    ones = np.ones(matrix.size)
    if matrix.symmetric:
        sums = conjugate_gradients(matrix, ones, beta)
    else:
        sums = Series(beta * matrix.to_scipy()).times(ones)
    return unit_length(sums)


def unit_length(vector: FloatArray) -> FloatArray:
    vector = vector / vector.max()
    return vector / np.sqrt(dot(vector, vector))


def conjugate_gradients(matrix: Matrix, diagonal: FloatArray, factor: float) -> FloatArray:
    """Solve (diagonal − factor A) x = 1. scipy's would call BLAS between our threaded products."""
    solution, residual = np.zeros(matrix.size), np.ones(matrix.size)
    direction = residual / diagonal
    residual_norm = dot(residual, direction)
    for _ in bounded_steps("The sum over walks", 1000 + 10 * matrix.size):
        image = matrix @ direction
        residual_norm, worst = _conjugate_step(
            diagonal, float(factor), residual_norm, image, direction, residual, solution
        )
        if not np.isfinite(residual_norm):
            raise not_converged("The sum over walks")
        if worst <= _TOLERANCE * 10:
            break
    return solution


@compiled
def _conjugate_step(
    diagonal: FloatArray,
    factor: float,
    residual_norm: float,
    image: FloatArray,
    direction: FloatArray,
    residual: FloatArray,
    solution: FloatArray,
) -> tuple[float, float]:
    """One step, given A × direction in `image`. Returns rᵀD⁻¹r and the largest residual."""
    curvature = 0.0
    for i in range(len(image)):
        image[i] = diagonal[i] * direction[i] - factor * image[i]
        curvature += image[i] * direction[i]
    alpha, new_norm, worst = residual_norm / curvature, 0.0, 0.0
    for i in range(len(image)):
        residual[i] -= alpha * image[i]
        image[i] = residual[i] / diagonal[i]
        new_norm += residual[i] * image[i]
        worst = max(worst, abs(residual[i]))
    for i in range(len(image)):
        solution[i] += alpha * direction[i]
        direction[i] = image[i] + new_norm / residual_norm * direction[i]
    return new_norm, worst
