"""Holding out triples."""

from typing import Any

import numpy as np

from skgraph.base.parameters import seed_from
from skgraph.graph import as_graph
from skgraph.graph.triples import number_triples, triple_columns
from skgraph.graph.values import Array
from skgraph.graph.views import is_graph
from skgraph.model_selection.sampling import share_of


def split_triples(
    X: Any, test_size: float = 0.1, *, random_state: Any = None
) -> tuple[Array, Array]:
    """Split triples at random, so that every entity and relation stays in training.

    A repeated triple counts once. The two directions of an undirected edge stay together.

    Parameters
    ----------
    X : (head, relation, tail) rows, dataframe, or graph with edge labels
    test_size : float or int, default=0.1
        A share of the triples, or their number.
    random_state : int or RandomState, optional

    Returns
    -------
    train, test : object arrays of shape (n, 3)

    Examples
    --------
    >>> train, test = split_triples([(a, "knows", b) for a in "abc" for b in "xyz"], 2)
    >>> len(train), len(test)
    (7, 2)
    """
    X = as_graph(X) if is_graph(X) else X
    codes, entities, relations = number_triples(triple_columns(X))
    is_symmetric = is_graph(X) and not X.directed
    codes = np.unique(codes[codes[:, 0] <= codes[:, 2]] if is_symmetric else codes, axis=0)
    rng, n_test = (
        np.random.default_rng(seed_from(random_state)),
        share_of(test_size, "test_size", len(codes)),
    )
    codes, is_needed = rng.permutation(codes), np.zeros(len(codes), bool)
    is_needed[np.unique(codes[:, [0, 2]], return_index=True)[1] // 2] = True
    is_needed[np.unique(codes[:, 1], return_index=True)[1]] = True
    spare = np.flatnonzero(~is_needed)
    if len(spare) < n_test:
        raise ValueError(
            f"test_size asks for {n_test:,} triples, but only {len(spare):,} can be spared: the "
            "others keep an entity or a relation in training."
        )
    test = rng.choice(spare, n_test, replace=False)

    def decoded(rows: Array) -> Array:
        rows = np.vstack([rows, rows[rows[:, 0] != rows[:, 2], ::-1]]) if is_symmetric else rows
        tables = entities, relations, entities
        return np.column_stack(
            [table.astype(object)[column] for table, column in zip(tables, rows.T)]
        )

    return decoded(np.delete(codes, test, axis=0)), decoded(codes[test])
