"""The contract of estimators whose samples are nodes."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from skgraph import BagOfNodes, Graph, Nodes, as_graph
from tests.kit.contract import Contract, assert_same
from tests.kit.graphs import INPUT_TYPES, awkward_graphs, random_graph, shuffled
from tests.kit.sklearn_checks import FromRows

KARATE = as_graph(nx.karate_club_graph())


class NodesFromRows(FromRows):
    def samples(self, rows):
        return Nodes(KARATE, (np.abs(rows).sum(axis=1) * 7).astype(int) % 34)


class NodeContract(Contract):
    adapter = NodesFromRows

    @pytest.fixture
    def X(self):
        return Nodes(KARATE)

    @pytest.fixture
    def y(self):
        return np.arange(34) % 2

    @pytest.fixture
    def large_X(self):
        return Nodes(nx.powerlaw_cluster_graph(2500, 12, 0.5, seed=0))

    def test_the_three_forms_of_x_agree(self, estimator):
        graph = nx.relabel_nodes(random_graph(0, n=20), "n{}".format)
        whole = clone(estimator).fit_transform(graph)
        rows, ids = [7, 2, 7], ["n7", "n2", "n7"]
        column = np.array(ids)[:, None]
        for X in (ids, tuple(ids), column, column.tolist(), pd.Series(ids), pd.DataFrame(column)):
            assert_same(clone(estimator).set_params(graph=graph).fit_transform(X), whole[rows])
            assert_same(estimator.fit(graph).transform(X), whole[rows])
        assert_same(estimator.transform(graph.nodes), whole)
        assert_same(estimator.fit_transform(Nodes(graph, ids)), whole[rows])
        assert_same(estimator.set_params(graph=graph).fit_transform(iter(ids)), whole[rows])

    def test_every_input_type(self, estimator):
        graph = nx.gnm_random_graph(12, 25, seed=0)
        expected = clone(estimator).fit_transform(graph)
        for convert in INPUT_TYPES.values():
            assert_same(clone(estimator).fit_transform(convert(graph)), expected)
            assert_same(
                estimator.set_params(graph=convert(graph)).fit_transform(range(12)), expected
            )

    @pytest.mark.parametrize("name", awkward_graphs())
    def test_awkward_graphs_keep_their_rows(self, estimator, name):
        graph = awkward_graphs()[name]
        rows = estimator.fit_transform(graph)
        assert rows.shape == (len(graph), len(estimator.get_feature_names_out()))
        assert np.isfinite(rows).all()

    def test_a_dataframe_of_a_graph_is_indexed_by_id(self, estimator):
        graph = nx.Graph([(2, 0), (2, 1)])
        estimator.set_output(transform="pandas")
        for frame in estimator.fit_transform(graph), estimator.transform(graph):
            assert frame.index.tolist() == [2, 0, 1]
        assert estimator.transform(Nodes(graph, [1, 2])).index.tolist() == [1, 2]
        assert estimator.transform(pd.DataFrame([1], index=["row"])).index.tolist() == ["row"]

    def test_unknown_ids(self, estimator):
        estimator.fit(KARATE)
        for X in ([0, "zed"], Nodes(KARATE, [0, "zed"])):
            with pytest.raises(ValueError, match=r"X\[1\] is 'zed'.*handle_unknown"):
                estimator.transform(X)
        rows = estimator.set_params(handle_unknown="zero").transform([33, -1, 34])
        assert rows.any(axis=1).tolist() == [True, False, False]

    def test_tuple_and_bipartite_ids(self, estimator):
        grid = nx.grid_2d_graph(3, 4)
        whole = estimator.fit_transform(grid)
        for X in ([(1, 1), (0, 0)], np.array([(1, 1), (0, 0)])):
            assert_same(estimator.transform(X), whole[[5, 0]])
        whole = estimator.fit_transform(Graph.from_edges([(7, 7), (7, 8)], bipartite=True))
        assert_same(estimator.transform([(1, 7), 8, (0, 7)]), whole[[1, 2, 0]])
        with pytest.raises(ValueError, match="both sides"):
            estimator.transform([7])

    @pytest.mark.parametrize(
        "convert",
        [lambda g: g, lambda g: g.nodes, nx.to_numpy_array, nx.to_scipy_sparse_array, as_graph],
    )
    def test_a_sliced_graph_points_to_nodes(self, estimator, convert, y):
        pipeline = make_pipeline(estimator, RidgeClassifier())
        with pytest.raises((ValueError, TypeError), match=r"Nodes\(G\)"):
            cross_val_score(pipeline, convert(nx.karate_club_graph()), y, error_score="raise")

    def test_memory_computes_once_and_follows_the_content(self, estimator, tmp_path, y):
        graph = nx.karate_club_graph()
        estimator.set_params(graph=graph, memory=str(tmp_path)).fit([0])
        entries = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("output.pkl")}
        assert entries
        cross_val_score(make_pipeline(estimator, RidgeClassifier()), list(graph), y)
        assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("output.pkl")} == entries
        graph.add_edge(0, 33)
        uncached = clone(estimator).set_params(memory=None)
        assert_same(estimator.fit_transform(graph), uncached.fit_transform(graph))


class OrderFreeContract(NodeContract):
    @pytest.mark.parametrize("name", awkward_graphs())
    def test_awkward_graphs_in_any_node_order(self, estimator, name):
        graph = awkward_graphs()[name]
        rows = estimator.fit_transform(graph)
        assert_same(estimator.fit_transform(Nodes(shuffled(graph), list(graph))), rows)


class LearningContract(OrderFreeContract):
    """Its columns come from the training graph, and carry over to others."""

    def test_another_graph_gets_its_own_rows(self, estimator):
        second = nx.star_graph(4)
        fitted = estimator.set_params(graph=KARATE).fit()
        own, expected = fitted.transform(range(5)), fitted.transform(Nodes(second))
        assert_same(fitted.transform(second), expected)
        assert not np.allclose(own, expected)


class InductiveContract(OrderFreeContract):
    def test_rows_are_never_stale(self, estimator):
        first, second = nx.path_graph(5), nx.star_graph(4)
        of_first, of_second = (clone(estimator).fit_transform(graph) for graph in (first, second))
        estimator.set_params(graph=first).fit([0])
        assert_same(estimator.transform(Nodes(second)), of_second)
        assert_same(estimator.transform(range(5)), of_first)
        with pytest.raises(NotFittedError, match=r"graph .* changed after fit"):
            estimator.set_params(graph=second).transform(range(5))
        assert_same(estimator.fit(Nodes(first)).transform(range(5)), of_second)


class EmbeddingContract(NodeContract):
    def test_another_graph_is_refused(self, estimator):
        first, second = nx.path_graph(5), nx.star_graph(4)
        rows = estimator.set_params(graph=first).fit_transform(range(5))
        assert_same(estimator.transform(Nodes(first.copy())), rows)
        with pytest.raises(ValueError, match="another graph"):
            estimator.transform(Nodes(second))
        with pytest.raises(ValueError, match="another graph"):
            estimator.set_params(graph=second).transform([0])

    def test_isolated_nodes_get_zeros(self, estimator):
        graph = nx.karate_club_graph()
        graph.add_node("alone")
        graph.add_edge(0, "weightless", weight=0)
        assert estimator.fit_transform(graph).any(axis=1).tolist() == [True] * 34 + [False] * 2

    def test_negative_weights_are_refused(self, estimator):
        with pytest.raises(ValueError, match=r"edge \(1, 2\): the weight is -1"):
            estimator.fit(Graph.from_edges([(0, 1), (1, 2)], weight=[1, -1]))

    def test_bag_of_nodes_refuses_it(self, estimator):
        for wrapped in estimator, make_pipeline(estimator, "passthrough"):
            with pytest.raises(ValueError, match=r"share no axes.*GraphletDegreeVector"):
                BagOfNodes(wrapped).fit([KARATE])
