"""Dividing by what may be zero, and scaling rows and columns."""

import numpy as np
from scipy import sparse

from skgraph.graph.values import Array


def ratio(above: Array | float, below: Array) -> Array:
    """0 where there is nothing to divide by."""
    return np.divide(above, below, out=np.zeros(len(below)), where=below > 0)


def inverse(values: Array) -> Array:
    return ratio(1, values)


def scaled(matrix: sparse.csr_array, rows: Array, columns: Array) -> sparse.csr_array:
    factors = np.repeat(rows, np.diff(matrix.indptr)) * columns[matrix.indices]
    return sparse.csr_array((matrix.data * factors, matrix.indices, matrix.indptr), matrix.shape)
