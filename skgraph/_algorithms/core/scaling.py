"""Dividing by what may be zero, and scaling rows and columns."""

import numpy as np
from scipy import sparse

from skgraph.graph.storage.values import Array, FloatArray


def ratio(above: Array | float, below: Array) -> Array:
    """Divide, with 0 as the result wherever the divisor is not positive."""
    return np.divide(above, below, out=np.zeros(len(below)), where=below > 0)


def inverse(values: FloatArray) -> Array:
    return ratio(1, values)


def scaled(matrix: sparse.csr_array, rows: FloatArray, columns: FloatArray) -> sparse.csr_array:
    factors = np.repeat(rows, np.diff(matrix.indptr)) * columns[matrix.indices]
    return sparse.csr_array((matrix.data * factors, matrix.indices, matrix.indptr), matrix.shape)


def unit_of(weights: FloatArray | None) -> float:
    """Return a divisor for extreme weights, so that their products neither vanish nor overflow.

    It is a power of two, so the division is exact, and it is 1 for ordinary weights.
    """
    largest = 0 if weights is None else weights.max(initial=0)
    return 1.0 if not largest or 1e-6 < largest < 1e6 else 2.0 ** np.floor(np.log2(largest))
