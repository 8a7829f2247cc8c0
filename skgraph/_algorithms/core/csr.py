"""A graph in compressed sparse row (CSR) form, as the compiled loops take it."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.jit import inlined
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray


class Csr(NamedTuple):
    """The arrays are read-only and unsigned, so a loop compiles once and skips sign checks."""

    indptr: IntArray  # uint64
    indices: IntArray  # uint32

    @classmethod
    def of(cls, indptr: IntArray, indices: IntArray) -> "Csr":
        return cls(_unsigned(indptr, np.uint64), _unsigned(indices, np.uint32))

    @classmethod
    def of_store(cls, store: Store) -> "Csr":
        return cls.of(store.indptr, store.targets())

    @property
    def n_nodes(self) -> int:
        return len(self.indptr) - 1

    def degrees(self) -> Array:
        return np.diff(self.indptr).view(np.int64)

    def sources(self) -> Array:
        return np.repeat(np.arange(self.n_nodes, dtype=np.uint32), self.degrees())

    def reversed(self) -> "Csr":
        transposed = self.matrix().tocsc()
        return Csr.of(transposed.indptr, transposed.indices)

    def renumbered(self, nodes: IntArray) -> "Csr":
        """Return the subgraph on these nodes, numbered in their order. Its rows are not sorted."""
        matrix = self.matrix()[nodes][:, nodes]
        return Csr.of(matrix.indptr, matrix.indices)

    def matrix(self, data: FloatArray | None = None) -> sparse.csr_array:
        data = np.ones(len(self.indices), dtype=bool) if data is None else data
        index = np.int32 if len(data) < 2**31 else np.int64
        parts = data, self.indices.view(np.int32), self.indptr.astype(index)
        return sparse.csr_array(parts, shape=(self.n_nodes,) * 2)


def _unsigned(array: IntArray, dtype: type) -> Array:
    same_size = array.itemsize == np.dtype(dtype).itemsize
    return frozen(array.view(dtype) if same_size else array.astype(dtype))


@inlined
def first_not_below(indices: IntArray, start: int, stop: int, node: int) -> int:
    """Return where `node` is or would be in a sorted range, by a branch-free binary search."""
    low, size = signed(start), signed(stop) - signed(start)
    while size > 1:
        half = size >> 1
        low += half * (indices[np.uint64(low + half - 1)] < node)
        size -= half
    return low + (size == 1 and indices[np.uint64(low)] < node)


@inlined
def find_arc(indptr: IntArray, indices: IntArray, source: int, target: int) -> int:
    """Return the position of the arc source → target, or −1."""
    arc = first_not_below(indices, indptr[source], indptr[source + 1], target)
    return arc if arc < signed(indptr[source + 1]) and indices[arc] == target else -1
