"""Chosen entries of Σ Mᵏ = (I − M)⁻¹, for a nonnegative M of spectral radius below 1."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr, first_not_below
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.simd import LANES, filled, load, multiply_add, store, tables, total
from skgraph._algorithms.linalg.convergence import MAX_STEPS, not_converged
from skgraph._algorithms.pairs.batches import group_by_busiest, map_batches
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray

_TOLERANCE = 1e-10
DENSE_NODES = 500  # up to here the whole inverse is cheap


class _Split(NamedTuple):
    """A matrix whose rows are split at the diagonal, which is zero."""

    indptr: IntArray
    indices: IntArray
    weights: Array
    middles: Array  # where each row passes the diagonal


class _Wanted(NamedTuple):
    """The entries to keep of a batch's solutions: each one's row and lane, and its value."""

    targets: Array
    lanes: Array
    values: Array


def walk_batch_cost(n_nodes: int, n_arcs: int, symmetric: bool) -> float:
    return (
        (10 if symmetric else 20) * (2.0 * n_arcs + 20 * n_nodes) * max(1, (n_nodes / 1e5) ** 0.4)
    )


def walk_sums_between(
    matrix: sparse.csr_array, u: IntArray, v: IntArray, symmetric: bool, runner: Runner
) -> Array:
    """Compute the entries (u, v) of the sum over walks, for u ≠ v."""
    n_nodes = matrix.shape[0]
    if n_nodes <= DENSE_NODES:
        inverse = np.linalg.inv(np.eye(n_nodes) - matrix.toarray())
        values = inverse[np.minimum(u, v), np.maximum(u, v)] if symmetric else inverse[u, v]
    else:
        groups = group_by_busiest(u, v, n_nodes, symmetric)
        matrix, scale = _without_loops(matrix if symmetric else matrix.T.tocsr())
        arrays = matrix.indptr, matrix.indices, matrix.data, symmetric
        cost = walk_batch_cost(n_nodes, matrix.nnz, symmetric)
        values = map_batches(_solve, arrays, groups, LANES, cost, runner, "walks")
        values *= scale[u] * scale[v]
    if not np.isfinite(values).all():
        raise OverflowError(
            "The weighted number of walks is beyond floating point. Lower katz_beta."
        )
    return np.maximum(values, 0)


def _without_loops(matrix: sparse.csr_array) -> tuple[sparse.csr_array, Array]:
    """N and s, such that (I − M)⁻¹ = s (I − N)⁻¹ s and N's diagonal is zero."""
    loops = matrix.diagonal()
    scale = (1 - loops) ** -0.5
    if loops.any():
        rows, columns = matrix.tocoo().row, matrix.indices
        entries = matrix.data * scale[rows] * scale[columns] * (rows != columns)
        matrix = sparse.csr_array((entries, columns, matrix.indptr), shape=matrix.shape)
    return matrix, scale


def _solve(
    indptr: IntArray,
    indices: IntArray,
    weights: FloatArray,
    symmetric: bool,
    sources: IntArray,
    starts: IntArray,
    targets: IntArray,
) -> Array:
    graph, values = Csr.of(indptr, indices), np.zeros(len(targets))
    middles = np.empty(graph.n_nodes, np.uint64)
    _find_diagonal(*graph, middles)
    matrix = _Split(*graph, frozen(weights), middles)
    lanes = np.repeat(np.arange(len(sources)) % LANES, np.diff(starts))
    vectors = tables(3, graph.n_nodes)
    for first in range(0, len(sources), LANES):
        batch = sources[first : first + LANES]
        pairs = slice(starts[first], starts[first + len(batch)])
        vectors[0] = 0
        vectors[0, batch, np.arange(len(batch))] = 1
        wanted = _Wanted(frozen(targets[pairs]), lanes[pairs], values[pairs])
        if symmetric:
            alphas = np.empty((1, LANES))
            converged = _conjugate_gradients(matrix, *vectors, alphas, int(batch[0]), wanted)
        else:
            converged = _term_by_term(matrix, vectors[0], wanted)
        if not converged:
            raise not_converged("The sum over walks")
    return values


