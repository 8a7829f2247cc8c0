"""Roles as non-negative factors of node features, and their number by description length."""

from collections.abc import Callable

import numpy as np

from skgraph._algorithms.core.blas import blas_threads
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph.graph.storage.values import Array, FloatArray, IntArray

_MAX_ROWS = 2000
_BITS = 4  # for each entry of the factors
# Recursive features repeat each other, so a node's error is charged for this many independent
# values, however many columns there are.
_N_VALUES = 20
_DISTORTION = 0.15  # the share of one role's squared error that needs no describing


def feature_ranges(features: FloatArray) -> Array:
    """Three rows: each feature's unit, and the least and the largest log(1 + value / unit).

    The unit is the least positive value, so the result does not depend on the feature's scale.
    """
    ranges, has_role = np.empty((3, features.shape[1])), features.any(axis=1)
    for column, values in enumerate(features.T):
        high = values.max(initial=0)
        unit = max(values.min(initial=high, where=values > 0), 1e-9 * high) or 1
        low = values.min(initial=high, where=has_role)
        ranges[:, column] = unit, np.log1p(low / unit), np.log1p(high / unit)
    return ranges


def as_levels(features: FloatArray, ranges: FloatArray) -> Array:
    """Each feature as three shares that sum to 1: how far it is low, middling and high.

    Structural features grow together, so as plain numbers a hub is a multiple of a leaf, and one
    non-negative factor explains both. As levels, the two point in different directions.
    """
    unit, low, high = ranges
    span = np.where(high - low > 1e-9, high - low, np.inf)
    position = np.clip((np.log1p(features / unit) - low) * (2 / span), 0, 2)
    levels = np.stack([1 - position, 1 - np.abs(position - 1), position - 1], axis=2).clip(0)
    levels[~features.any(axis=1)] = 0
    return levels.reshape(len(features), 3 * features.shape[1])


def as_shares(features: FloatArray, scales: FloatArray) -> Array:
    """The rows that models stored in format 1 were fitted on."""
    return _summing_to_one(np.sqrt(features) / scales)


def _summing_to_one(rows: FloatArray) -> Array:
    """Scale each row to sum to 1. A row of zeros stays as it is."""
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)


def typical_nodes(features: FloatArray, ranges: FloatArray) -> tuple[Array, Array]:
    """Nodes with distinct rows, and how many nodes each stands for. Node order does not matter."""
    keys = np.zeros(len(features))
    for factor, unit, column in zip(
        np.linspace(1, 2, ranges.shape[1]) ** 0.5, ranges[0], features.T
    ):
        keys += factor * np.log1p(column / unit)
    order = np.argsort(keys)[np.count_nonzero(keys == 0) :]
    starts = np.flatnonzero(np.diff(keys[order], prepend=0) > 1e-10 * keys[order])
    if len(starts) > _MAX_ROWS:
        # Evenly over the nodes, and ever more densely towards the rare hubs.
        even, top = np.linspace(len(order), 1, _MAX_ROWS - 200), np.geomspace(len(order), 1, 200)
        starts = np.unique(len(order) - np.concatenate([even, top]).astype(np.int64))
    return order[starts], np.diff(starts, append=len(order))


def factorize_rows(
    rows: FloatArray, counts: IntArray, n_roles: int, seed: int
) -> tuple[Array, float]:
    """Return roles that sum to 1, the most common first, and their squared error."""
    from sklearn.decomposition import non_negative_factorization  # slow to import

    weighted = rows * np.sqrt(counts / counts.mean())[:, None]
    # On so few rows, the threads of numpy's and scipy's BLAS only get in each other's way.
    with np.errstate(all="ignore"), blas_threads(1):
        # Without a tolerance, scikit-learn does not warn when it reaches max_iter.
        roles = non_negative_factorization(
            weighted, n_components=n_roles, init="nndsvda", tol=0, max_iter=100, random_state=seed
        )[1]
    for n_replaced in range(n_roles + 1):
        roles = _summing_to_one(roles)
        members = _least_squares(rows, roles)
        errors = np.square(rows - members @ roles).sum(axis=1)
        sizes = np.bincount(members.argmax(axis=1), counts, n_roles)
        if sizes.all() or n_replaced == n_roles:
            break
        # A role that is no node's main role is replaced by the row with the largest error.
        roles[sizes.argmin()] = rows[errors.argmax()]
    return roles[np.argsort(-sizes, kind="stable")], float(counts @ errors)


def description_length(n_roles: int, n_nodes: int, error_share: float) -> tuple[float, float]:
    """Bits for the factors and bits for their error, after Henderson et al. 2012.

    `error_share` is the squared error over that of one role. Its cost is the rate of a Gaussian
    code that leaves a distortion of `_DISTORTION`.
    """
    per_entry = np.log2(max(error_share / _DISTORTION, 1)) / 2
    return float(_BITS * n_roles * n_nodes), float(n_nodes * _N_VALUES * per_entry)


def memberships(
    features: FloatArray, encode: Callable[[Array], Array], roles: FloatArray, runner: Runner
) -> Array:
    """Each node's non-negative least squares on the frozen roles, scaled to sum to 1."""
    members = np.zeros((len(features), len(roles)))

    def fill(start: int, stop: int) -> None:
        members[start:stop] = _least_squares(encode(features[start:stop]), roles)

    runner.fill(fill, even_ranges(len(features), len(features) / 1000))
    return _summing_to_one(members)


def _least_squares(rows: FloatArray, roles: FloatArray) -> Array:
    members = np.zeros((len(rows), len(roles)))
    _descend(roles @ roles.T, np.einsum("ij,kj->ik", rows, roles, order="C"), members)
    return members


@compiled
def _descend(gram: FloatArray, products: FloatArray, members: FloatArray) -> None:
    """Solve each node's non-negative least squares by coordinate descent.

    scikit-learn's `transform` stops on all rows together, which makes them depend on each other.
    `products` is overwritten with the negative gradient.
    """
    for node in range(len(members)):
        for _ in range(10_000):
            largest = 0.0
            for role in range(len(gram)):
                step = max(products[node, role] / (gram[role, role] + 1e-300), -members[node, role])
                members[node, role] += step
                largest = max(largest, abs(step))
                for other in range(len(gram)):
                    products[node, other] -= step * gram[role, other]
            if largest < 1e-11:
                break
