import networkx as nx
import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from skgraph import BagOfNodes, Graph, GraphletDegreeVector, NodeFeatureTransformer
from tests.kernels.definitions import mixed_graphs
from tests.kit.contract import assert_same

POOLINGS = ["sum", "mean", "max", "min", "std"]


def pooled(tables):
    return [
        np.concatenate([getattr(np, name)(table, axis=0) for name in POOLINGS]) for table in tables
    ]


def test_the_default_is_the_degree_histogram():
    graphs = mixed_graphs()
    width = max(len(nx.degree_histogram(graph)) for graph in graphs)
    marks = [np.eye(width)[[degree for _, degree in graph.degree]] for graph in graphs]
    assert_same(BagOfNodes().fit_transform(graphs), [table.mean(axis=0) for table in marks])
    assert_same(BagOfNodes(pooling=POOLINGS).fit_transform(graphs), pooled(marks))
    bag = BagOfNodes(pooling="sum").fit([nx.path_graph(3)])
    assert bag.transform([nx.star_graph(5), nx.Graph()]).tolist() == [[0, 5, 1], [0, 0, 0]]
    assert bag.get_feature_names_out()[1] == "sum(degree_1)"


@pytest.mark.parametrize(
    "graphs", [mixed_graphs(weights=True), mixed_graphs()[::4], mixed_graphs()[1::4]]
)
@pytest.mark.parametrize(
    "transformer",
    [
        NodeFeatureTransformer(),
        NodeFeatureTransformer(features=["strength", "core_number"]),
        GraphletDegreeVector(),
    ],
)
def test_each_graph_is_transformed_on_its_own(transformer, graphs):
    expected = pooled(transformer.fit_transform(graph) for graph in graphs)
    assert_same(BagOfNodes(transformer, pooling=POOLINGS).fit_transform(graphs), expected)


def test_a_pipeline_learns_from_the_training_nodes_only():
    graphs, transformer = mixed_graphs(), NodeFeatureTransformer(features=["pagerank"])
    tables = [transformer.fit_transform(graph) for graph in graphs]
    scaler = StandardScaler().fit(np.vstack(tables[:30]))
    bag = BagOfNodes(make_pipeline(transformer, StandardScaler()), pooling=POOLINGS).fit(
        graphs[:30]
    )
    assert_same(bag.transform(graphs[30:]), pooled(map(scaler.transform, tables[30:])))
    assert bag.get_feature_names_out()[0] == "sum(pagerank)"


def with_values(*values):
    return Graph(np.zeros((len(values),) * 2), node_attributes=values)


def test_attributes_are_binned_at_training_quantiles():
    bag = BagOfNodes("attributes", pooling="sum", n_bins=3).fit(
        [with_values(1, 2, 3), with_values(4, 5, 60)]
    )
    assert bag.bin_edges_[0].tolist() == [2.5, 4.5]
    assert bag.transform([with_values(-9, 2, 1000), nx.Graph()]).tolist() == [[2, 0, 1], [0, 0, 0]]
    assert len(bag.fit([with_values(0.3, 0.1 + 0.2, 0.3, 1)]).bin_edges_[0]) == 1


@pytest.mark.parametrize(
    ("bag", "graphs", "message"),
    [
        (BagOfNodes("attributes"), [nx.path_graph(2)], "node_attributes="),
        (
            BagOfNodes("attributes"),
            [with_values(1), with_values(1, np.nan)],
            r"X\[1\], node 1 has a feature that is NaN",
        ),
        (BagOfNodes(pooling="median"), [nx.path_graph(2)], "pooling must be one of"),
        (BagOfNodes("degree"), [nx.path_graph(2)], "node_transformer"),
        (
            BagOfNodes(NodeFeatureTransformer(features=["strength"])),
            [Graph([[1]]), Graph([[-1]])],
            r"X\[1\]: .*weight",
        ),
    ],
)
def test_errors_name_the_cause(bag, graphs, message):
    with pytest.raises(ValueError, match=message):
        bag.fit(graphs)