@compiled
def _find_diagonal(indptr: IntArray, indices: IntArray, middles: Array) -> None:
    """Write the position at which each row passes the diagonal."""
    for row in range(len(middles)):
        middles[row] = first_not_below(indices, indptr[row], indptr[row + 1], row)


@inlined
def _product(indices: IntArray, weights: Array, table: Array, start: int, stop: int) -> Any:
    product = filled(0.0)
    for arc in range(np.uint64(start), np.uint64(stop)):
        product = multiply_add(filled(weights[arc]), load(table, indices[arc]), product)
    return product


@compiled
def _conjugate_gradients(
    matrix: _Split,
    residuals: Array,
    directions: Array,
    swept: Array,
    alphas: Array,
    first_source: int,
    wanted: _Wanted,
) -> bool:
    """Sixteen systems at once; False if they do not converge.

    Only the wanted entries of the solutions are kept.

    With M = L + Lᵀ, this iterates on (I − L)⁻¹ (I − M) (I − Lᵀ)⁻¹, which halves the steps or
    better. A step still reads each arc once (Eisenstat 1981): the image of p is
    t + (I − L)⁻¹ (p − t), where t = (I − Lᵀ)⁻¹ p is also the step of the solution.
    """
    (indptr, indices, weights, middles), (targets, lanes, values) = matrix, wanted
    tiny = filled(1e-300)  # keeps a finished lane from 0 / 0
    residual_norm = beta = filled(0.0)
    for row in range(first_source, len(residuals)):
        below = _product(indices, weights, residuals, indptr[row], middles[row])
        residual = load(residuals, row) + below
        store(residuals, row, residual)
        residual_norm = multiply_add(residual, residual, residual_norm)
    for _ in range(min(1000 + 10 * len(residuals), MAX_STEPS)):
        if not total(residual_norm) > _TOLERANCE**2:
            return True
        curvature = tiny
        for row in range(len(residuals) - 1, -1, -1):
            direction = multiply_add(beta, load(directions, row), load(residuals, row))
            above = _product(indices, weights, swept, middles[row], indptr[row + 1])
            store(directions, row, direction)
            store(swept, row, direction + above)
            curvature = multiply_add(direction + above, direction - above, curvature)
        alpha, before, residual_norm = residual_norm / curvature, residual_norm + tiny, filled(0.0)
        store(alphas, 0, alpha)
        for pair in range(len(targets)):
            values[pair] += alphas[0, lanes[pair]] * swept[targets[pair], lanes[pair]]
        for row in range(len(residuals)):
            below = _product(indices, weights, swept, indptr[row], middles[row])
            image = load(directions, row) + below
            store(swept, row, image - load(swept, row))
            residual = load(residuals, row) - alpha * image
            store(residuals, row, residual)
            residual_norm = multiply_add(residual, residual, residual_norm)
        beta = residual_norm / before
    return False


@compiled
def _term_by_term(matrix: _Split, terms: Array, wanted: _Wanted) -> bool:
    """Gauss–Seidel on the terms: term k sums the walks that step to a lower node k times."""
    (indptr, indices, weights, middles), (targets, lanes, values) = matrix, wanted
    for row in range(len(terms)):
        below = _product(indices, weights, terms, indptr[row], middles[row])
        store(terms, row, load(terms, row) + below)
    for _ in range(MAX_STEPS):
        for pair in range(len(targets)):
            values[pair] += terms[targets[pair], lanes[pair]]
        masses = filled(0.0)
        for row in range(len(terms)):
            term = _product(indices, weights, terms, indptr[row], indptr[row + 1])
            store(terms, row, term)
            masses = masses + term
        if not total(masses) < np.inf:
            values[0] = np.nan
        if not _TOLERANCE < total(masses) < np.inf:
            return True
    return False
