"""The contract of estimators whose samples are sets of nodes."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from skgraph import Nodes, as_graph
from tests.kit.contract import Contract, assert_same
from tests.kit.node_level import KARATE
from tests.kit.sklearn_checks import FromRows


class SetsFromRows(FromRows):
    def samples(self, rows):
        return [Nodes(KARATE, (np.abs(row) * 7).astype(int) % 34) for row in rows]


class SetContract(Contract):
    adapter = SetsFromRows

    @pytest.fixture
    def X(self):
        return [Nodes(KARATE, range(start, start + 1 + start % 4)) for start in range(16)]

    @pytest.fixture
    def y(self):
        return np.arange(16) % 2

    @pytest.fixture
    def large_X(self):
        graph = as_graph(nx.gnm_random_graph(600, 3000, seed=0))
        return [Nodes(graph, range(start, 600, 40)) for start in range(40)]

    def test_every_form_of_x_agrees(self, estimator):
        sets = [{0, 1}, {5}, set(), {33, 2, 8}]
        expected = estimator.set_params(graph=KARATE).fit_transform(sets)
        assert expected.any(axis=1).tolist() == [True, True, False, True]
        repeated = [[1, 0, 1], (5,), [], np.array([8, 33, 2])]
        for X in (repeated, iter(sets), pd.Series(sets), pd.DataFrame({"members": sets})):
            assert_same(estimator.transform(X), expected)
        assert_same(estimator.fit(KARATE).transform(np.array([[1, 0]])), expected[:1])
        assert estimator.transform([]).shape == (0, expected.shape[1])

    @pytest.mark.parametrize(
        ("X", "message"),
        [
            ([[0], [1, "zed"]], r"X\[1\] holds 'zed'"),
            ([0, 1], r"X\[0\] is 0.*write \[0\]"),
            ([Nodes(nx.path_graph(3))], "another graph"),
            ([[0], Nodes(nx.path_graph(3))], r"X\[1\] belongs to another graph"),
            (KARATE, "sequence of sets"),
        ],
    )
    def test_bad_sets(self, estimator, X, message):
        with pytest.raises(ValueError, match=message):
            estimator.set_params(graph=KARATE).fit().transform(X)
