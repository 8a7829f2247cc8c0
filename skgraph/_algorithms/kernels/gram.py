"""Inner products between the rows of two sparse count matrices, into a dense matrix."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import BATCH_COST, even_ranges
from skgraph._algorithms.core.scaling import inverse
from skgraph._algorithms.kernels.bags import vocabulary_of
from skgraph.graph.storage.values import Array, FloatArray, IntArray

# Adding a whole column with vector instructions beats scattering its entries above this share.
_DENSE_SHARE = 1 / 10
_CACHE_BYTES, _BLAS_SIZE = 1 << 21, 256
_ALMOST_ONE = 1 - 2.0**-50


def squared_norms(indptr: IntArray, values: FloatArray) -> Array:
    norms = np.zeros(len(indptr) - 1)
    filled = indptr[1:] > indptr[:-1]
    with np.errstate(over="ignore"):  # for the caller to refuse
        norms[filled] = np.add.reduceat(np.square(values), indptr[:-1][filled])
    return norms


def inverse_norms(squares: FloatArray) -> Array:
    """What cosine normalisation multiplies each row by; 0 for a row of zeros."""
    return inverse(np.sqrt(squares))


class _Operands(NamedTuple):
    rows: tuple[Array, Array, Array]  # the left matrix in CSR form, with dense columns first
    panel: FloatArray  # the dense columns of the right matrix, transposed
    inverted_index: tuple[Array, Array, Array]  # the right matrix in CSC form
    diagonal: FloatArray  # empty unless both sides are the same
    scales: tuple[Array, Array]  # of the left and the right rows
    normalize: bool


class GramProduct:
    """Φ_left Φ_rightᵀ, a range of rows at a time, each written once.

    Columns that many graphs share are held dense, and the rare ones in an inverted index. With
    ``left=None`` both sides are `right`. Squared norms may count columns that were left out.
    """

    def __init__(
        self,
        left: sparse.csr_array | None,
        right: sparse.csc_array,
        left_squares: FloatArray,
        right_squares: FloatArray,
        normalize: bool,
    ) -> None:
        n_right = right.shape[0]
        if left is None:
            shared = np.flatnonzero(np.diff(right.indptr) > 1)  # the rest only touch the diagonal
        else:
            shared = vocabulary_of(left.indices)
        is_dense = right.indptr[shared + 1] - right.indptr[shared] > _DENSE_SHARE * n_right
        n_dense = int(is_dense.sum())
        order = np.concatenate([shared[is_dense], shared[~is_dense]])
        index = right[:, order]
        rows = index.tocsr() if left is None else left[:, order].sorted_indices()
        # float32 doubles the vector width, and holds whole numbers exactly up to 2²⁴.
        bound = float(left_squares.max(initial=0)) * float(right_squares.max(initial=0))
        whole = all(np.array_equal(side.data, np.rint(side.data)) for side in (rows, index))
        dtype = np.float32 if whole and bound < 2.0**48 else np.float64
        rows.data, index.data = rows.data.astype(dtype), index.data.astype(dtype)
        panel = np.ascontiguousarray(index[:, :n_dense].toarray(order="F").T)
        cost = (rows.shape[0] + rows.nnz * _DENSE_SHARE / 2) * n_right
        self.ranges = even_ranges(rows.shape[0], cost / BATCH_COST)
        self.wide: tuple[sparse.csr_array, Array] | None = None
        if panel.nbytes > _CACHE_BYTES and n_dense > _BLAS_SIZE:
            # Each row would stream the panel from memory. BLAS reuses it across many rows.
            self.wide = rows[:, :n_dense], panel
            self.ranges = even_ranges(rows.shape[0], rows.shape[0] / _BLAS_SIZE)
            rows, index, panel = rows[:, n_dense:], index[:, n_dense:], panel[:0]
        left_scales, right_scales = [
            inverse_norms(s) if normalize else np.ones(len(s))
            for s in (left_squares, right_squares)
        ]
        diagonal = left_squares.copy() if left is None else np.empty(0)
        scales, self.dtype = (left_scales, right_scales), dtype
        self.operands = _Operands(
            _unsigned(rows), panel, _unsigned(index), diagonal, scales, normalize
        )

    def fill(self, start: int, stop: int, out: FloatArray) -> None:
        known: Array = np.empty((0, 0), self.dtype)
        if self.wide is not None:
            known = self.wide[0][start:stop].toarray() @ self.wide[1]
        _gram_rows(self.operands, start, stop, known, np.empty(out.shape[1], self.dtype), out)


def normalize_in_place(
    gram: FloatArray, left_squares: FloatArray, right_squares: FloatArray
) -> Array:
    """Apply cosine normalisation to a matrix that did not come from `GramProduct`."""
    right_scales = inverse_norms(right_squares)
    for row, scale in zip(gram, inverse_norms(left_squares)):
        row *= scale * right_scales
        row[row > _ALMOST_ONE] = 1
    return gram


def _unsigned(matrix: sparse.csr_array) -> tuple[Array, Array, Array]:
    # Unsigned indices spare numba its test for negative ones.
    return matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data


@compiled
def _gram_rows(
    operands: _Operands,
    start: int,
    stop: int,
    known: FloatArray,
    totals: FloatArray,
    out: FloatArray,
) -> None:
    """Write a range of the Gram matrix's rows. `known` is the part that BLAS computed, if any."""
    (indptr, columns, values), panel, index, diagonal, scales, normalize = operands
    (index_starts, index_rows, index_values), (left_scales, right_scales) = index, scales
    n_dense, n_right = panel.shape
    for row in range(start, stop):
        for other in range(n_right):
            totals[other] = known[row - start, other] if len(known) else 0
        first, last = np.int64(indptr[row]), np.int64(indptr[row + 1])
        # Dense columns come first. Taking four at a time saves three stores in four.
        while first + 4 <= last and columns[first + 3] < n_dense:
            a, b = panel[columns[first]], panel[columns[first + 1]]
            c, d = panel[columns[first + 2]], panel[columns[first + 3]]
            p, q, r, s = values[first], values[first + 1], values[first + 2], values[first + 3]
            for other in range(n_right):
                totals[other] += (p * a[other] + q * b[other]) + (r * c[other] + s * d[other])
            first += 4
        for entry in range(first, last):
            column, value = columns[entry], values[entry]
            if column < n_dense:
                for other in range(n_right):
                    totals[other] += value * panel[column, other]
            else:
                for posting in range(index_starts[column], index_starts[column + 1]):
                    totals[index_rows[posting]] += value * index_values[posting]
        if len(diagonal):
            totals[row] = diagonal[row]
        scale = left_scales[row]
        for other in range(n_right):
            product = totals[other] * (scale * right_scales[other])
            # Equal graphs get exactly 1, so that 2 − 2K is never negative.
            out[row, other] = 1.0 if normalize and product > _ALMOST_ONE else product
