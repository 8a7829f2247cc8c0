"""A few eigenpairs of a large symmetric matrix, through ARPACK."""

import inspect
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import eigh
from scipy.sparse.linalg import LinearOperator, eigsh

from skgraph._algorithms.core.blas import blas_threads
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.linalg.chebyshev import chebyshev_terms, top_vectors
from skgraph._algorithms.linalg.factorization import factorised, separator_width
from skgraph.graph.storage.values import Array, FloatArray

Product = Callable[[Array], Array]

_DENSE_NODES = 300
_TOLERANCE = 1e-8
_GAIN = 300  # of a polynomial filter, at the top of the spectrum
ABOVE_RADIUS = 1 + 1e-7  # a shift that is safely past the spectrum, and close enough to resolve it
# From scipy 1.17, ARPACK's restarts draw on fresh entropy unless they are given a seed.
_SEEDED: dict[str, Any] = {"rng": 0} if "rng" in inspect.signature(eigsh).parameters else {}


def is_dense_job(size: int, k: int) -> bool:
    return size <= max(_DENSE_NODES, 5 * k)


def fixed_signs(vectors: FloatArray) -> Array:
    """Return the sign for each column that makes its first entry of largest size positive."""
    sizes = np.abs(vectors)
    rows = np.argmax(sizes >= (1 - 1e-6) * sizes.max(axis=0), axis=0)
    return np.where(vectors[rows, np.arange(len(rows))] < 0, -1.0, 1.0)


def _arpack(
    product: Product, known: FloatArray, k: int, tolerance: float, seed: int = 0
) -> tuple[Array, Array]:
    """Find the largest eigenpairs that are orthogonal to the orthonormal rows of `known`."""

    def deflated(vector: FloatArray) -> Array:
        return vector - (known @ vector).dot(known) if len(known) else vector

    def shifted(vector: Any) -> Array:
        return deflated(product(deflated(vector))) + shift * vector

    size = known.shape[1]
    start = deflated(np.random.default_rng(seed).standard_normal((size,)))
    # The shift spares ARPACK a matrix of zeros, and eigenvalues of 0, which never converge.
    shift = 1e-3 * np.abs(deflated(product(start))).max() + 1e-30
    operator = LinearOperator((size, size), shifted, dtype=float)
    with blas_threads(1):  # its threads would go on spinning, and slow our products
        values, vectors = eigsh(operator, k, which="LA", v0=start, tol=tolerance, **_SEEDED)
    return values - shift, vectors


def largest_pairs(
    matrix: Product, known: FloatArray, k: int, runner: Runner
) -> tuple[Array, Array]:
    """Find the k largest eigenvalues, which must not be negative, and their vectors as columns.

    Lanczos sees one copy of a repeated eigenvalue, and symmetric graphs have many. So the search
    is repeated beside what was found, until that brings nothing larger.
    """
    steps = iter(runner.progress(itertools.count(), None, "eigenvectors"))

    def product(vector: FloatArray) -> Array:
        next(steps)
        return matrix(vector)

    values, vectors = _arpack(product, known, k, _TOLERANCE)
    # Each round needs a new start: an earlier one has nothing left of the copies that it missed.
    for seed in range(1, k + 1):
        found, least = np.vstack([known, vectors.T]), values.min() + 1e-12 * values.max()
        if _arpack(product, found, 1, 1e-3, seed)[0][0] <= least * (1 + 1e-7):
            break
        more_values, more_vectors = _arpack(product, found, -(-k // 4), _TOLERANCE, seed)
        values, vectors = np.append(values, more_values), np.hstack([vectors, more_vectors])
        best = np.argsort(-values, kind="stable")[:k]
        values, vectors = values[best], vectors[:, best]
    order = np.argsort(-values, kind="stable")
    return values[order], vectors[:, order]


def lowest_pairs(
    diagonal: FloatArray,
    off_diagonal: sparse.csr_array,
    known: FloatArray,
    k: int,
    ceiling: float,
    runner: Runner,
) -> tuple[Array, Array]:
    """Find the k lowest eigenpairs of the symmetric matrix diagonal − off_diagonal.

    Its spectrum must lie in 0 … `ceiling`. The rows of `known` are eigenvectors to leave out.
    """
    size = len(diagonal)
    # At unit scale, since ARPACK's tolerances are partly absolute.
    laplacian, identity = (
        (sparse.diags_array(diagonal) - off_diagonal) / ceiling,
        sparse.eye_array(size),
    )
    if is_dense_job(size, k):
        values, vectors = eigh(laplacian.toarray() + 2 * known.T @ known, driver="evd")
        return ceiling * np.maximum(values[:k], 0), vectors[:, :k]
    # Long, thin graphs have small separators, and also the small gaps that slow a filter. On others
    # it runs until it has cost as much as a factorisation would, as with weights of all magnitudes.
    (width, length), vectors = separator_width(off_diagonal), None
    n_products = width**3 / (k + 10) / (off_diagonal.nnz + 10 * size)
    if n_products > 30 * length:
        highest = _arpack(laplacian.dot, known[:0], 1, 1e-2)[0][0]
        mirrored, floor = (identity - laplacian).tocsr(), max(1 - 1.03 * highest, 0)
        vectors = top_vectors(mirrored, floor, known, k, max(n_products, 1000), runner)
    if vectors is None:
        solve = factorised(laplacian + 1e-12 * identity).solve
        vectors = largest_pairs(solve, known, k, runner)[1]
    return ceiling * np.maximum(np.einsum("ij,ij->j", vectors, laplacian @ vectors), 0), vectors


def sharpened(product: Product, known: FloatArray, k: int) -> Product | None:
    """Return an operator with the same eigenvectors and wider gaps, or None if none is needed."""
    rough = _arpack(product, known, k, 0.03)[0]
    is_crowded = rough.min() > 0.7 * rough.max() > 0
    return _chebyshev(product, 0.999 * rough.min(), 1.1 * rough.max()) if is_crowded else None


def _chebyshev(product: Product, cut: float, top: float) -> Product:
    """A polynomial that keeps the eigenvalues in 0 … `cut` within ±1, and spreads those above.

    ARPACK's own work per step outweighs a sparse product, so several are made for each step.
    """
    degree = int(np.clip(np.arccosh(_GAIN) / np.arccosh(2 * top / cut - 1), 1, 30))

    def step(term: FloatArray, before: FloatArray, factor: float, shift: float) -> None:
        np.subtract(product(term) * factor + shift * term, before, out=before)

    def polynomial(vector: FloatArray) -> Array:
        *_, last = chebyshev_terms(step, vector.copy(), np.zeros_like(vector), 0, cut, degree)
        return last[0]

    return polynomial
