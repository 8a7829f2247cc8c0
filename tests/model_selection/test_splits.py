from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare

from skgraph import Graph
from skgraph.model_selection import sample_pairs, split_edges, split_edges_by_time
from tests.kit.graphs import NETWORKX_CLASSES, random_graph

GRAPHS = [
    *(
        nx.relabel_nodes(random_graph(0, kind, n=40, m=110, weights=True), str)
        for kind in NETWORKX_CLASSES
    ),
    nx.bipartite.gnmk_random_graph(15, 25, 90, seed=0),
]


def as_links(graph, pairs):
    return [(tuple if graph.is_directed() else frozenset)(pair) for pair in pairs]


def links_of(graph):
    return set(as_links(graph, ((u, v) for u, v in graph.edges() if u != v)))


def assert_valid(graph, X, y):
    pairs = as_links(graph, X.tolist())
    assert len(set(pairs)) == len(pairs)
    assert [pair in links_of(graph) for pair in pairs] == (y == 1).tolist()
    assert all(u != v for u, v in X)
    if side := nx.get_node_attributes(graph, "bipartite"):
        assert {(side[u], side[v]) for u, v in X} == {(0, 1)}


@pytest.mark.parametrize("graph", GRAPHS)
def test_sample_pairs(graph):
    X, y = sample_pairs(graph, 2, random_state=0)
    assert_valid(graph, X, y)
    assert np.bincount(y).tolist() == [2 * len(links_of(graph)), len(links_of(graph))]
    np.testing.assert_array_equal(X, sample_pairs(graph, 2, random_state=0)[0])
    X, y = sample_pairs(graph, negatives="hard", random_state=0)
    assert_valid(graph, X, y)
    for u, v in X:
        rest = nx.DiGraph(graph)
        rest.remove_edges_from([(u, v)])
        assert nx.shortest_path_length(rest, u, v) == (3 if "bipartite" in graph.nodes[u] else 2)


@pytest.mark.parametrize(("negatives", "n_free"), [("uniform", 8), ("hard", 4)])
def test_negatives_are_uniform_and_bounded(negatives, n_free):
    graph = nx.Graph([(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4), (4, 5)])
    samples = [
        sample_pairs(graph, 0.3, negatives=negatives, random_state=seed) for seed in range(300)
    ]
    counts = Counter(tuple(pair) for X, y in samples for pair in X[y == 0].tolist())
    assert len(counts) == n_free
    assert chisquare(list(counts.values())).pvalue > 0.001
    with pytest.raises(ValueError, match=f"only {n_free} .*at most"):
        sample_pairs(graph, 1.3, negatives=negatives)


def test_negatives_of_a_huge_graph_are_not_listed():
    X, y = sample_pairs(
        Graph.from_edges([(0, 1)], nodes=range(10**6), directed=True), 5, random_state=0
    )
    assert (len(X), y.sum()) == (6, 1)


@pytest.mark.parametrize("keep_connected", [False, True])
@pytest.mark.parametrize("graph", GRAPHS)
def test_split_edges(graph, keep_connected):
    split = split_edges(graph, 0.2, train_size=15, keep_connected=keep_connected, random_state=0)
    assert_valid(
        graph, np.vstack([split.X_train, split.X_test]), np.append(split.y_train, split.y_test)
    )
    train = set(as_links(graph, split.X_train[split.y_train == 1].tolist()))
    test = set(as_links(graph, split.X_test[split.y_test == 1].tolist()))
    assert (len(train), len(test)) == (15, np.ceil(0.2 * len(links_of(graph))))
    rest = split.graph.to_networkx()
    assert list(rest) == list(graph)
    assert links_of(rest) == links_of(graph) - train - test
    assert links_of(split.known_graph.to_networkx()) == links_of(graph) - test
    if keep_connected:
        assert nx.number_connected_components(nx.Graph(rest)) == nx.number_connected_components(
            nx.Graph(graph)
        )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"keep_connected": True}, "only 0 links can be taken out without splitting"),
        ({"test_size": 0.95}, "only 19 links"),
        ({"test_size": 1.5}, "share below 1"),
        ({"test_size": 0}, "must be a test link"),
        ({"negatives": "easy"}, "negatives must be"),
    ],
)
def test_errors_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        split_edges(nx.path_graph(20), **options)


def events(seed, start, stop, n_nodes):
    rng = np.random.default_rng(seed)
    return np.column_stack([rng.integers(n_nodes, size=(150, 2)), rng.integers(start, stop, 150)])


@pytest.mark.parametrize("directed", [False, True])
def test_time_windows_equal_their_definition(directed):
    rows = np.vstack([events(0, 0, 10, 30), events(1, 10, 20, 35), events(2, 20, 40, 40)])
    graph = Graph.from_edges(rows, time=2, directed=directed)
    split = split_edges_by_time(graph, train_start=10, cutoff=20, test_end=30, random_state=0)

    def until(time):
        return (nx.DiGraph if directed else nx.Graph)(rows[rows[:, 2] < time, :2].tolist())

    for X, y, start in ((split.X_train, split.y_train, 10), (split.X_test, split.y_test, 20)):
        before, after = until(start), until(start + 10)
        assert_valid(after, X, y)
        new = links_of(after) - links_of(before)
        assert set(as_links(after, X[y == 1].tolist())) == {p for p in new if set(p) <= set(before)}
        assert set(X.ravel()) <= set(before)
    assert split.n_unseen == len(new) - y.sum() > 0
    assert sorted(split.graph.edge_times) == sorted(rows[rows[:, 2] < 10, 2])
    assert sorted(split.known_graph.edge_times) == sorted(rows[rows[:, 2] < 20, 2])


@pytest.mark.parametrize("negatives", ["uniform", "hard"])
def test_the_future_changes_nothing_in_training(negatives):
    graphs = [
        Graph.from_edges(np.vstack([events(0, 0, 20, 40), events(s, 20, 30, 50)]), time=2)
        for s in (1, 2)
    ]
    first, second = (
        split_edges_by_time(g, cutoff=20, negatives=negatives, random_state=0) for g in graphs
    )
    assert (first.graph, first.known_graph) == (second.graph, second.known_graph)
    np.testing.assert_array_equal(first.X_train, second.X_train)
    np.testing.assert_array_equal(first.y_train, second.y_train)


def test_dates():
    rows = events(0, 0, 30, 30)
    graph = Graph.from_edges(rows[:, :2], time=pd.to_datetime(rows[:, 2], unit="D"))
    for cutoff in ("1970-01-21", pd.Timestamp("1970-01-21")):
        assert split_edges_by_time(graph, cutoff=cutoff).known_graph.n_edges == np.sum(
            rows[:, 2] < 20
        )
    for bad, message in ((20, "times are dates"), ("1999-01-01", "test window.*no new link")):
        with pytest.raises(ValueError, match=message):
            split_edges_by_time(graph, cutoff=bad)
    with pytest.raises(ValueError, match="no edge times"):
        split_edges_by_time(nx.path_graph(4))
