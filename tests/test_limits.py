"""Every loop ends, refusals come first, and nothing is quadratic that need not be."""

import re
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.sparse.linalg import eigs

import skgraph as sg
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.kernels import shortest_path
from skgraph._algorithms.linalg import perron
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.series import Series, katz, pagerank, walk_steps
from skgraph._algorithms.pairs import katz as pair_katz
from skgraph._algorithms.pairs.candidates import PairSpace
from skgraph.model_selection import sample_pairs
from skgraph.nodes import measures
from tests.kit.chance import assert_frequencies
from tests.kit.contract import assert_same


@pytest.mark.parametrize("arcs_per_node", [1.5, 2, 3, 4])
def test_sparse_directed_graphs_are_not_factorised(arcs_per_node, monkeypatch):
    monkeypatch.setattr(perron, "factorised", lambda *_: pytest.fail("The factors would fill in."))
    arcs = np.random.default_rng(0).integers(10_000, size=(int(10_000 * arcs_per_node), 2))
    graph = sg.Graph.from_edges(arcs, directed=True)
    vector = sg.NodeFeatureTransformer(features=["eigenvector"]).fit_transform(graph)[:, 0]
    radius = abs(eigs(graph.adjacency, 1, which="LR", return_eigenvectors=False)[0])
    np.testing.assert_allclose(graph.adjacency.T @ vector, radius * vector, atol=1e-8)
    assert sg.LinkPairFeaturizer(graph).fit().katz_beta_ == pytest.approx(0.5 / radius)


# A rotation's terms never shrink. It is no symmetric matrix either, whatever the solver is told.
ROTATION = sparse.csr_array(np.roll(np.eye(3), 1, axis=1))


@pytest.mark.parametrize(
    "solve",
    [
        lambda: pagerank(Matrix.of(ROTATION * np.nan, False, Runner()), np.ones(3), 0.85),
        lambda: katz(Matrix.of(ROTATION, True, Runner()), 1.0),
        lambda: pair_katz._solve(
            ROTATION.indptr,
            ROTATION.indices,
            ROTATION.data,
            False,
            np.array([0]),
            np.arange(2),
            np.array([1], np.uint32),
        ),
    ],
    ids=["power iteration", "conjugate gradients", "terms of pairs"],
)
def test_an_iteration_that_does_not_converge_ends_in_an_error(solve):
    with pytest.raises(RuntimeError, match="did not converge"):
        solve()


@pytest.mark.parametrize("width", [60, 3000])
def test_a_series_that_barely_converges_is_solved_or_refused(width, monkeypatch):
    """By a factorisation where the graph is narrow enough, and otherwise by GMRES."""
    monkeypatch.setattr("skgraph._algorithms.linalg.factorization._WIDEST", 100)
    arcs = np.random.default_rng(0).integers(width, size=(20 * width, 2))
    adjacency, ones = sg.Graph.from_edges(arcs, directed=True).adjacency, np.ones(width)
    np.testing.assert_allclose(Series(walk_steps(adjacency, 0.99999)).times(ones), 1e5, 1e-4)
    if width > 100:
        with pytest.raises(RuntimeError, match="did not converge"):
            Series(walk_steps(adjacency, 1)).times(ones)


def estimated_hours(graph, **options):
    with pytest.raises(ValueError, match="max_hours") as refusal:
        sg.recommend_links(graph, max_hours=0, **options)
    return float(re.search(r"about (\S+) hours", str(refusal.value))[1])


def test_the_estimate_for_recommending_counts_the_solves():
    rng = np.random.default_rng(0)
    thin, thick = (
        sg.Graph.from_edges(rng.integers(2000, size=(n_edges, 2)), bipartite=True)
        for n_edges in (10_000, 400_000)
    )
    assert estimated_hours(thick) > 3 * estimated_hours(thin)  # for as many candidates


def test_recommending_is_not_refused_by_a_limit_that_was_lifted(monkeypatch):
    limits = set()
    monkeypatch.setattr(
        Runner, "refuse_if_too_slow", lambda runner, *_: limits.add(runner.max_hours)
    )
    sg.recommend_links(nx.path_graph(9), "katz", max_hours=None)
    assert limits == {None}


