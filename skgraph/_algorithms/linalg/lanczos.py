"""The top eigenpair of a symmetric matrix, by the Lanczos iteration."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.linalg import eigh_tridiagonal

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph.graph.storage.values import Array, FloatArray

_TOLERANCE = 1e-11

_KEPT_VECTORS = 50
_MAX_LANCZOS_STEPS = 600


def top_eigenpair(matrix: Matrix) -> tuple[float, Array] | None:
    """Find the top eigenpair by Lanczos, or None if that is slow, as on paths and grids.

    Started from 1, it finds the part of 1 in the top eigenspace, so tied components share as they
    do in the limit. ARPACK restarts at random and would not. No reorthogonalisation is needed
    before the first eigenvalue has converged.
    """
    basis, diagonal, off_diagonal = [], [], list[float]()
    for step, (vector, alpha, beta) in enumerate(islice(_krylov(matrix), _MAX_LANCZOS_STEPS)):
        if step < _KEPT_VECTORS:
            basis.append(vector)
        diagonal.append(alpha)
        scale = max(*diagonal, *off_diagonal, beta) or 1
        values, vectors = eigh_tridiagonal(
            np.divide(diagonal, scale),
            np.divide(off_diagonal, scale),
            select="i",
            select_range=(step, step),
        )
        value, weights = scale * values[0], vectors[:, 0] * np.sign(vectors[0, 0])
        if beta * abs(weights[-1]) <= _TOLERANCE * value:
            again = (vector for vector, _, _ in _krylov(matrix))
            total = np.zeros(matrix.size)
            for weight, vector in zip(weights, basis if step < _KEPT_VECTORS else again):
                total += weight * vector
            return value, total
        off_diagonal.append(beta)
    return None


def _krylov(matrix: Matrix) -> Iterator[tuple[Array, float, float]]:
    vector, before, beta = np.full(matrix.size, matrix.size**-0.5), np.zeros(matrix.size), 0.0
    while True:
        image = matrix @ vector
        alpha, beta = _orthonormalize(image, vector, before, beta)
        yield vector, alpha, beta
        before, vector = vector, image


@compiled
def _orthonormalize(
    image: FloatArray, vector: FloatArray, before: FloatArray, beta: float
) -> tuple[float, float]:
    """Make `image` the next Lanczos vector, and return its α and β."""
    alpha = square = 0.0
    for i in range(len(image)):
        image[i] -= beta * before[i]
        alpha += image[i] * vector[i]
    for i in range(len(image)):
        image[i] -= alpha * vector[i]
        square += image[i] * image[i]
    norm = np.sqrt(square)
    for i in range(len(image)):
        image[i] /= norm
    return alpha, norm
