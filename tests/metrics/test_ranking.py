import numpy as np
import pytest

from skgraph.metrics import hits_at_n, mean_reciprocal_rank, precision_at_k, recall_at_k


@pytest.mark.parametrize("seed", range(5))
def test_equal_their_definitions_with_ties_against_the_model(seed):
    rng = np.random.default_rng(seed)
    y, scores, groups = (
        rng.integers(2, size=40),
        rng.integers(5, size=40),
        rng.choice(list("abc"), 40),
    )
    ranked = [label for _, label in sorted(zip(-scores, y))]
    assert (
        hits_at_n(y, scores)
        == sum(ranked[: y.sum()])
        == pytest.approx(precision_at_k(y, scores) * y.sum())
    )
    for k in (1, 7, 50):
        assert precision_at_k(y, scores, k) == sum(ranked[:k]) / k
        assert recall_at_k(y, scores, k) == sum(ranked[:k]) / y.sum()
    for given in (None, groups):
        rivals = (
            (y == 0) & (scores >= scores[:, None]) & (given is None or groups == groups[:, None])
        )
        expected = np.mean(1 / (1 + rivals.sum(axis=1)[y == 1]))
        assert mean_reciprocal_rank(y, scores, groups=given) == pytest.approx(expected)


def test_a_constant_score_earns_nothing():
    assert hits_at_n([1, 1, 0, 0], np.ones(4)) == 0


@pytest.mark.parametrize(
    ("y", "scores", "message"),
    [
        ([1, -1], [1, 2], r"y_true\[1\] is -1"),
        ([1, 0], [1, np.nan], r"y_score\[1\]"),
        ([0], [1], "no link"),
    ],
)
def test_errors_name_cause_and_place(y, scores, message):
    with pytest.raises(ValueError, match=message):
        precision_at_k(y, scores)
