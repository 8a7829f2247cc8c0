"""Weights that were divided by the degrees, as in a transition matrix.

They record how many edges each node has. If they stayed as they are when edges are taken out, a
model could count the missing ones, so they are normalised again.
"""

from collections.abc import Callable

import numpy as np

from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array

Normalization = Callable[[Store], Array]


def _shares(weights: Array, ends: Array) -> Array:
    sums = np.bincount(ends, weights)
    return weights / np.where(sums > 0, sums, 1)[ends]


def _by_rows(store: Store) -> Array:
    return _shares(store.weights(), store.sources())


def _by_columns(store: Store) -> Array:
    return _shares(store.weights(), store.targets())


def _by_both_degrees(store: Store) -> Array:
    degrees = np.diff(store.indptr).clip(1).astype(np.float64)
    return (degrees[store.sources()] * degrees[store.targets()]) ** -0.5


def _by_mean_of_ends(store: Store) -> Array:
    shares = 1 / np.diff(store.indptr).clip(1)
    return (shares[store.sources()] + shares[store.targets()]) / 2


def normalization_of(store: Store) -> Normalization | None:
    """The rule that gives this graph's weights, up to a factor and to rounding, if there is one."""
    weights = store.arcs.get("weight")
    # A few nodes may follow a rule by chance, and nothing can be learned from so few.
    if weights is None or np.count_nonzero(np.diff(store.indptr)) < 10:
        return None
    if not 0 <= weights.min() < weights.max() < np.inf:
        return None
    for rule in (
        (_by_rows, _by_columns) if store.directed[0] else (_by_both_degrees, _by_mean_of_ends)
    ):
        expected = rule(store)
        factor = weights.sum() / expected.sum()
        if np.allclose(factor * expected, weights, rtol=0.02, atol=0):
            return lambda thinned: factor * rule(thinned)
    return None


def normalized(store: Store, rule: Normalization | None) -> Store:
    if rule is None:
        return store
    return store.with_columns(store.nodes, store.arcs | {"weight": rule(store)})
