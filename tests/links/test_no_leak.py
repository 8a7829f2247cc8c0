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
from skgraph import (
    Graph,
    LinkPairFeaturizer,
    NodeFeatureTransformer,
    NodePairFeaturizer,
    Pairs,
    as_graph,
    set_cache_size,
)
from skgraph.links.scores import FEATURES
from skgraph.model_selection import sample_pairs, split_edges, split_edges_by_time
from tests.kit.contract import assert_same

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


def in_batches(size):
    return lambda y: np.array_split(np.arange(len(y)), len(y) // size)


CALLS = {
    "a class at a time": lambda y: [np.flatnonzero(y == 1), np.flatnonzero(y == 0)],
    "batches": in_batches(256),
    "links first": lambda y: np.array_split(np.argsort(-y, kind="stable"), len(y) // 150),
}


@pytest.mark.parametrize("calls", CALLS)
@pytest.mark.parametrize("name", ["dense", "directed", "bipartite"])
def test_any_sequence_of_calls_gives_the_same_rows(name, calls):
    X, y = sample_pairs(GRAPHS[name], random_state=0)
    featurizer, batches = LinkPairFeaturizer(GRAPHS[name]).fit(X), CALLS[calls](y)
    rows = np.vstack([featurizer.transform(X[batch]) for batch in batches])
    order = np.concatenate(batches)
    assert_same(rows, featurizer.transform(X)[order])
    assert_same([featurizer.transform(X[[row]])[0] for row in order[::300]], rows[::300])
    shuffle = np.random.default_rng(0).permutation(len(y))
    assert cross_validated(trees(), rows[shuffle], y[order][shuffle]) < 0.55


def test_pairs_that_fit_did_not_see_get_textbook_rows():
    graph = GRAPHS["sparse"]
    X, _ = sample_pairs(graph, random_state=0)
    seen = {frozenset(pair) for pair in X.tolist()}
    new = [pair for pair in list(nx.non_edges(graph))[::50] if frozenset(pair) not in seen]
    featurizer = LinkPairFeaturizer(graph, features=["preferential_attachment"]).fit(X)
    expected = [score for *_, score in nx.preferential_attachment(graph, new)]
    assert featurizer.transform(new)[:, 0].tolist() == expected


def one_weight_changed(matrix):
    matrix[tuple(np.argwhere(matrix)[0])] = 2
    return matrix


UNDIRECTED_IN_DISGUISE = {
    "rows normalised": lambda matrix: matrix / matrix.sum(axis=1, keepdims=True),
    "columns normalised": lambda matrix: matrix / matrix.sum(axis=0),
    "both normalised": lambda matrix: matrix / np.sqrt(np.outer(*[matrix.sum(axis=0)] * 2)),
    "rows in per cent": lambda m: (100 * m / m.sum(axis=1, keepdims=True)).round(2),
    "mean of both": lambda m: (m / m.sum(axis=0) + m / m.sum(axis=1, keepdims=True)) / 2,
    "one weight changed": one_weight_changed,
    "to_directed": lambda matrix: nx.Graph(matrix).to_directed(),
    "a few arcs lost": lambda m: m * (np.random.default_rng(0).random(m.shape) > 0.05),
}


@pytest.mark.parametrize("disguise", UNDIRECTED_IN_DISGUISE)
def test_reverse_arcs_and_normalised_weights_give_nothing_away(disguise):
    graph = UNDIRECTED_IN_DISGUISE[disguise](nx.to_numpy_array(GRAPHS["dense"]))
    X, y = sample_pairs(graph, random_state=0)
    assert (as_graph(graph).adjacency[tuple(X.T)] > 0).tolist() == y.astype(bool).tolist()
    assert cross_validated(trees(), LinkPairFeaturizer(graph).fit_transform(X), y) < 0.55
    split = split_edges(graph, 0.2, train_size=0.2, random_state=0)
    model = make_pipeline(LinkPairFeaturizer(split.graph), trees())
    assert held_out(model.fit(split.X_train, split.y_train), split) < 0.55


def test_node_pairs_refuse_the_reverse_of_an_arc_in_a_reciprocal_graph():
    graph = nx.cycle_graph(30).to_directed()
    graph.remove_edge(0, 1)
    with pytest.raises(ValueError, match="is an edge"):
        NodePairFeaturizer(NodeFeatureTransformer(graph)).fit([(0, 1)])


@pytest.mark.filterwarnings("error")
def test_edges_are_classified_without_their_own_labels():
    edges = np.array(GRAPHS["dense"].edges)
    y = np.random.default_rng(0).integers(2, size=len(edges))
    featurizer = LinkPairFeaturizer(Graph.from_edges(edges, label=y), per_relation=True)
    assert cross_validated(make_pipeline(featurizer, trees()), edges, y) < 0.55
    with pytest.raises(ValueError, match="read its label off"):
        featurizer.set_params(hide_edges=False).fit(edges, y)


def test_what_would_set_the_classes_apart_is_refused():
    graph = GRAPHS["sparse"]
    X, y = sample_pairs(graph, random_state=0)
    featurizer, links = LinkPairFeaturizer(graph, features=["jaccard"]), X[y == 1]
    for targets in None, np.ones(len(links)):
        with pytest.raises(ValueError, match="y has no classes"):
            featurizer.fit(links, targets)
    for seen in None, X[y == 0], Pairs(GRAPHS["dense"], sample_pairs(GRAPHS["dense"])[0]):
        with pytest.raises(ValueError, match="fit saw no edge of this graph"):
            featurizer.fit(seen).transform(links[:1])


def test_a_search_computes_each_pair_once(monkeypatch):
    X, y = sample_pairs(GRAPHS["sparse"], random_state=0)
    set_cache_size(1e9)
    sizes, jaccard = [], FEATURES["jaccard"]
    monkeypatch.setitem(FEATURES, "jaccard", lambda s: sizes.append(len(s.u)) or jaccard(s))
    featurizer = LinkPairFeaturizer(GRAPHS["sparse"], features=["jaccard"])
    cross_validated(make_pipeline(featurizer, trees()), X, y)
    assert sum(sizes) == len(X)
