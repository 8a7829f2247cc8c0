"""Chosen entries of Σ Mᵏ = (I − M)⁻¹, for a nonnegative M of spectral radius below 1."""

from typing import Any

import numpy as np
from scipy import sparse

from skgraph.algorithms.compiled import compiled, inlined
from skgraph.algorithms.csr import Csr
from skgraph.algorithms.lanes import LANES, filled, load, store, tables, total
from skgraph.algorithms.pair_groups import group_by_busiest, map_batches
from skgraph.algorithms.work import Runner
from skgraph.graph.store import frozen
from skgraph.graph.values import Array

_TOLERANCE = 1e-10
DENSE_NODES = 500  # up to here the whole inverse is cheap


def batch_cost(n_nodes: int, n_arcs: int, symmetric: bool) -> float:
    return (
        (20 if symmetric else 80) * (2.0 * n_arcs + 20 * n_nodes) * max(1, (n_nodes / 1e5) ** 0.4)
    )


def walk_sums_between(
    matrix: sparse.csr_array, u: Array, v: Array, symmetric: bool, runner: Runner
) -> Array:
    """The entries (u, v), for u ≠ v."""
    n_nodes = matrix.shape[0]
    if n_nodes <= DENSE_NODES:
        inverse = np.linalg.inv(np.eye(n_nodes) - matrix.toarray())
        values = inverse[np.minimum(u, v), np.maximum(u, v)] if symmetric else inverse[u, v]
    else:
        matrix = matrix if symmetric else matrix.T.tocsr()
        arrays = matrix.indptr, matrix.indices, matrix.data, symmetric
        cost = batch_cost(n_nodes, matrix.nnz, symmetric)
        values = map_batches(
            _solve, arrays, group_by_busiest(u, v, n_nodes, symmetric), LANES, cost, runner
        )
    if not np.isfinite(values).all():
        raise OverflowError(
            "The weighted number of walks is beyond floating point. Lower katz_beta."
        )
    return np.maximum(values, 0)


def _solve(
    indptr: Array,
    indices: Array,
    weights: Array,
    symmetric: bool,
    sources: Array,
    starts: Array,
    targets: Array,
) -> Array:
    matrix, values = (*Csr.of(indptr, indices), frozen(weights)), np.zeros(len(targets))
    lanes, vectors = (
        np.repeat(np.arange(len(sources)) % LANES, np.diff(starts)),
        tables(3, len(indptr) - 1),
    )
    for first in range(0, len(sources), LANES):
        batch = sources[first : first + LANES]
        pairs = slice(starts[first], starts[first + len(batch)])
        vectors[:2] = 0
        vectors[:2, batch, np.arange(len(batch))] = 1
        wanted = frozen(targets[pairs]), lanes[pairs], values[pairs]
        if symmetric:
            _conjugate_gradients(*matrix, *vectors, np.empty((1, LANES)), *wanted)
        else:
            _term_by_term(*matrix, *vectors[:2], *wanted)
    return values


@inlined
def _row_product(indptr: Array, indices: Array, weights: Array, table: Array, row: int) -> Any:
    product = filled(0.0)
    for arc in range(indptr[row], indptr[row + 1]):
        product = product + filled(weights[arc]) * load(table, indices[arc])
    return product


@compiled
def _conjugate_gradients(
    indptr: Array,
    indices: Array,
    weights: Array,
    residuals: Array,
    directions: Array,
    images: Array,
    lengths: Array,
    targets: Array,
    lanes: Array,
    values: Array,
) -> None:
    """Sixteen systems at once. Only the wanted entries of the solutions are kept."""
    tiny, energy = filled(1e-300), filled(0.0)  # tiny keeps a finished lane from 0 / 0
    for row in range(len(residuals)):
        energy = energy + load(residuals, row)
    while True:
        curvature = tiny
        for row in range(len(residuals)):
            direction = load(directions, row)
            image = direction - _row_product(indptr, indices, weights, directions, row)
            store(images, row, image)
            curvature = curvature + image * direction
        length, before, energy = energy / curvature, energy + tiny, filled(0.0)
        store(lengths, 0, length)
        for pair in range(len(targets)):
            values[pair] += lengths[0, lanes[pair]] * directions[targets[pair], lanes[pair]]
        for row in range(len(residuals)):
            residual = load(residuals, row) - length * load(images, row)
            store(residuals, row, residual)
            energy = energy + residual * residual
        if not total(energy) > _TOLERANCE**2:
            return
        memory = energy / before
        for row in range(len(residuals)):
            store(directions, row, load(residuals, row) + memory * load(directions, row))


@compiled
def _term_by_term(
    indptr: Array,
    indices: Array,
    weights: Array,
    terms: Array,
    following: Array,
    targets: Array,
    lanes: Array,
    values: Array,
) -> None:
    mass = 1.0
    while _TOLERANCE < mass < np.inf:
        masses = filled(0.0)
        for row in range(len(terms)):
            term = _row_product(indptr, indices, weights, terms, row)
            store(following, row, term)
            masses = masses + term
        terms, following, mass = following, terms, total(masses)
        for pair in range(len(targets)):
            values[pair] += terms[targets[pair], lanes[pair]]
    if not mass < np.inf:
        values[0] = np.nan
