"""Laplacian eigenvectors of a graph that need not be connected."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.scaling import inverse, scaled
from skgraph._algorithms.linalg.eigenpairs import ABOVE_RADIUS, fixed_signs, lowest_pairs
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.perron import spectral_radius
from skgraph.graph.storage.values import Array, FloatArray, IntArray

KINDS = ("unnormalized", "symmetric", "random_walk")


class Spectrum(NamedTuple):
    """The lowest eigenpairs of one component."""

    nodes: Array
    values: Array
    vectors: Array


def _block(matrix: sparse.csr_array, nodes: IntArray) -> sparse.csr_array:
    return matrix if len(nodes) == matrix.shape[0] else matrix[nodes][:, nodes]


def _lowest_of_all(spectra: list[Spectrum], k: int, n_free: int) -> list[Spectrum]:
    """The k lowest pairs over all components, after the first `n_free` of each."""
    owners = np.concatenate([np.full(len(s.values) - n_free, i) for i, s in enumerate(spectra)])
    order = np.argsort(np.concatenate([s.values[n_free:] for s in spectra]), kind="stable")
    counts = n_free + np.bincount(owners[order[:k]], minlength=len(spectra))
    return [Spectrum(s.nodes, s.values[:n], s.vectors[:, :n]) for s, n in zip(spectra, counts)]


def eigenmap(
    matrix: sparse.csr_array, parts: list[Array], kind: str, k: int, runner: Runner
) -> tuple[Array, Array]:
    """Find the k lowest nontrivial eigenpairs on these components. Spare columns stay zero."""
    embedding = np.zeros((matrix.shape[0], k))
    if not parts:
        return np.empty(0), embedding
    strengths = matrix.sum(axis=1)
    trivial = np.ones(len(strengths)) if kind == "unnormalized" else np.sqrt(strengths)
    masses = np.array([np.square(trivial[nodes]).sum() for nodes in parts])
    levels = _component_levels(masses, k)
    for nodes, level in zip(parts, levels):
        embedding[nodes, : len(level)] = trivial[nodes, None] * level
    values, spectra = [0.0] * levels.shape[1], list[Spectrum]()
    n_left = k - len(values)
    for nodes, mass in zip(parts, masses) if n_left else ():
        block, diagonal = _block(matrix, nodes), strengths[nodes]
        if kind != "unnormalized":
            block, diagonal = scaled(block, *[1 / trivial[nodes]] * 2), np.ones(len(nodes))
        known, wanted = trivial[None, nodes] / np.sqrt(mass), min(n_left, len(nodes) - 1)
        pairs = lowest_pairs(diagonal, block, known, wanted, 2 * diagonal.max(), runner)
        spectra.append(Spectrum(nodes, *pairs))
    for nodes, lowest, vectors in _lowest_of_all(spectra, n_left, 0) if n_left else ():
        embedding[nodes, len(values) : len(values) + len(lowest)] = vectors
        values.extend(lowest)
    order = np.argsort(values, kind="stable")
    embedding[:, : len(order)] = embedding[:, order]
    if kind == "random_walk":
        embedding *= inverse(trivial)[:, None]
    return np.array(values)[order], embedding * fixed_signs(embedding) + 0.0


def _component_levels(masses: FloatArray, k: int) -> Array:
    """The eigenvalue 0 recurs for each further component, with a vector that is level on each.

    Returns up to k such vectors, as one row for each component.
    """
    shares, n_parts = masses / masses.sum(), len(masses)
    if n_parts <= k + 1:  # each component is set against all the larger ones
        levels = np.triu(np.ones((n_parts, n_parts - 1))) / np.cumsum(shares)[:-1]
        levels[np.arange(1, n_parts), np.arange(n_parts - 1)] = -1 / shares[1:]
    else:  # any k of them will do, and random ones give each component a row of its own
        levels = np.random.default_rng(0).standard_normal((n_parts, k))
    roots = np.sqrt(shares)[:, None]
    return np.linalg.qr(np.hstack([roots, roots * levels]))[0][:, 1:] / np.sqrt(masses)[:, None]


def cluster_spectra(
    matrix: sparse.csr_array, parts: list[Array], k: int, regularization: float, runner: Runner
) -> list[Spectrum]:
    """Find k low eigenvectors of I − S A S, with S = (D + τ)^(−½), one at least in each part."""
    spectra = []
    for nodes in parts:
        block = _block(matrix, nodes)
        strengths = block.sum(axis=1)
        scale = (strengths + regularization * strengths.mean()) ** -0.5
        # τ lowers each component's spectrum by another amount, so their tops are aligned at 1.
        block = scaled(block, scale, scale)
        block.data /= ABOVE_RADIUS * spectral_radius(Matrix.of(block, True, runner))
        wanted, known = min(k - len(parts) + 1, len(nodes)), np.empty((0, len(nodes)))
        values, vectors = lowest_pairs(np.ones(len(nodes)), block, known, wanted, 2, runner)
        spectra.append(Spectrum(nodes, values, vectors * fixed_signs(vectors)))
    return _lowest_of_all(spectra, k - len(parts), 1)
