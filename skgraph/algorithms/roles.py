"""Roles as non-negative factors of node features, and their number by description length."""

import warnings

import numpy as np
from scipy.special import kl_div

from skgraph.algorithms.compiled import compiled
from skgraph.algorithms.work import Runner, even_ranges
from skgraph.graph.values import Array

_MAX_ROWS = 2000
_BITS = 4  # for each entry of the factors
_COUNTS = 1500  # a node; chosen on graphs with planted roles


def feature_scales(features: Array) -> Array:
    """Deep sums are orders of magnitude above degrees, so each column is put on its own scale."""
    scales = np.sqrt(features.max(axis=0, initial=0))
    return np.where(scales > 0, scales, 1)


def as_shares(features: Array, scales: Array) -> Array:
    """Rows that sum to 1, so that a leaf weighs as much as a hub."""
    rows = np.sqrt(features) / scales
    return rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)


def typical_rows(features: Array, scales: Array) -> tuple[Array, Array]:
    """Distinct rows of shares, and how many nodes each stands for. Node order does not matter."""
    keys = np.zeros(len(features))
    for factor, column in zip(np.linspace(1, 2, len(scales)) ** 0.5 / scales, features.T):
        keys += factor * np.sqrt(column)
    order = np.argsort(keys)[np.count_nonzero(keys == 0) :]
    starts = np.flatnonzero(np.diff(keys[order], prepend=0) > 1e-10 * keys[order])
    if len(starts) > _MAX_ROWS:
        # Evenly over the nodes, and ever more densely towards the rare hubs.
        even, top = np.linspace(len(order), 1, _MAX_ROWS - 200), np.geomspace(len(order), 1, 200)
        starts = np.unique(len(order) - np.concatenate([even, top]).astype(np.int64))
    return as_shares(features[order[starts]], scales), np.diff(starts, append=len(order))


def factorize_rows(rows: Array, counts: Array, n_roles: int, seed: int) -> tuple[Array, Array]:
    """Memberships, and roles that sum to 1, from the commonest role."""
    from sklearn.decomposition import non_negative_factorization  # slow to import
    from sklearn.exceptions import ConvergenceWarning

    weights = np.sqrt(counts / counts.mean())[:, None]
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", ConvergenceWarning)  # the tail of the descent moves little
        members, roles, _ = non_negative_factorization(
            rows * weights,
            n_components=n_roles,
            init="nndsvda",
            tol=1e-3,
            max_iter=200,
            random_state=seed,
        )
    sizes = np.maximum(roles.sum(axis=1), 1e-300)
    members, roles = members * sizes / weights, roles / sizes[:, None]
    order = np.argsort(-(counts @ members), kind="stable")
    return members[:, order], roles[order]


def _quantized(values: Array) -> Array:
    """To the middle of one of 2^_BITS steps, which are even in the square root."""
    step = np.sqrt(values.max()) / 2**_BITS
    return np.square((np.minimum(np.sqrt(values) // step, 2**_BITS - 1) + 0.5) * step)


def description_length(
    rows: Array, counts: Array, members: Array, roles: Array
) -> tuple[float, float]:
    """Bits for the factors and bits for the error (Henderson et al. 2012).

    KL divergence is a code length only for counts, so a node's shares are read as a fixed number
    of counts. That makes the choice independent of the scale of the features.
    """
    model = _BITS * len(roles) * (counts.sum() + roles.shape[1])
    fitted = _quantized(members) @ _quantized(roles)
    errors = kl_div(rows, fitted / fitted.sum(axis=1, keepdims=True)).sum(axis=1)
    return float(model), float(_COUNTS * (counts @ errors) / np.log(2))


def memberships(features: Array, scales: Array, roles: Array, runner: Runner) -> Array:
    """Each node's non-negative least squares on the frozen roles, scaled to sum to 1."""
    members, gram = np.zeros((len(features), len(roles))), roles @ roles.T

    def fill(start: int, stop: int) -> None:
        products = np.einsum("ij,kj->ik", as_shares(features[start:stop], scales), roles, order="C")
        _descend(gram, products, members[start:stop])

    runner.fill(fill, even_ranges(len(features), len(features) / 1000))
    return members / np.maximum(members.sum(axis=1, keepdims=True), 1e-300)


@compiled
def _descend(gram: Array, products: Array, members: Array) -> None:
    """By coordinates. scikit-learn's `transform` stops by all rows together, so they would depend
    on each other. `products` becomes the negative gradient."""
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
