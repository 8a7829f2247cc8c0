"""Sparse LU, and the graphs on which it pays.

Its factors hold a dense block as wide as the graph. On a wide graph, such as a random one of any
degree, that takes hours, in one call that Ctrl-C cannot stop.
"""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.sparse.linalg import splu

from skgraph._algorithms.core.csr import Csr

_WIDEST = 2000  # a factorisation then takes about a second


def factorised(matrix: sparse.csr_array) -> Any:
    """LU without pivoting, which definite matrices and I − M do not need."""
    return splu(matrix.tocsc(), "MMD_AT_PLUS_A", 0.0, options={"SymmetricMode": True})


def separator_width(matrix: sparse.csr_array) -> tuple[float, int]:
    """How many nodes cut a symmetric graph apart, and its length in hops.

    A level of a breadth-first search is a separator, and a near-tree has few cycles to cut.
    """
    links = Csr.of(matrix.indptr, matrix.indices).matrix().astype(float, copy=True)
    roots = np.unique(connected_components(links, connection="strong")[1], return_index=True)[1]
    levels = np.bincount(dijkstra(links, indices=roots, min_only=True).astype(np.int64))
    n_cycles = matrix.nnz // 2 - matrix.shape[0] + len(roots)
    return float(min(levels.max(initial=0), n_cycles + 1)), len(levels)


def is_narrow(matrix: sparse.csr_array) -> bool:
    """Whether the factors are about as sparse as the matrix."""
    return _has_sparse_factors(matrix, _width(matrix))


def can_be_factorised(matrix: sparse.csr_array) -> bool:
    """Whether a factorisation is affordable, as the last resort."""
    width = _width(matrix)
    return _has_sparse_factors(matrix, width) or width <= _WIDEST


def _has_sparse_factors(matrix: sparse.csr_array, width: float) -> bool:
    return width**2 < 10 * (matrix.nnz + matrix.shape[0])


def _width(matrix: sparse.csr_array) -> float:
    return separator_width((abs(matrix) + abs(matrix.T)).tocsr())[0]
