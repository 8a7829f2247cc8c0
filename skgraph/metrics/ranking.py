"""Ranking scores. Among equal scores, non-links always rank first."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_consistent_length, column_or_1d

from skgraph._base.parameters import check_integer
from skgraph.graph.storage.values import Array, as_column, factorize, first_true


def hits_at_n(y_true: Any, y_score: Any) -> int:
    """The links among the n best candidates, where n is the number of links.

    Examples
    --------
    >>> hits_at_n([1, 0, 1, 0], [0.9, 0.5, 0.5, 0.1])
    1
    """
    ranks = _ranks(y_true, y_score)
    return int(np.sum(ranks <= len(ranks)))


def precision_at_k(y_true: Any, y_score: Any, k: int | None = None) -> float:
    """The links among the `k` best candidates, over `k`. By default `k` is the number of links."""
    ranks = _ranks(y_true, y_score)
    k = len(ranks) if k is None else k
    check_integer(k, "k", 1)
    return float(np.sum(ranks <= k) / k)


def recall_at_k(y_true: Any, y_score: Any, k: int) -> float:
    """The share of the links that are among the `k` best candidates."""
    check_integer(k, "k", 1)
    return float(np.mean(_ranks(y_true, y_score) <= k))


def mean_reciprocal_rank(y_true: Any, y_score: Any, *, groups: Any = None) -> float:
    """The mean over links of 1 / rank, where a link is ranked against the non-links only.

    With `groups`, such as each pair's source, it is ranked against those of its own group.
    """
    is_link, scores = _checked(y_true, y_score)
    keys = np.unique(-scores, return_inverse=True)[1]
    base = np.zeros_like(keys)
    if groups is not None:
        check_consistent_length(scores, groups)
        base = factorize(as_column(groups), "group", "groups[{}]".format)[0].astype(np.int64) * len(
            keys
        )
    others = np.sort((base + keys)[~is_link])
    ahead = np.searchsorted(others, base + keys, side="right") - np.searchsorted(others, base)
    return float(np.mean(1 / (1 + ahead[is_link])))


def filtered_ranks(scores: Any, answers: Any, known: Any = None) -> Array:
    """The rank of each query's answer, from 1, among the candidates that are not known to be true.

    Parameters
    ----------
    scores : array of shape (n_queries, n_candidates)
    answers : array of shape (n_queries,)
        The column of each answer.
    known : boolean array or sparse matrix of the shape of `scores`, optional
        Other true answers, which do not compete.

    Examples
    --------
    >>> filtered_ranks([[0.9, 0.5, 0.5, 0.1]], [1], [[True, False, False, False]])
    array([2])
    """
    scores, answers = np.asarray(scores), np.asarray(answers)
    if (
        scores.ndim != 2
        or answers.shape != scores.shape[:1]
        or np.any((answers < 0) | (answers >= scores.shape[1]))
    ):
        raise ValueError("answers must give one column of scores for each of its rows.")
    own = np.arange(len(scores)), answers
    is_behind = scores < scores[own][:, None]  # so that NaN, too, counts against the model
    is_behind[own] = True
    if known is not None:
        known = sparse.coo_array(known)
        if known.shape != scores.shape:
            raise ValueError(f"known has the shape {known.shape}, but scores has {scores.shape}.")
        is_behind[known.nonzero()] = True
    return 1 + scores.shape[1] - np.count_nonzero(is_behind, axis=1)


def _ranks(y_true: Any, y_score: Any) -> Array:
    """Each link's place among all candidates, from 1."""
    is_link, scores = _checked(y_true, y_score)
    links, others = np.sort(-scores[is_link]), np.sort(-scores[~is_link])
    return np.arange(1, len(links) + 1) + np.searchsorted(others, links, side="right")


def _checked(y_true: Any, y_score: Any) -> tuple[Array, Array]:
    labels, scores = column_or_1d(y_true), column_or_1d(y_score, dtype=np.float64)
    check_consistent_length(labels, scores)
    if (bad := (labels != 0) & (labels != 1)).any():
        raise ValueError(
            f"y_true[{first_true(bad)}] is {labels[bad][0]}. Use 1 for a link and 0 for none."
        )
    if np.isnan(scores).any():
        raise ValueError(f"y_score[{first_true(np.isnan(scores))}] is NaN.")
    if not labels.any():
        raise ValueError("y_true has no link, so there is nothing to rank.")
    return labels == 1, scores
