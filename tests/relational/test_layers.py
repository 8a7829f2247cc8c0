import networkx as nx
import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import cross_val_score

from skgraph import Graph, LinkPairFeaturizer, NodeFeatureTransformer, Nodes, as_graph, layer
from skgraph.model_selection import sample_pairs
from tests.kit.contract import assert_same
from tests.kit.graphs import random_graph, shuffled


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_columns_are_those_of_each_layer(kind):
    graph = random_graph(0, kind, n=15, m=90, edge_labels=3, weights=True)
    pairs = [(u, v) for u in graph for v in graph if u != v]
    for estimator, X in (LinkPairFeaturizer, pairs), (NodeFeatureTransformer, list(graph)):
        blocks = [estimator(layer(graph, label)).fit_transform(X) for label in range(3)]
        model = estimator(shuffled(graph), per_relation=True)
        assert_same(model.fit_transform(X), np.hstack(blocks))
        assert model.get_feature_names_out()[-1] in ("pagerank(2)", "betweenness(2)")
        with pytest.raises(ValueError, match="per_relation=False"):
            estimator(nx.path_graph(3), per_relation=True).fit()


def test_another_graph_gets_the_training_relations():
    model = NodeFeatureTransformer(features=["degree"], per_relation=True)
    model.fit(Graph.from_edges([(0, 1, "b"), (1, 2, "a")], label=2))
    other = Graph.from_edges([(0, 1, "new"), (1, 2, "b")], label=2)
    assert model.transform(Nodes(other)).tolist() == [[0, 0], [0, 1], [0, 1]]


@pytest.mark.parametrize("is_related", [False, True])
def test_one_layer_predicts_another_and_nothing_leaks(is_related):
    rng = np.random.default_rng(0)
    u, v = rng.integers(200, size=(2, 2000))
    v = u // 20 * 20 + v % 20 if is_related else v
    labels = np.where(np.arange(2000) < 1700, "work", "friend")
    graph = as_graph(Graph.from_edges(np.column_stack([u, v]), label=labels))
    X, y = sample_pairs(layer(graph, "friend"), random_state=0)
    features = LinkPairFeaturizer(graph, per_relation=True).fit_transform(X)
    auc = cross_val_score(
        HistGradientBoostingClassifier(max_iter=30), features, y, cv=3, scoring="roc_auc"
    )
    assert auc.mean() > 0.9 if is_related else auc.mean() < 0.55
