"""The best low-rank form of a matrix that is known only by its products."""

from typing import TypeAlias

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator

from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.linalg.eigenpairs import (
    ABOVE_RADIUS,
    fixed_signs,
    is_dense_job,
    largest_pairs,
    lowest_pairs,
    sharpened,
)
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.perron import spectral_radius
from skgraph.graph.storage.values import Array, FloatArray

Operator: TypeAlias = LinearOperator | sparse.csr_array  # the second kind is not negative


def leading_subspace(operator: Operator, k: int, runner: Runner) -> Array:
    """The right singular vectors of the k largest singular values."""
    size = operator.shape[0]
    probe = np.random.default_rng(0).standard_normal(size)
    scale = np.abs(operator @ probe).max(initial=0)
    if not scale:
        return np.zeros((size, 0))
    if is_dense_job(size, k):
        return np.linalg.svd(operator @ np.eye(size))[2][:k].T
    adjoint, known = operator.T, np.empty((0, size))

    def product(vector: FloatArray) -> Array:
        return adjoint @ (operator @ vector / scale) / scale

    polynomial = sharpened(product, known, k)
    if polynomial and isinstance(operator, sparse.csr_array) and has_sparse_square(operator):
        # On chains no polynomial parts the values, but a factorisation does.
        square = ((adjoint / scale) @ (operator / scale)).tocsr()
        shift = ABOVE_RADIUS * spectral_radius(Matrix.of(square, True, runner))
        return lowest_pairs(np.full(size, shift), square, known, k, shift, runner)[1]
    return largest_pairs(polynomial or product, known, k, runner)[1]


def has_sparse_square(matrix: sparse.csr_array) -> bool:
    lengths = np.diff(matrix.indptr), np.bincount(matrix.indices)
    return max(np.square(n, dtype=float).sum() for n in lengths) <= 20 * matrix.nnz


def katz_subspace(
    adjacency: sparse.csr_array, radius: float, beta: float, k: int, runner: Runner
) -> Array:
    """Find a space that holds the leading singular vectors of a symmetric Katz matrix.

    Its singular values are |βλ / (1 − βλ)|, so they come from the two ends of A's spectrum, and
    the series need not be summed in each step. The negative end is often out of the running.
    """
    size, shift = adjacency.shape[0], ABOVE_RADIUS * radius

    def end(sign: int, known: FloatArray, n_wanted: int) -> tuple[float, Array]:
        arguments = np.full(size, shift), sign * adjacency, known, n_wanted, 2 * shift, runner
        gaps, vectors = lowest_pairs(*arguments)
        step = beta * sign * (shift - gaps.max())
        return sign * step / (1 - step), vectors

    least, positive = end(1, np.empty((0, size)), k)
    if least >= beta * radius / (1 + beta * radius):
        return positive
    n_wanted = 1
    while True:
        value, negative = end(-1, positive.T, n_wanted)
        if value <= least or n_wanted == k:
            return np.hstack([positive, negative])
        n_wanted = min(4 * n_wanted, k)


def factors(operator: Operator, space: FloatArray, k: int) -> tuple[Array, Array, Array]:
    """U √σ, V √σ and σ, from a space that holds V. Columns past the rank are zero."""
    sources, targets = np.zeros((2, operator.shape[0], k))
    singular_values = np.zeros(k)
    if space.size:
        left, values, right = np.linalg.svd(operator @ space, full_matrices=False)
        rank = min(k, np.count_nonzero(values > 1e-9 * values[0]))
        scale = fixed_signs(left[:, :rank]) * np.sqrt(values[:rank])
        sources[:, :rank], targets[:, :rank] = (
            left[:, :rank] * scale,
            space @ right[:rank].T * scale,
        )
        singular_values[:rank] = values[:rank]
        for half in sources, targets:  # rounding, in components that the factors leave out
            half[np.abs(half).max(axis=1) < 1e-8 * np.sqrt(values[0])] = 0
    return sources, targets, singular_values
