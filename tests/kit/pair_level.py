"""The contract of estimators whose samples are pairs of nodes. The pairs here are no edges."""

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

from skgraph import Graph, Pairs
from tests.kit.contract import Contract, assert_same
from tests.kit.graphs import INPUT_TYPES, awkward_graphs, shuffled
from tests.kit.node_level import KARATE
from tests.kit.sklearn_checks import FromRows

NON_EDGES = np.array(sorted(nx.non_edges(nx.karate_club_graph())))


class PairsFromRows(FromRows):
    def samples(self, rows):
        return Pairs(
            KARATE, NON_EDGES[(np.abs(rows).sum(axis=1) * 70).astype(int) % len(NON_EDGES)]
        )


class PairContract(Contract):
    adapter = PairsFromRows

    @pytest.fixture
    def X(self):
        return Pairs(KARATE, NON_EDGES[::12][:40])

    @pytest.fixture
    def y(self):
        return np.arange(40) % 2

    @pytest.fixture
    def large_X(self):
        graph = nx.powerlaw_cluster_graph(1500, 4, 0.5, seed=0)
        pairs = np.random.default_rng(0).integers(1500, size=(50_000, 2)).tolist()
        return Pairs(graph, [(u, v) for u, v in pairs if u != v and not graph.has_edge(u, v)])

    def test_the_forms_of_x_agree(self, estimator):
        graph = nx.relabel_nodes(nx.path_graph(6), {0: "a", 2: "c"})  # one column of each type
        pairs = [("a", 3), ("c", 5), ("a", 3)]
        expected = clone(estimator).fit_transform(Pairs(graph, pairs))
        frames = pd.DataFrame(pairs), pl.DataFrame(pairs, orient="row")
        for X in (pairs, list(map(list, pairs)), np.array(pairs, dtype=object), *frames):
            assert_same(clone(estimator).set_params(graph=graph).fit_transform(X), expected)
            assert_same(estimator.fit(graph).transform(X), expected)
        assert_same(estimator.set_params(graph=graph).fit_transform(iter(pairs)), expected)
        assert estimator.transform([]).shape == (0, expected.shape[1])

    def test_every_input_type(self, estimator):
        graph = nx.gnm_random_graph(12, 25, seed=0)
        pairs = np.array(list(nx.non_edges(graph)))
        expected = clone(estimator).fit_transform(Pairs(graph, pairs))
        for convert in INPUT_TYPES.values():
            assert_same(clone(estimator).fit(convert(graph)).transform(pairs), expected)
            assert_same(
                estimator.set_params(graph=convert(graph)).fit_transform(pairs[:2]), expected[:2]
            )

    @pytest.mark.parametrize("name", awkward_graphs())
    def test_awkward_graphs_in_any_node_order(self, estimator, name):
        graph = awkward_graphs()[name]
        pairs = list(nx.non_edges(graph))
        rows = estimator.fit_transform(Pairs(graph, pairs))
        assert len(rows) == len(pairs)
        assert np.isfinite(rows).all()
        assert_same(estimator.fit_transform(Pairs(shuffled(graph), pairs)), rows)

    def test_rows_are_never_stale(self, estimator):
        first, second, pairs = nx.path_graph(5), nx.star_graph(4), [(1, 3), (1, 4)]
        of_first, of_second = (
            clone(estimator).fit_transform(Pairs(g, pairs)) for g in (first, second)
        )
        estimator.set_params(graph=first).fit(pairs)
        assert_same(estimator.transform(Pairs(second, pairs)), of_second)
        assert_same(estimator.transform(pairs), of_first)
        with pytest.raises(NotFittedError, match=r"graph .* changed after fit"):
            estimator.set_params(graph=second).transform(pairs)

    def test_each_column_is_resolved_on_its_own_side(self, estimator):
        edges = [(7, 8), (8, 7), (8, 8), (9, 7)]
        named = Graph.from_edges([(f"user {u}", f"item {v}") for u, v in edges])
        expected = estimator.fit_transform(Pairs(named, [("user 7", "item 7")]))
        assert_same(
            estimator.fit(Graph.from_edges(edges, bipartite=True)).transform([(7, 7)]), expected
        )

    @pytest.mark.parametrize(
        ("X", "message"),
        [
            ([(0, 9), (1, "zed")], r"X\[1, 1\] is 'zed', which is not a node"),
            ([(0, 9), (4, 4)], r"X\[1\] pairs the node 4 with itself"),
            ([(0, 9, 1)], "3 columns"),
            ([0, 9], r"X\[0\] is 0, not a \(source, target\) row"),
            (KARATE, r"Pairs\(G, pairs\)"),
        ],
    )
    def test_errors_name_cause_and_place(self, estimator, X, message):
        with pytest.raises(ValueError, match=message):
            estimator.fit(KARATE).transform(X)
