"""The top eigenvectors of a sparse matrix, by Chebyshev-filtered subspace iteration.

Sixteen vectors cost only a few times as much to multiply as one, and miss no repeated value.
"""

import itertools
from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse
from scipy.linalg import eigh

from skgraph._algorithms.core.blas import blas_threads
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.simd import LANES, aligned_zeros, filled, load, multiply_add, store
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray

_GROWTH = np.log(1e7)  # the most that one direction may gain on another, or digits are lost
_MAX_DEGREE = 4096


def block_width(k: int) -> int:
    return LANES * -(-(k + max(k // 4, 4)) // LANES)


def top_vectors(
    matrix: sparse.csr_array,
    floor: float,
    known: FloatArray,
    k: int,
    max_products: float,
    runner: Runner,
) -> Array | None:
    """Find the top k eigenvectors of a symmetric matrix with its spectrum in 0 … 1.

    The rows of `known` are eigenvectors to leave out. `floor` is likely to lie below the spectrum.
    Returns columns in falling order of their values, or None if `max_products` were not enough.
    """
    chebyshev, rng = _Filter(matrix, block_width(k), runner), np.random.default_rng(0)
    block, most, worst = rng.random(chebyshev.shape) - 0.5, 8, np.inf
    with blas_threads(1):  # its threads would go on spinning, and slow our products
        for _ in runner.progress(itertools.count(), None, "eigenvectors"):
            values, block, residuals = _ritz_pairs(chebyshev, known, block)
            tolerance = max(1e-8 * (1 - values[k - 1]), 1e-12)
            before, worst = worst, residuals[:k].max()
            waiting = np.flatnonzero(residuals[:k] > tolerance)
            if not len(waiting) or before <= worst < 1e-10:  # then rounding is all that is left
                break
            floor = floor if values[-1] > floor else 0
            # Where values tie to the end of the block, the cut stays clear of them.
            cut = min(values[-1], values[k - 1] - (values[k - 1] - floor) * 4 / most**2)
            damped = floor, max(cut, floor + 1e-3 * (1 - floor))
            top = values[waiting[0]] + residuals[waiting[0]]
            needed = np.log(4 * worst / tolerance) / _rate(values[k - 1], *damped)
            degree = int(max(min(most, needed + 1, _GROWTH / _rate(top, *damped)), 2))
            if (max_products := max_products - degree) < 0:
                return None
            done = block[:, : waiting[0]].copy()
            block = chebyshev.apply(block, *damped, degree, np.vstack([known, done.T]))
            block[:, : waiting[0]], most = done, min(2 * degree + 4, _MAX_DEGREE)
    return block[:, :k]


def chebyshev_terms(
    step: Callable[[Array, Array, float, float], None],
    term: FloatArray,
    before: FloatArray,
    floor: float,
    cut: float,
    degree: int,
) -> Iterator[tuple[Array, Array]]:
    """Tₖ(M) x and Tₖ₋₁(M) x for k = 1 … `degree`, where Tₖ keeps `floor` … `cut` within ±1.

    `term` holds x and `before` zeros, and both are overwritten. ``step(a, b, factor, shift)`` sets
    b to (factor M + shift) a − b.
    """
    for k in range(degree):
        scale = (2 if k else 1) / (cut - floor)
        step(term, before, 2 * scale, -(cut + floor) * scale)
        term, before = before, term
        yield term, before


def _rate(value: float, floor: float, cut: float) -> float:
    """The logarithm of what a step of the filter multiplies an eigenvector by."""
    return float(np.arccosh(max(2 * (value - floor) / (cut - floor) - 1, 1 + 1e-12)))


def _without(known: FloatArray, block: FloatArray) -> Array:
    if len(known):
        block -= known.T @ (known @ block)
    return block


def _ritz_pairs(
    chebyshev: "_Filter", known: FloatArray, block: FloatArray
) -> tuple[Array, Array, Array]:
    """Return the block's Ritz values in falling order, their vectors, and their residual norms."""
    for _ in range(3):
        block = _without(known, block)
        gram = block.T @ block
        scale = np.diagonal(gram) ** -0.5
        sizes, axes = eigh(gram * scale * scale[:, None])
        block = block @ (scale[:, None] * axes / np.sqrt(np.maximum(sizes, 1e-15)))
        if sizes[0] > 1e-2:
            break
    image = _without(known, chebyshev.product(block))
    values, rotation = eigh(-(block.T @ image))
    block, image = block @ rotation, image @ rotation
    image += values * block
    return -values, block, np.sqrt(np.einsum("ij,ij->j", image, image))


class _Filter:
    def __init__(self, matrix: sparse.csr_array, width: int, runner: Runner) -> None:
        self.matrix = Csr.of(matrix.indptr, matrix.indices), frozen(matrix.data)
        self.shape, self.runner = (matrix.shape[0], width), runner
        self.tables = [aligned_zeros(self.shape, np.float64) for _ in range(2)]
        self.ranges = runner.even_shares((np.diff(matrix.indptr) + 5) * (width / 8))

    def product(self, block: FloatArray) -> Array:
        self.tables[0][:], self.tables[1][:] = block, 0
        self._step(self.tables[0], self.tables[1], 1.0, 0.0)
        return self.tables[1]

    def apply(
        self, block: FloatArray, floor: float, cut: float, degree: int, known: FloatArray
    ) -> Array:
        """Chebyshev's polynomial, which keeps the values in `floor` … `cut` within ±1."""
        term, before = self.tables
        term[:], before[:] = block, 0
        period = max(int(_GROWTH / _rate(1, floor, cut)), 1)
        for step, terms in enumerate(
            chebyshev_terms(self._step, term, before, floor, cut, degree), 1
        ):
            if step < degree and not step % period:  # rounding brings the known vectors back
                _without(known, terms[0]), _without(known, terms[1])
        return terms[0]

    def _step(self, block: FloatArray, out: FloatArray, factor: float, shift: float) -> None:
        tables = block.reshape(-1, LANES), out.reshape(-1, LANES), self.shape[1] // LANES
        self.runner.fill(
            lambda start, stop: _recur(*self.matrix, *tables, (factor, shift), (start, stop)),
            self.ranges,
        )


@compiled
def _recur(
    graph: Csr,
    weights: Array,
    block: Array,
    out: Array,
    width: int,
    scaling: tuple[float, float],
    nodes: tuple[int, int],
) -> None:
    """Set out to (factor M + shift) block − out, for a range of nodes of `width` rows each."""
    (indptr, indices), (factor, shift) = graph, scaling
    for node in range(*nodes):
        for part in range(width):
            total, row = filled(0.0), node * width + part
            for arc in range(indptr[node], indptr[node + 1]):
                lanes = load(block, indices[arc] * width + part)
                total = multiply_add(filled(weights[arc]), lanes, total)
            own = filled(shift) * load(block, row) - load(out, row)
            store(out, row, multiply_add(filled(factor), total, own))
