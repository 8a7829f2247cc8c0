"""PageRank and Katz centrality: sums over the walks that end at each node.

Matrices here have a row for each arc's target, so that a product moves mass along the arcs.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lgmres, spsolve

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.linalg.convergence import bounded_steps, not_converged
from skgraph._algorithms.linalg.factorization import can_be_factorised
from skgraph._algorithms.linalg.matrix import Matrix, dot
from skgraph.graph.storage.values import Array

_TOLERANCE = 1e-11
_MAX_STEPS = 5000


def pagerank(matrix: Matrix, out_strength: Array, damping: float) -> Array:
    """A walker at a dead end jumps anywhere, which only rescales the sum Σ (damping P)ᵏ 1."""
    size = matrix.size
    strength = np.where(out_strength > 0, out_strength, 1)
    if matrix.symmetric:
        # (D − damping A) y = 1 is positive definite, and the sum is D y.
        ranks = _conjugate_gradients(matrix, strength, damping) * strength
        return ranks / ranks.sum()
    ranks, share = np.full(size, 1 / size), damping / strength
    for _ in bounded_steps("PageRank"):
        moved = matrix @ (ranks * share)
        moved += (1 - moved.sum()) / size
        change, ranks = np.abs(moved - ranks).sum(), moved
        if change < _TOLERANCE:
            break
    return ranks


def katz(matrix: Matrix, beta: float) -> Array:
    """Σ (beta A)ᵏ 1 at unit length. `beta` is below 1 / λ."""
    ones = np.ones(matrix.size)
    if matrix.symmetric:
        sums = _conjugate_gradients(matrix, ones, beta)
    else:
        sums = walk_sum(lambda x: beta * (matrix @ x), lambda: beta * matrix.to_scipy(), ones)
    return unit_length(sums)


def unit_length(vector: Array) -> Array:
    vector = vector / vector.max()
    return vector / np.sqrt(dot(vector, vector))


def walk_sum(
    step: Callable[[Array], Array], as_matrix: Callable[[], sparse.csr_array], start: Array
) -> Array:
    """Σ Mᵏ start, for a nonnegative M of spectral radius below 1. Zeros stay exact."""
    total, term = start.copy(), start
    for _ in range(_MAX_STEPS):
        with np.errstate(over="ignore", invalid="ignore"):
            term = step(term)
            total += term
        if not np.isfinite(total).all():
            raise OverflowError("The weighted number of walks is beyond floating point.")
        if np.all(term <= _TOLERANCE / 100 * total):
            return total
    system = (sparse.eye_array(len(start)) - as_matrix()).tocsr()
    if can_be_factorised(system):
        return np.abs(spsolve(system.tocsc(), start))
    total, failed = lgmres(system, start, total, rtol=_TOLERANCE * 10, maxiter=200)
    if failed:
        raise not_converged("The sum over walks")
    return np.abs(total)


def _conjugate_gradients(matrix: Matrix, diagonal: Array, factor: float) -> Array:
    """Solve (diagonal − factor A) x = 1. scipy's would call BLAS between our threaded products."""
    solution, residual = np.zeros(matrix.size), np.ones(matrix.size)
    direction = residual / diagonal
    energy = dot(residual, direction)
    for _ in bounded_steps("The sum over walks", 1000 + 10 * matrix.size):
        image = matrix @ direction
        energy, worst = _descend(
            diagonal, float(factor), energy, image, direction, residual, solution
        )
        if not np.isfinite(energy):
            raise not_converged("The sum over walks")
        if worst <= _TOLERANCE * 10:
            break
    return solution


@compiled
def _descend(
    diagonal: Array,
    factor: float,
    energy: float,
    image: Array,
    direction: Array,
    residual: Array,
    solution: Array,
) -> tuple[float, float]:
    curvature = 0.0
    for i in range(len(image)):
        image[i] = diagonal[i] * direction[i] - factor * image[i]
        curvature += image[i] * direction[i]
    length, new_energy, worst = energy / curvature, 0.0, 0.0
    for i in range(len(image)):
        residual[i] -= length * image[i]
        image[i] = residual[i] / diagonal[i]
        new_energy += residual[i] * image[i]
        worst = max(worst, abs(residual[i]))
    for i in range(len(image)):
        solution[i] += length * direction[i]
        direction[i] = image[i] + new_energy / energy * direction[i]
    return new_energy, worst
