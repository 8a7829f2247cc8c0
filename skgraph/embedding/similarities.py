"""Similarity matrices, as products and series of sparse ones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, aslinearoperator

from skgraph.algorithms.perron import spectral_radius
from skgraph.algorithms.products import Matrix
from skgraph.algorithms.scaling import inverse
from skgraph.algorithms.work import Runner
from skgraph.base.parameters import katz_constants
from skgraph.graph import Graph
from skgraph.graph.facts import links
from skgraph.graph.lazy import computed_once
from skgraph.graph.requirements import checked_adjacency
from skgraph.graph.stored import store_of
from skgraph.graph.structure import undirected_simple
from skgraph.graph.values import Array


@dataclass
class Ingredients:
    graph: Graph
    katz_beta: Any
    damping: float
    runner: Runner

    def _threaded(self, matrix: sparse.csr_array) -> Matrix:
        return Matrix.of(matrix, not self.graph.directed, self.runner)

    def _operator(self, matrix: sparse.csr_array) -> LinearOperator:
        forward = self._threaded(matrix)
        backward = self._threaded(matrix.T.tocsr()) if self.graph.directed else forward
        return LinearOperator(
            matrix.shape,
            lambda x: forward @ x.flatten(),
            lambda x: backward @ x.flatten(),
            matrix.__matmul__,
            float,
            matrix.T.__matmul__,
        )

    @computed_once
    def weights(self) -> sparse.csr_array:
        return checked_adjacency(self.graph)

    @computed_once
    def adjacency(self) -> LinearOperator:
        return self._operator(self.weights)

    @computed_once
    def radius(self) -> float:
        return spectral_radius(self._threaded(self.weights)) if self.weights.nnz else 0.0

    @computed_once
    def katz_constants(self) -> tuple[float, float]:
        return katz_constants(self.katz_beta, self.radius, store_of(self.graph).weights())

    @computed_once
    def links(self) -> sparse.csr_array:
        return links(store_of(self.graph))

    def two_steps(self, worth: Callable[[Array], Array] = np.ones_like) -> LinearOperator:
        """Each node between two others counts `worth` of its degree."""
        degrees = np.diff(undirected_simple(store_of(self.graph)).indptr).astype(np.float64)
        step = self._operator(self.links)
        return step @ _diagonal(worth(degrees)) @ step


def _diagonal(values: Array) -> LinearOperator:
    return aslinearoperator(sparse.diags_array(values, shape=(len(values),) * 2))


def _series(step: LinearOperator) -> LinearOperator:
    """Σ stepᵏ, over k ≥ 0."""

    def total(product: Callable[[Array], Array], start: Array) -> Array:
        term, result = start, start.astype(np.float64)
        while np.abs(term).max(initial=0) > 1e-12 * np.abs(result).max(initial=0):
            term = product(term)
            result += term
        if not np.isfinite(result).all():
            raise OverflowError("The number of walks is beyond floating point. Lower katz_beta.")
        return result

    forward, backward = partial(total, step.dot), partial(total, step.T.dot)
    return LinearOperator(step.shape, forward, backward, forward, float, backward)


def _katz(s: Ingredients) -> LinearOperator:
    step = s.katz_constants[0] * s.adjacency
    return _series(step) @ step


def _lhn(s: Ingredients) -> LinearOperator:
    rows, columns = (_diagonal(inverse(s.weights.sum(axis=axis))) for axis in (1, 0))
    return s.katz_constants[1] * (rows @ _katz(s) @ columns)


def _salton(s: Ingredients) -> LinearOperator:
    rows, columns = (_diagonal(inverse(np.sqrt(s.links.sum(axis=axis)))) for axis in (1, 0))
    return rows @ s.two_steps() @ columns


def _pagerank(s: Ingredients) -> LinearOperator:
    """A walker at a dead end restarts. A node with no way out gets a row of zeros."""
    strengths = s.weights.sum(axis=1)
    visits = _series(_diagonal(s.damping * inverse(strengths)) @ s.adjacency)
    return _diagonal((strengths > 0) / (visits @ np.ones(len(strengths)))) @ visits


SIMILARITIES: dict[str, Callable[[Ingredients], LinearOperator]] = {
    "katz": _katz,
    "lhn": _lhn,
    "pagerank": _pagerank,
    "adjacency": lambda s: s.adjacency,
    "common_neighbors": lambda s: s.two_steps(),
    "adamic_adar": lambda s: s.two_steps(lambda degrees: 1 / np.log(np.maximum(degrees, 2))),
    "resource_allocation": lambda s: s.two_steps(lambda degrees: 1 / np.maximum(degrees, 2)),
    "salton": _salton,
}
