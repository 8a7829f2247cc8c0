"""A sparse matrix times a vector, on several threads."""

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.scaling import unit_of
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray


class Matrix:
    """A square matrix. Without `weights` its entries are ones, and are not stored."""

    def __init__(
        self, graph: Csr, weights: FloatArray | None, symmetric: bool, runner: Runner
    ) -> None:
        self.graph, self.weights, self.symmetric, self.runner = graph, weights, symmetric, runner
        self.size = graph.n_nodes
        self._ranges = runner.even_shares(graph.degrees() + 5)

    @classmethod
    def of(cls, matrix: sparse.csr_array, symmetric: bool, runner: Runner) -> "Matrix":
        weights = None if np.all(matrix.data == 1) else matrix.data
        return cls(Csr.of(matrix.indptr, matrix.indices), weights, symmetric, runner)

    def __matmul__(self, vector: FloatArray) -> Array:
        product = np.empty(self.size)
        weights = frozen(np.empty(0) if self.weights is None else self.weights)
        self.runner.fill(
            lambda start, stop: _multiply(*self.graph, weights, vector, start, stop, product),
            self._ranges,
        )
        return product

    def in_own_unit(self) -> tuple["Matrix", float]:
        """The matrix divided by `unit_of` its weights, and that unit."""
        if self.weights is None or (unit := unit_of(self.weights)) == 1:
            return self, 1.0
        return Matrix(self.graph, self.weights / unit, self.symmetric, self.runner), unit

    def to_scipy(self) -> sparse.csr_array:
        """A writable copy, with parallel arcs added up and no stored zeros."""
        matrix = self.graph.matrix(self.weights).astype(np.float64, copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix


@compiled
def _multiply(
    indptr: IntArray,
    indices: IntArray,
    weights: FloatArray,
    vector: FloatArray,
    start: int,
    stop: int,
    out: FloatArray,
) -> None:
    """Write the rows from `start` to `stop` of the product. Without weights, entries are 1."""
    for row in range(start, stop):
        total = 0.0
        for arc in range(indptr[row], indptr[row + 1]):
            total += weights[arc] * vector[indices[arc]] if len(weights) else vector[indices[arc]]
        out[row] = total


@compiled
def dot(first: FloatArray, second: FloatArray) -> float:
    """Compute a dot product without BLAS, whose threads would go on spinning and slow us."""
    total = 0.0
    for position in range(len(first)):
        total += first[position] * second[position]
    return total
