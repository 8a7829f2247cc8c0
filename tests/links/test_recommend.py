import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

from skgraph import Graph, LinkPairFeaturizer, Pairs, recommend_links
from skgraph._algorithms.pairs import candidates
from skgraph.model_selection import split_edges
from tests.kit.contract import assert_same
from tests.kit.graphs import random_graph


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(candidates, "BLOCK", 100)


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
@pytest.mark.parametrize("scope", ["all", "near"])
@pytest.mark.parametrize(("n", "m"), [(30, 70), (90, 45)])
def test_equals_scoring_every_candidate(kind, scope, n, m):
    graph = random_graph(0, kind, n=n, m=m)
    graph.add_edge("only a loop", "only a loop")
    active = [node for node in graph if set(nx.all_neighbors(graph, node)) - {node}]
    pairs = [(u, v) for u in active for v in active if u != v and not graph.has_edge(u, v)]
    table = LinkPairFeaturizer(graph, features=["resource_allocation"]).fit_transform(pairs)[:, 0]
    ranked = [
        (pairs[i], table[i])
        for i in np.argsort(-table, kind="stable")
        if scope == "all" or table[i]
    ]

    def check(expected, **options):
        found = recommend_links(graph, candidates=scope, **options)
        assert list(map(tuple, found.pairs.tolist())) == [pair for pair, _ in expected]
        assert_same(found.scores, [score for _, score in expected])

    once = [(pair, score) for pair, score in ranked if graph.is_directed() or pair[0] < pair[1]]
    check(once[:15], k=15)
    check(once, k=10**6)
    check(once[1:4], k=3, exclude=[once[0][0]])
    check(
        [item for node in active for item in [r for r in ranked if r[0][0] == node][:3]],
        k=3,
        per_node=True,
    )
    check(once[:150], k=150)
    some = active[3:20]
    from_some = [
        ((u, v), score)
        for (u, v), score in ranked
        if u in some and (graph.is_directed() or v not in some or u < v)
    ]
    for k in 4, 300:
        check(from_some[:k], k=k, nodes=some)


@pytest.mark.parametrize("classifier", [LogisticRegression(max_iter=10_000), GaussianNB()])
def test_a_model_scores_on_the_full_graph_and_proposes_none_of_its_edges(classifier):
    graph = nx.karate_club_graph()
    graph.add_node(99)
    split = split_edges(graph, train_size=0.3, random_state=0)
    model = make_pipeline(LinkPairFeaturizer(split.graph), classifier).fit(
        split.X_train, split.y_train
    )
    found = recommend_links(graph, model, k=1000)
    assert set(map(frozenset, found.pairs.tolist())) == set(
        map(frozenset, nx.non_edges(nx.karate_club_graph()))
    )
    assert np.all(np.diff(model.predict_proba(Pairs(graph, found.pairs))[:, 1]) <= 1e-9)
    assert 99 in recommend_links(graph, model, k=1000, include_isolated=True).pairs


def test_bipartite_links_cross_the_sides():
    graph = Graph.from_edges([(1, 1), (2, 1), (2, 2), (3, 2), (3, 3)], bipartite=True)
    assert recommend_links(graph, k=9).pairs[-1].tolist() == [1, 3]
    assert sorted(recommend_links(graph, "katz", candidates="near").pairs.tolist()) == [
        [1, 2],
        [2, 3],
        [3, 1],
    ]
    assert recommend_links(graph, "shortest_path", nodes=[(1, 3)], k=1).pairs.tolist() == [
        [(1, 3), (0, 2)]
    ]


def test_nothing_to_propose_and_too_much():
    with pytest.raises(ValueError, match="0 for every candidate"):
        recommend_links(nx.davis_southern_women_graph(), "jaccard")
    assert recommend_links(nx.complete_graph(4)).pairs.shape == (0, 2)
    couples = Graph.from_edges(np.arange(10**6).reshape(-1, 2))
    assert recommend_links(couples, k=2).pairs.tolist() == [[0, 2], [0, 3]]
    with pytest.raises(ValueError, match='candidates="near"'):
        recommend_links(couples, "max_degree")
    with pytest.raises(TypeError, match="fitted on pairs"):
        recommend_links(nx.path_graph(4), LogisticRegression())
