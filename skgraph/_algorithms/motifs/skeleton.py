"""A simple graph as undirected neighbours, with the direction of each pair as its kind."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, IntArray

OUT, IN, MUTUAL = 1, 2, 3


class Skeleton(NamedTuple):
    """Each edge is a stub at both of its ends. Rows need not be sorted."""

    indptr: IntArray
    neighbors: IntArray
    kinds: IntArray  # uint8, as seen from the row's node

    @classmethod
    def of(cls, arcs: sparse.csr_array) -> "Skeleton":
        """With sorted rows, from a boolean matrix without loops."""
        counts = arcs.astype(np.uint8)
        both = (counts * np.uint8(OUT) + counts.T * np.uint8(IN)).tocsr()
        both.sort_indices()
        return cls(*Csr.of(both.indptr, both.indices), frozen(both.data))

    @property
    def graph(self) -> Csr:
        return Csr(self.indptr, self.neighbors)

    def arcs(self) -> tuple[Array, Array]:
        leaves = self.kinds != IN
        return self.graph.sources()[leaves], self.neighbors[leaves]
