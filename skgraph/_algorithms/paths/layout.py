"""Node positions in the plane, whose distances follow those in the graph."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, dijkstra

from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array

_N_PIVOTS = 100
_N_STEPS = 80


def layout(links: sparse.csr_array) -> Array:
    """Lay out a symmetric 0/1 matrix. An edge is about 1 long, and components are set in rows."""
    labels = connected_components(links, directed=False)[1]
    order, starts = np.argsort(labels, kind="stable"), offsets_of(np.bincount(labels))
    blocks, places = links[order][:, order], np.zeros((len(labels), 2))
    parts = [slice(starts[i], starts[i + 1]) for i in np.argsort(-np.diff(starts), kind="stable")]
    drawn = [_connected(blocks[part, part]) for part in parts]
    sizes = [points.max(axis=0) + 1 for points in drawn]
    width = max([1.1 * np.sqrt(sum(map(np.prod, sizes))), *(size[0] for size in sizes)])
    x = top = row_height = 0.0
    for part, points, size in zip(parts, drawn, sizes):
        if x + size[0] > width:
            x, top, row_height = 0, top - row_height, 0
        places[order[part]] = points + np.array([x, top - size[1]])
        x, row_height = x + size[0], max(row_height, size[1])
    return places


def _connected(links: sparse.csr_array) -> Array:
    """Lay out one component by sparse stress majorisation (Ortmann, Klimenta and Brandes 2016).

    It starts from pivot MDS (Brandes and Pich 2006). Points are complex numbers.
    """
    size = links.shape[0]
    if size < 3:
        return np.array([[0.0, 0], [1, 0]])[:size]
    pivots, rows, nearest = [], [], np.full(size, np.inf)
    for _ in range(min(size, _N_PIVOTS)):
        pivots.append(int(np.argmax(nearest)))
        rows.append(dijkstra(links, indices=pivots[-1]))
        nearest = np.minimum(nearest, rows[-1])
    hops = np.array(rows).T
    centred = hops**2 - np.mean(hops**2, axis=0)
    axes, spreads, _ = np.linalg.svd(centred - centred.mean(axis=1, keepdims=True), False)
    points = (axes[:, :2] * np.sqrt(spreads[:2])) @ np.array([1, 1j])
    points *= hops.mean() / np.abs(points[:, None] - points[pivots]).mean()
    points += np.random.default_rng(0).normal(scale=0.1, size=(size, 2)) @ np.array([1, 1j])
    # A distant pivot represents the nodes around it, so it weighs as much as they would.
    weights = np.where(hops > 2, size / len(pivots), hops > 0) / np.maximum(hops, 1) ** 2
    ends, degrees = links.tocoo(), links.sum(axis=1)
    for _ in range(_N_STEPS):
        wanted = points[pivots] + hops * _unit(points[:, None] - points[pivots])
        by_neighbor = points[ends.col] + _unit(points[ends.row] - points[ends.col])
        pulls = np.sum(weights * wanted, axis=1) + np.add.reduceat(by_neighbor, links.indptr[:-1])
        points += 0.8 * (pulls / (weights.sum(axis=1) + degrees) - points)
    places = np.column_stack([points.real, points.imag])
    return places - places.min(axis=0)


def _unit(differences: Array) -> Array:
    return differences / (np.abs(differences) + 1e-12)
