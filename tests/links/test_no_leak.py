"""On a random graph nothing can be learned, so every workflow must score at chance."""

import networkx as nx
import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from threadpoolctl import threadpool_limits

from devtools.data import network
from skgraph import Graph, LinkPairFeaturizer, NodeFeatureTransformer, NodePairFeaturizer, Pairs
from skgraph.model_selection import sample_pairs, split_edges, split_edges_by_time

GRAPHS = {
    "very sparse": nx.fast_gnp_random_graph(1500, 2 / 1500, seed=0),
    "sparse": nx.fast_gnp_random_graph(450, 0.02, seed=0),
    "dense": nx.gnp_random_graph(200, 0.3, seed=0),
    "directed": nx.gnp_random_graph(200, 0.06, seed=0, directed=True),
    "bipartite": nx.bipartite.random_graph(150, 200, 0.07, seed=0),
}


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):  # OpenMP threads spin, and tests run side by side
        yield


def trees():
    return HistGradientBoostingClassifier(max_iter=50, random_state=0)


def cross_validated(model, X, y):
    return cross_val_score(model, X, y, cv=3, scoring="roc_auc", error_score="raise").mean()


def held_out(model, split):
    return roc_auc_score(split.y_test, model.decision_function(split.X_test))


@pytest.mark.parametrize("name", GRAPHS)
def test_sample_pairs(name):
    X, y = sample_pairs(GRAPHS[name], random_state=0)
    featurizer = LinkPairFeaturizer(GRAPHS[name])
    assert cross_validated(make_pipeline(featurizer, trees()), X, y) < 0.55
    assert cross_validated(trees(), featurizer.fit_transform(X), y) < 0.55
    # The check can fail: with the edges left in, the same model finds them.
    assert (
        cross_validated(trees(), featurizer.set_params(hide_edges=False).fit_transform(X), y) > 0.9
    )


@pytest.mark.parametrize("name", ["dense", "directed", "bipartite"])
def test_hard_negatives(name):
    X, y = sample_pairs(GRAPHS[name], negatives="hard", random_state=0)
    assert cross_validated(make_pipeline(LinkPairFeaturizer(GRAPHS[name]), trees()), X, y) < 0.55


@pytest.mark.parametrize("keep_connected", [False, True])
@pytest.mark.parametrize("name", GRAPHS)
def test_split_edges_with_any_features(name, keep_connected):
    scores, size = [], 0.05 if name == "very sparse" else 0.2
    for seed in range(8 if name == "very sparse" else 2):
        split = split_edges(
            GRAPHS[name], size, train_size=size, keep_connected=keep_connected, random_state=seed
        )
        nodes = NodePairFeaturizer(NodeFeatureTransformer(split.graph), operator="concat")
        model = make_pipeline(make_union(LinkPairFeaturizer(split.graph), nodes), trees())
        scores.append(held_out(model.fit(split.X_train, split.y_train), split))
    assert np.mean(scores) < 0.55


def test_split_by_time():
    events = np.random.default_rng(0).integers(300, size=(9000, 2))
    split = split_edges_by_time(Graph.from_edges(events, time=np.arange(9000)), 0.2, random_state=0)
    model = make_pipeline(LinkPairFeaturizer(split.graph), trees()).fit(
        split.X_train, split.y_train
    )
    scores = model.decision_function(Pairs(split.known_graph, split.X_test))
    assert roc_auc_score(split.y_test, scores) < 0.55


def test_cross_validation_agrees_with_held_out_links():
    split = split_edges(network("Yeast"), random_state=0)
    X, y = sample_pairs(split.known_graph, random_state=0)
    model = make_pipeline(LinkPairFeaturizer(split.known_graph), trees())
    score = held_out(model.fit(X, y), split)
    assert score > 0.96
    assert abs(cross_validated(trees(), model[0].transform(X), y) - score) < 0.015


def test_a_call_with_only_edges_is_warned_of():
    graph = nx.gnm_random_graph(100, 400, seed=0)
    with pytest.warns(UserWarning, match="both classes in one call"):
        LinkPairFeaturizer(graph, features=["jaccard"]).fit_transform(graph.edges)
