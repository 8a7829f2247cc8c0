"""Explicit features of the random-walk kernel: each graph's walks, by their sequence of labels."""

from collections.abc import Callable
from itertools import count

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.hashing import mix_array
from skgraph._algorithms.kernels.bags import Bags
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray, factorize

_NEGLIGIBLE = 1e-10


class TooManySequencesError(Exception):
    """The features would cost more than comparing the graphs pair by pair."""


def step_matrix(store: Store, factor: float) -> sparse.csr_array:
    return Csr.of_store(store).matrix(factor * store.weights())


def _membership(store: Store) -> sparse.csr_array:
    parts = np.ones(store.n_nodes), np.arange(store.n_nodes), store.offsets
    return sparse.csr_array(parts, shape=(store.n_graphs, store.n_nodes))


def walks_by_length(store: Store, n_steps: int | None, decay: float) -> Bags:
    """Return the features √decayᵏ 1ᵀAᵏ1. An infinite series is cut where it becomes negligible."""
    matrix, membership = step_matrix(store, decay**0.5), _membership(store)
    walks, columns = np.ones(store.n_nodes), []
    for step in count():
        columns.append(membership @ walks)
        if step == n_steps or not columns[-1].max(initial=0) > (
            _NEGLIGIBLE if n_steps is None else 0
        ):
            break
        walks = matrix @ walks
    table = np.column_stack(columns)
    if n_steps is None:
        table *= np.logical_and.accumulate(table > _NEGLIGIBLE, axis=1)
    kept = sparse.csr_array(table)
    return Bags(kept.indptr.astype(np.int64), mix_array(kept.indices.astype(np.uint64)), kept.data)


def walks_by_labels(
    store: Store, colors: IntArray, n_steps: int, decay: float, per_node: float
) -> Bags:
    """Count the walks by label sequence, and raise if there are over `per_node` for each node."""
    matrix, membership = step_matrix(store, decay**0.5), _membership(store)
    labels, label_keys = factorize(colors, "label", str)
    # Rows are the nodes where walks start, and columns their sequences.
    walks = sparse.csr_array(np.ones((store.n_nodes, 1)))
    keys, tables, all_keys = np.zeros(1, dtype=np.uint64), [], []
    budget = per_node * store.n_nodes
    for step in range(n_steps + 1):
        if step:
            if np.diff(walks.indptr)[matrix.indices].sum() > 20 * budget:
                raise TooManySequencesError
            walks = matrix @ walks
        longer = walks.indices.astype(np.int64) * len(label_keys) + np.repeat(
            labels, np.diff(walks.indptr)
        )
        columns, sequences = factorize(longer, "sequence", str)
        rest, first = np.divmod(sequences, len(label_keys))
        keys = mix_array(mix_array(keys[rest]) ^ label_keys[first])
        walks = sparse.csr_array(
            (walks.data, columns, walks.indptr), shape=(store.n_nodes, len(keys))
        )
        tables.append(membership @ walks)
        all_keys.append(keys)
        if sum(table.nnz for table in tables) > budget:
            raise TooManySequencesError
    table = sparse.hstack(tables, format="csr")
    return Bags(
        offsets_of(np.diff(table.indptr)), np.concatenate(all_keys)[table.indices], table.data
    )


def growth_bound(step: Callable[[Array], Array], size: int, enough: float) -> tuple[float, int]:
    """An upper bound on a nonnegative matrix's spectral radius, and a row that attains it.

    It is max (Mx)ᵢ / xᵢ (Collatz and Wielandt), tightened until it is below `enough` or settles.
    """
    vector, bounds = np.ones(size), [np.inf] * 200
    for _ in range(5000):
        image = step(vector)
        ratios = image / vector
        bounds.append(bound := float(ratios.max()))
        if bound < enough or bound > bounds[-200] * (1 - 1e-9):
            break
        vector = image + bound / 2 * vector  # the shift damps the swing of bipartite graphs
        vector = np.maximum(vector / vector.max(), 1e-200)
    return bound, int(ratios.argmax())
