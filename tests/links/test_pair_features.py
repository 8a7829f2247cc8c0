from itertools import permutations

import networkx as nx
import numpy as np
import pytest

from skgraph import Graph, LinkPairFeaturizer, NodeFeatureTransformer, NodePairFeaturizer
from skgraph.model_selection import sample_pairs
from tests.kit.contract import assert_same
from tests.kit.graphs import NETWORKX_CLASSES, random_graph


def definitions(graph, pairs, whole):
    """All features on `graph`, whose nodes are 0 … n − 1, with the constants of `whole`."""
    simple = nx.DiGraph(graph)
    simple.remove_edges_from(list(nx.selfloop_edges(simple)))
    neighbors, full = dict(simple.to_undirected().degree), nx.to_numpy_array(whole)
    matrix, radius = nx.to_numpy_array(graph), np.abs(np.linalg.eigvals(full)).max()
    katz = np.linalg.inv(np.eye(len(graph)) - 0.5 / radius * matrix)
    walks = {
        node: nx.pagerank(graph, personalization={node: 1}, tol=1e-15, max_iter=1000)
        for node in np.unique(pairs).tolist()
    }
    rows = []
    for u, v in pairs:
        a, b = set(simple.succ[u]), set(simple.pred[v])
        strengths = matrix[u].sum() * matrix[:, v].sum()
        rows.append(
            [
                len(a & b),
                len(a & b) / max(len(a | b), 1),
                2 * len(a & b) / max(len(a) + len(b), 1),
                len(a & b) / max(len(a) * len(b), 1) ** 0.5,
                sum(1 / np.log(neighbors[w]) for w in a & b),
                sum(1 / neighbors[w] for w in a & b),
                len(a) * len(b),
                min(len(a), len(b)),
                max(len(a), len(b)),
                nx.shortest_path_length(graph, u, v) if nx.has_path(graph, u, v) else len(graph),
                katz[u, v],
                full.sum() * radius * katz[u, v] / strengths if strengths else 0,
                walks[u][v] + walks[v][u],
            ]
        )
    return np.array(rows)


def assert_features(actual, expected):
    tolerances = np.where(np.arange(13) == 11, 1e-5, 1e-9)  # lhn is katz times a large constant
    assert np.all(np.abs(actual - expected) <= tolerances + 1e-9 * np.abs(expected))


@pytest.mark.parametrize("kind", NETWORKX_CLASSES)
@pytest.mark.parametrize(
    ("n", "m", "weights"), [(12, 30, False), (14, 25, True), (520, 1300, True)]
)
def test_equals_the_definitions_with_each_folds_edges_removed(kind, n, m, weights):
    graph = random_graph(1, kind, n=n, m=m, weights=weights)
    if n < 20:
        pairs = np.array(list(permutations(graph, 2)))
    else:  # large enough to iterate, and more sources than one batch holds
        edges = [(u, v) for u, v in graph.edges() if u != v][:12]
        pairs = np.array(edges + [(u, u + 100) for u in range(40)])
    featurizer = LinkPairFeaturizer(graph, n_folds=10 if n < 20 else 2)
    table, folds = featurizer.fit_transform(pairs), featurizer.folds(pairs)
    for fold in set(folds):
        rest = graph.copy()
        links = np.array([(u, v) for u, v in graph.edges() if u != v])
        for u, v in links[featurizer.folds(links) == fold].tolist():
            while rest.has_edge(u, v):
                rest.remove_edge(u, v)
        assert_features(
            table[folds == fold], definitions(rest, pairs[folds == fold].tolist(), graph)
        )
    as_they_are = featurizer.set_params(hide_edges=False).transform(pairs[:20])
    assert_features(as_they_are, definitions(graph, pairs[:20].tolist(), graph))


