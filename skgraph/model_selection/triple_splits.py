"""Holding out triples."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.model_selection import BaseCrossValidator

from skgraph._base.parameters import check_integer, seed_from
from skgraph.graph.convert.triples import number_triples, triple_columns
from skgraph.graph.storage.pickling import reduce_by_public_name
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.types import Seed
from skgraph.model_selection.sampling import share_of


def split_triples(
    X: Any, test_size: float = 0.1, *, random_state: Seed = None
) -> tuple[Array, Array]:
    """Split triples at random, so that every entity and relation stays in training.

    A repeated triple counts once. In a relation whose every triple has its reverse, the two are
    one undirected edge: they count once, and stay together.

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
    codes, entities, relations = number_triples(triple_columns(X))
    codes, is_undirected = _one_way(codes)
    codes = np.unique(codes, axis=0)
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
        rows = np.vstack([rows, rows[is_undirected[rows[:, 1]] & (rows[:, 0] != rows[:, 2]), ::-1]])
        tables = entities, relations, entities
        return np.column_stack(
            [table.astype(object)[column] for table, column in zip(tables, rows.T)]
        )

    return decoded(np.delete(codes, test, axis=0)), decoded(codes[test])


class TripleKFold(BaseCrossValidator):
    """Shuffled folds in which a repeated triple, and the two ways of an edge, stay together.

    With plain folds, a symmetric fact would be tested on a model that was trained on its reverse.

    Parameters
    ----------
    n_splits : int, default=5
    random_state : int or RandomState, optional
    """

    __reduce_ex__ = reduce_by_public_name

    def __init__(self, n_splits: int = 5, *, random_state: Seed = None) -> None:
        self.n_splits = n_splits
        self.random_state = random_state

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of folds."""
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Array, Array]]:
        """The positions of the training and the test rows of `X`, fold by fold."""
        codes = _one_way(number_triples(triple_columns(X))[0])[0]
        distinct, fact = np.unique(codes, axis=0, return_inverse=True)
        check_integer(self.n_splits, "n_splits", 2, len(distinct))
        order = np.random.default_rng(seed_from(self.random_state)).permutation(len(distinct))
        folds = order[fact.ravel()] % self.n_splits
        for fold in range(self.n_splits):
            yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)


def _one_way(codes: IntArray) -> tuple[Array, Array]:
    """The triples with the lower entity first in undirected relations, and which those are."""
    distinct = np.unique(codes, axis=0)
    with_reverses = np.unique(np.vstack([distinct, distinct[:, ::-1]]), axis=0)
    is_undirected = np.bincount(distinct[:, 1]) == np.bincount(with_reverses[:, 1])
    turn = is_undirected[codes[:, 1]] & (codes[:, 0] > codes[:, 2])
    return np.where(turn[:, None], codes[:, ::-1], codes), is_undirected
