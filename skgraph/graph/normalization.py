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


def normalization_of(store: Store) -> Normalization | None:
    """The rule that gives this graph's weights, if they follow one."""
    weights = store.arcs.get("weight")
    if weights is None or not len(weights) or not 0 <= weights.min() < weights.max() <= 1 + 1e-6:
        return None
    rules = (_by_rows, _by_columns) if store.directed[0] else (_by_both_degrees,)
    return next((rule for rule in rules if np.allclose(rule(store), weights, 1e-5, 0)), None)


def normalized(store: Store, rule: Normalization | None) -> Store:
    return (
        store
        if rule is None
        else store.with_columns(store.nodes, store.arcs | {"weight": rule(store)})
    )