def test_non_edges_get_networkx_values_either_way_round():
    graph = nx.powerlaw_cluster_graph(150, 3, 0.5, seed=0)
    pairs = list(nx.non_edges(graph))
    functions = {
        "jaccard": nx.jaccard_coefficient,
        "adamic_adar": nx.adamic_adar_index,
        "resource_allocation": nx.resource_allocation_index,
        "preferential_attachment": nx.preferential_attachment,
    }
    table = LinkPairFeaturizer(graph, features=[*functions, "shortest_path"]).fit_transform(pairs)
    assert_same(table.T[:4], [[value for *_, value in f(graph, pairs)] for f in functions.values()])
    hops = dict(nx.shortest_path_length(graph))
    assert table[:, 4].tolist() == [hops[u][v] for u, v in pairs]


@pytest.mark.parametrize(
    "name", [int, str, lambda node: (node, "x"), lambda node: frozenset([node])]
)
def test_undirected_pairs_are_symmetric_and_folds_are_even(name):
    graph = nx.relabel_nodes(nx.gnm_random_graph(600, 3000, seed=0), name)
    pairs = list(graph.edges)[:1000]
    featurizer = LinkPairFeaturizer(graph).fit(pairs, np.arange(1000) % 2)
    np.testing.assert_array_equal(
        featurizer.transform(pairs), featurizer.transform([p[::-1] for p in pairs])
    )
    assert np.abs(np.bincount(featurizer.folds(pairs)) - 100).max() < 35


@pytest.mark.parametrize(("n_mutual", "together"), [(40, True), (36, True), (20, False)])
def test_an_arc_is_hidden_with_its_reverse_only_where_nearly_all_have_one(n_mutual, together):
    arcs = [(i, i + 1) for i in range(40)]
    reverses = [(v, u) for u, v in arcs[:n_mutual]]
    featurizer = LinkPairFeaturizer(nx.DiGraph(arcs + reverses), features=["pagerank"])
    scores = featurizer.fit_transform(arcs[:20], np.arange(20) % 2)
    assert scores.any() != together  # on a path, only the reverse arc can join the two ends
    assert np.array_equal(featurizer.folds(arcs[:20]), featurizer.folds(reverses[:20])) == together


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"katz_beta": 0.25}, "below 1/λ = 0.25"),
        ({"features": ["jacard"]}, "Unknown feature 'jacard'.*'jaccard'"),
        ({"features": ["katz", "katz"]}, "distinct"),
        ({"n_folds": 1}, "n_folds"),
        ({"max_hours": 0}, "Leave out shortest_path.*max_hours=None"),
    ],
)
def test_errors_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        LinkPairFeaturizer(nx.complete_graph(5), **options).fit_transform([(0, 1), (0, 2)], [0, 1])


@pytest.mark.parametrize(
    ("operator", "expected"),
    [
        ("hadamard", [3, 0]),
        ("average", [2, 2]),
        ("l1", [2, 4]),
        ("l2", [4, 16]),
        ("concat", [3, 4, 1, 0]),
        ("dot", [3]),
        ("cosine", [0.6]),
    ],
)
def test_node_pair_operators(operator, expected):
    graph = Graph(np.zeros((2, 2)), node_attributes=[[3, 4], [1, 0]])
    featurizer = NodePairFeaturizer(
        NodeFeatureTransformer(graph, features=["attributes"]), operator=operator
    )
    assert_same(featurizer.fit_transform([(0, 1)]), [expected])
    assert len(featurizer.get_feature_names_out()) == len(expected)


def test_node_pairs_refuse_edges():
    featurizer = NodePairFeaturizer(NodeFeatureTransformer(nx.path_graph(4)))
    for call in (featurizer.fit, featurizer.fit([(0, 2)]).transform):
        with pytest.raises(ValueError, match=r"X\[1\] = \(2, 1\) is an edge.*split_edges"):
            call([(0, 2), (2, 1)])


@pytest.mark.parametrize("n_folds", [2, 10])  # threads within a fold, and a fold for each thread
@pytest.mark.parametrize("directed", [False, True])
def test_cross_fitting_gives_the_same_on_two_threads(n_folds, directed):
    graph = nx.gnm_random_graph(900, 4000, seed=0, directed=directed)
    X, _ = sample_pairs(graph, random_state=0)
    one, two = (LinkPairFeaturizer(graph, n_folds=n_folds, n_jobs=n) for n in (1, 2))
    np.testing.assert_array_equal(one.fit_transform(X), two.fit_transform(X))
