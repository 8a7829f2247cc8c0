import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pytest

from skgraph import AnonymousWalkEmbedding, Graph, as_graph, random_walks
from tests.kit.chance import assert_frequencies
from tests.kit.graphs import NETWORKX_CLASSES, awkward_graphs, random_graph


def hub_graph(weights):
    """Low degrees beside a high one, with and without common neighbours."""
    graph = nx.star_graph(14)
    graph.add_edges_from([(1, 2), (2, 3), (4, 15), (5, 5)])
    if weights:
        nx.set_edge_attributes(graph, {e: 1 + i % 4 for i, e in enumerate(graph.edges)}, "weight")
        graph[0][2]["weight"] = 900
    return graph


GRAPHS = [
    *(random_graph(1, kind, n=8, m=22, weights=w) for kind in NETWORKX_CLASSES for w in (0, 1)),
    hub_graph(False),
    hub_graph(True),
]


@pytest.mark.parametrize(
    ("p", "q"), [(1, 1), (0.25, 4), (4, 0.25), (20, 20), (1e9, 1e-9), (1e-3, 1e9), (1e12, 1e11)]
)
def test_transition_frequencies_follow_the_rule(p, q):
    for graph in GRAPHS:
        matrix, n = nx.to_numpy_array(graph), len(graph)
        walks = random_walks(graph, p=p, q=q, walk_length=4, n_walks=6000, random_state=0)
        first = np.zeros((n, n), int)
        np.add.at(first, tuple(walks[walks[:, 1] >= 0, :2].T), 1)
        assert_frequencies(first, matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1))
        triples = np.vstack([walks[:, :3], walks[:, 1:]])
        counts = np.zeros((n, n, n), int)
        np.add.at(counts, tuple(triples[triples[:, 2] >= 0].T), 1)
        bias = np.where(np.eye(n, dtype=bool), 1 / p, np.where(matrix > 0, 1, 1 / q))
        rule = bias[:, None, :] * matrix[None]
        assert_frequencies(counts, rule / np.maximum(rule.sum(axis=2, keepdims=True), 1e-300))


def test_dead_ends_zero_weights_and_starts():
    graph = Graph.from_edges(
        [tuple(e) for e in ("ab", "bc", "ad", "cd")], weight=[2, 1, 0, 0], directed=True
    )
    walks = random_walks(graph, q=3, walk_length=5, n_walks=50, nodes=["d", "a"])
    assert walks.tolist() == [[3, -1, -1, -1, -1], [0, 1, 2, -1, -1]] * 50


def test_walks_depend_on_the_seed_alone():
    graph = nx.gnm_random_graph(500, 2000, seed=0)
    one, two = (random_walks(graph, q=2, n_jobs=n_jobs, random_state=0) for n_jobs in (1, 2))
    assert np.array_equal(one, two)
    assert len(np.unique(one, axis=0)) > 0.98 * len(one)
    assert not np.array_equal(one, random_walks(graph, q=2, random_state=1))


@pytest.mark.parametrize("options", [{"p": 0}, {"q": -1}, {"p": np.nan}, {"walk_length": 0}])
def test_bad_parameters(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} "):
        random_walks(nx.path_graph(3), **options)


def test_too_many_walks_are_refused():
    with pytest.raises(MemoryError, match="nodes="):
        random_walks(nx.path_graph(3), n_walks=10**12)


def anonymous_distribution(graph, length):
    matrix = nx.to_numpy_array(graph)
    matrix += np.diag(matrix.sum(axis=1) == 0)
    matrix /= matrix.sum(axis=1, keepdims=True)
    chances = Counter()
    for walk in itertools.product(range(len(graph)), repeat=length):
        order = list(dict.fromkeys(walk))
        name = "-".join(str(order.index(node)) for node in walk)
        chances[name] += matrix[walk[:-1], walk[1:]].prod() / len(graph)
    return chances


@pytest.mark.parametrize(("length", "width"), [(2, 2), (4, 15), (5, 52)])
def test_anonymous_walks_equal_the_definition(length, width):
    graphs = [random_graph(0, kind, n=5, weights=True) for kind in NETWORKX_CLASSES]
    graphs += [graph for graph in awkward_graphs().values() if 0 < len(graph) < 6]
    model = AnonymousWalkEmbedding(length)
    rows = model.fit_transform(graphs)
    assert rows.shape[1] == width
    for graph, row in zip(graphs, rows):
        chances = anonymous_distribution(graph, length)
        np.testing.assert_allclose(row, [chances[name] for name in model.get_feature_names_out()])


def test_sampled_anonymous_walks_keep_their_bound():
    graphs = [as_graph(random_graph(seed, n=60, m=300, weights=True)) for seed in range(6)]
    exact = AnonymousWalkEmbedding(epsilon=0.001).fit_transform(graphs)
    model = AnonymousWalkEmbedding(random_state=0)
    sampled = model.fit_transform(graphs)
    errors = np.abs(sampled - exact).sum(axis=1)
    assert 0 < errors.min() < errors.max() < 0.1
    np.testing.assert_allclose(model.transform(graphs[::-1])[::-1], sampled)
    # The example of Ivanov and Burnaev: 877 patterns, ε = 0.1 and δ = 0.01.
    assert AnonymousWalkEmbedding(7).fit(graphs).n_samples_ == pytest.approx(122_500, abs=2)