def test_a_label_for_each_node_is_refused_before_any_search(monkeypatch):
    monkeypatch.setattr(shortest_path, "_count_hops", lambda *_: pytest.fail("It searched."))
    graph = sg.Graph(nx.to_scipy_sparse_array(nx.cycle_graph(4000)), node_labels=range(4000))
    with pytest.raises(MemoryError, match=r"X\[1\] has over 10,000,000.*fewer labels"):
        sg.ShortestPathKernel().fit([sg.subgraph(graph, range(5)), graph])


def test_too_many_distances_are_refused(monkeypatch):
    monkeypatch.setattr(shortest_path, "MAX_FEATURES", 200_000)
    weights = np.random.default_rng(0).random(999)
    graph = sg.Graph.from_edges(nx.path_graph(1000).edges, weight=weights)
    with pytest.raises(MemoryError, match="round the weights"):
        sg.ShortestPathKernel(distance="weight").fit([graph])


@pytest.mark.parametrize("distance", ["hops", "weight"])
def test_a_graph_that_is_counted_in_many_calls(distance):
    n = 3500
    kernel = sg.ShortestPathKernel(distance=distance, normalize=False, output="features")
    rows = kernel.fit_transform([nx.path_graph(size) for size in (3, n, 4)])
    assert rows.sum(axis=1).tolist() == [6, n * (n - 1), 12]
    assert_same(np.sort(rows[[1]].data), 2 * np.arange(1, n))


def round_a_hub(kind, n_leaves, seed=0):
    others = np.random.default_rng(seed).integers(1, n_leaves, size=(n_leaves, 2))
    edges = np.vstack([[(leaf, 0) for leaf in range(1, n_leaves)], others])
    if kind == "directed":
        edges = np.vstack([edges, [(0, leaf) for leaf in range(1, n_leaves, 2)]])
    return sg.Graph.from_edges(edges, directed=kind == "directed", bipartite=kind == "bipartite")


@pytest.mark.parametrize("kind", ["undirected", "directed", "bipartite"])
def test_hard_negatives_round_a_hub_are_drawn_and_not_listed(kind, monkeypatch):
    monkeypatch.setattr(PairSpace, "near_blocks", lambda *_: pytest.fail("It listed all pairs."))
    X, y = sample_pairs(round_a_hub(kind, 16_000), negatives="hard", random_state=0)
    assert len(np.unique(X, axis=0)) == len(X) == 2 * y.sum() > 16_000


@pytest.mark.parametrize("kind", ["undirected", "directed", "bipartite"])
def test_drawn_hard_negatives_are_uniform_over_the_near_pairs(kind, monkeypatch):
    monkeypatch.setattr("skgraph.model_selection.sampling._COST_OF_A_DRAW", 1e-9)
    graph, drawn = round_a_hub(kind, 14), Counter()
    for seed in range(1500):
        X, y = sample_pairs(graph, 0.2, negatives="hard", random_state=seed)
        drawn.update(map(tuple, sg.Pairs(graph, X[y == 0]).positions.tolist()))
    hops = dict(nx.shortest_path_length(nx.DiGraph(graph.adjacency)))
    steps = 3 if kind == "bipartite" else 2
    near = [
        (u, v) for u in hops for v in hops[u] if hops[u][v] == steps and (graph.directed or u < v)
    ]
    assert set(drawn) == set(near)
    assert_frequencies(np.array([drawn[pair] for pair in near]), 1 / len(near))


@pytest.mark.parametrize(
    ("options", "weight", "message"),
    [
        ({}, -1, "weight is -1"),
        ({"features": ["betweenness", "attributes"]}, 1, "needs a graph that has some"),
        ({"features": ["betweenness", "katz"], "katz_beta": 5}, 1, "diverges"),
    ],
)
def test_bad_input_is_refused_before_the_costly_features(options, weight, message, monkeypatch):
    monkeypatch.setattr(measures, "PathCentralities", lambda *_: pytest.fail("It searched."))
    with pytest.raises(ValueError, match=message):
        sg.NodeFeatureTransformer(**options).fit(sg.Graph.from_edges([(0, 1)], weight=[weight]))
