"""The contract of estimators whose samples are graphs."""

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone

from skgraph import GraphCollection
from skgraph.datasets import make_graph_classification
from skgraph.graph.storage.values import object_array
from tests.kit.contract import Contract, assert_same, dense
from tests.kit.graphs import INPUT_TYPES, awkward_graphs, random_graph, shuffled
from tests.kit.sklearn_checks import GraphsFromRows

CONTAINERS = {
    "tuple": tuple,
    "generator": iter,
    "object array": object_array,
    "column array": lambda graphs: object_array(graphs)[:, None],
    "Series": lambda graphs: pd.Series(object_array(graphs), index=range(len(graphs), 0, -1)),
    "dataframe": lambda graphs: pd.DataFrame({"graph": object_array(graphs)}),
    "polars": lambda graphs: pl.DataFrame(pl.Series("graph", graphs, dtype=pl.Object)),
    "GraphCollection": GraphCollection,
}


class GraphContract(Contract):
    adapter = GraphsFromRows

    @pytest.fixture
    def X(self):
        return [random_graph(seed, labels=3) for seed in range(16)]

    @pytest.fixture
    def y(self):
        return np.arange(16) % 2

    @pytest.fixture
    def large_X(self):
        """Enough for several shards and for threads."""
        return make_graph_classification(250, min_nodes=250, max_nodes=350, random_state=0)[0]

    def test_every_input_type_and_container(self, estimator):
        graphs = [nx.gnm_random_graph(7, m, seed=m) for m in range(5, 12)]  # of equal sizes
        expected = clone(estimator).fit_transform(graphs)
        for convert in INPUT_TYPES.values():
            assert_same(estimator.fit_transform(list(map(convert, graphs))), expected)
        for container in CONTAINERS.values():
            assert_same(estimator.fit_transform(container(graphs)), expected)
        mixture = [convert(graph) for convert, graph in zip(INPUT_TYPES.values(), graphs)]
        assert_same(estimator.fit_transform(mixture), expected)
        assert_same(
            estimator.fit_transform(np.stack(list(map(nx.to_numpy_array, graphs)))), expected
        )

    def test_awkward_graphs_keep_their_rows(self, estimator):
        graphs = list(awkward_graphs().values())
        together = dense(estimator.fit_transform(graphs))
        assert len(together) == len(graphs)
        assert np.isfinite(together).all()
        for row, graph in enumerate(graphs):
            assert_same(estimator.transform([graph]), together[row : row + 1])
            alone = clone(estimator).fit([graph])
            assert np.isfinite(dense(alone.transform(graphs))).all()

    def test_node_order_changes_nothing(self, estimator, X):
        for graphs in (X, list(awkward_graphs().values())):
            expected = clone(estimator).fit_transform(graphs)
            assert_same(estimator.fit_transform(list(map(shuffled, graphs))), expected)

    @pytest.mark.parametrize("convert", [lambda graph: graph, *INPUT_TYPES.values()])
    def test_a_single_graph_is_refused(self, estimator, convert):
        with pytest.raises(ValueError, match=r"single graph.*\[graph\]"):
            estimator.fit_transform(convert(nx.path_graph(4)))
