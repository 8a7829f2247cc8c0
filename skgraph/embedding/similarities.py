"""Similarity matrices, as products and series of sparse ones."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.scaling import inverse, ratio, scaled
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.perron import spectral_radius
from skgraph._algorithms.linalg.series import Series, walk_steps
from skgraph._algorithms.linalg.svd import Operator, has_sparse_square
from skgraph._base.katz import katz_constants
from skgraph.graph import Graph
from skgraph.graph.facts import links
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import undirected_simple
from skgraph.graph.validation import checked_adjacency


@dataclass
class Ingredients:
    graph: Graph
    katz_beta: Any
    damping: float
    runner: Runner

    def _threaded(self, matrix: sparse.csr_array) -> Matrix:
        return Matrix.of(matrix, not self.graph.directed, self.runner)

    def _operator(self, matrix: sparse.csr_array) -> LinearOperator:
        forward, backward = self._threaded(matrix), self._threaded(matrix.T.tocsr())
        products = lambda x: forward @ x.flatten(), lambda x: backward @ x.flatten()
        return LinearOperator(matrix.shape, *products, matrix.__matmul__, float)

    @computed_once
    def weights(self) -> sparse.csr_array:
        return checked_adjacency(self.graph)

    @computed_once
    def radius(self) -> float:
        return spectral_radius(self._threaded(self.weights)) if self.weights.nnz else 0.0

    @computed_once
    def katz_constants(self) -> tuple[float, float]:
        return katz_constants(self.katz_beta, self.radius, store_of(self.graph).weights())

    @computed_once
    def links(self) -> sparse.csr_array:
        return links(store_of(self.graph))

    def operator(self, matrix: sparse.csr_array) -> Operator:
        return matrix if has_sparse_square(matrix) else self._operator(matrix)

    def two_steps(
        self, worth: Callable[[Array], Array] = np.ones_like, scale: Callable[..., Array] = np.sign
    ) -> Operator:
        """A node between two others counts `worth` of its degree, and each end `scale` of its."""
        degrees = np.diff(undirected_simple(store_of(self.graph)).indptr).astype(np.float64)
        rows, columns = (scale(self.links.sum(axis=axis)) for axis in (1, 0))
        first = scaled(self.links, rows, worth(degrees))
        second = scaled(self.links, np.ones(len(rows)), columns)
        if has_sparse_square(self.links):
            return first @ second
        return self._operator(first) @ self._operator(second)


def _diagonal(values: Array) -> LinearOperator:
    return aslinearoperator(sparse.diags_array(values, shape=(len(values),) * 2))


def _katz(s: Ingredients) -> LinearOperator:
    beta = s.katz_constants[0]
    step = beta * s.weights
    return Series(step, 0 if s.graph.directed else beta * s.radius).operator() @ aslinearoperator(
        step
    )


def _lhn(s: Ingredients) -> LinearOperator:
    rows, columns = (
        _diagonal(ratio(s.katz_constants[1], s.weights.sum(axis=axis))) for axis in (1, 0)
    )
    return rows @ _katz(s) @ columns


def _pagerank(s: Ingredients) -> LinearOperator:
    """Build rooted PageRank. A walker restarts at a dead end, whose own row is zero."""
    strengths, ones = s.weights.sum(axis=1), np.ones(s.graph.n_nodes)
    visits = Series(
        walk_steps(s.weights, s.damping), 0 if s.graph.directed else s.damping
    ).operator()
    return _diagonal((strengths > 0) / (visits @ ones)) @ visits


SIMILARITIES: dict[str, Callable[[Ingredients], Operator]] = {
    "katz": _katz,
    "lhn": _lhn,
    "pagerank": _pagerank,
    "adjacency": lambda s: s.operator(s.weights),
    "common_neighbors": lambda s: s.two_steps(),
    "adamic_adar": lambda s: s.two_steps(lambda degrees: 1 / np.log(np.maximum(degrees, 2))),
    "resource_allocation": lambda s: s.two_steps(lambda degrees: 1 / np.maximum(degrees, 2)),
    "salton": lambda s: s.two_steps(scale=lambda degrees: inverse(np.sqrt(degrees))),
}
