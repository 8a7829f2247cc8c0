from itertools import combinations
from math import comb

import networkx as nx
import numpy as np
import pytest

from devtools.data import network
from devtools.peers import evoke_orbits
from skgraph import Graph, GraphletDegreeVector, NodeFeatureTransformer
from skgraph._algorithms.graphlets.catalog import GRAPHLETS
from tests.kit.graphs import awkward_graphs, random_graph


def brute_force(graph):
    graph, counts = nx.Graph(graph), {node: [0] * 73 for node in graph}
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    shapes = [(nx.Graph(graphlet.edges), graphlet.orbits) for graphlet in GRAPHLETS]
    for size in range(2, 6):
        for nodes in combinations(graph, size):
            part = nx.Graph(graph.subgraph(nodes))
            degrees = sorted(dict(part.degree).values())
            for shape, orbits in shapes:
                if degrees == sorted(dict(shape.degree).values()):
                    for node, image in (nx.vf2pp_isomorphism(part, shape) or {}).items():
                        counts[node][orbits[image]] += 1
    return np.array(list(counts.values()))


SMALL = [
    *(graph for graph in awkward_graphs().values() if 0 < len(graph) < 11),
    *(
        nx.gnp_random_graph(10, p, seed=seed)
        for seed, p in enumerate([0.3, 0.4, 0.5, 0.6, 0.7, 0.85])
    ),
    random_graph(0, nx.MultiDiGraph, n=9, m=30),
]


@pytest.mark.parametrize("graph", SMALL)
def test_equals_brute_force(graph):
    expected = brute_force(graph)
    for size, width in ((3, 4), (4, 15), (5, 73)):
        counts = GraphletDegreeVector(max_size=size).fit_transform(graph)
        assert counts.dtype == np.int64
        np.testing.assert_array_equal(counts, expected[:, :width])


@pytest.mark.parametrize("name", ["CA-GrQc", "email-Eu-core", "USA airports", "dense"])
def test_equals_evoke(name):
    dense = Graph(np.triu(np.random.default_rng(0).random((90, 90)) < 0.85))  # rows of two words
    graph = dense if name == "dense" else network(name)
    np.testing.assert_array_equal(
        GraphletDegreeVector(n_jobs=2).fit_transform(graph), evoke_orbits(graph, 5)
    )


def star(n_leaves):
    return Graph.from_edges(np.column_stack([np.zeros(n_leaves, int), np.arange(1, n_leaves + 1)]))


@pytest.mark.parametrize("n", [30_000, 121_977])  # the second is the largest that fits
def test_large_stars_are_exact(n):
    centre, leaf = GraphletDegreeVector(star(n)).fit_transform([0, 1]).tolist()
    assert {o: c for o, c in enumerate(centre) if c} == {
        0: n,
        2: comb(n, 2),
        7: comb(n, 3),
        23: comb(n, 4),
    }
    assert {o: c for o, c in enumerate(leaf) if c} == {
        0: 1,
        1: n - 1,
        6: comb(n - 1, 2),
        22: comb(n - 1, 3),
    }


def test_a_count_that_does_not_fit_is_an_error():
    graph, count = star(121_978), comb(121_978, 4)
    with pytest.raises(OverflowError, match=f"Node 0 is in orbit 23 {count:,} times.*log_scale"):
        GraphletDegreeVector().fit(graph)
    logs = GraphletDegreeVector(graph, log_scale=True).fit_transform([0])
    floats = NodeFeatureTransformer(graph, features=["graphlets"], graphlet_size=5).fit_transform(
        [0]
    )
    assert (logs[0, 23], floats[0, 23]) == (np.log1p(float(count)), float(count))


def test_a_job_of_hours_is_refused():
    two_hubs = Graph.from_edges([(hub, leaf) for hub in (-1, -2) for leaf in range(100_000)])
    with pytest.raises(ValueError, match=r"five nodes.*smaller graphlets.*max_hours=None"):
        GraphletDegreeVector(max_hours=0.01).fit(two_hubs)
