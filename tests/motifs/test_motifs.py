import itertools
from collections import Counter

import igraph
import networkx as nx
import numpy as np
import pytest

from devtools.data import directed_network, network
from devtools.peers import igraph_motif_counts
from skgraph import (
    Graph,
    MotifProfile,
    as_graph,
    configuration_model,
    count_motifs,
    motif_instances,
    motif_significance,
    switch_edges,
)
from skgraph._algorithms.motifs.catalog import motifs
from skgraph._algorithms.motifs.switching import Switcher
from skgraph.graph.storage.holder import store_of
from skgraph.motifs.inputs import skeleton_of
from tests.kit.chance import assert_frequencies
from tests.kit.graphs import awkward_graphs, random_graph

CASES = [(3, True), (4, True), (3, False), (4, False), (5, False)]


def links(graph):
    matrix = as_graph(graph).adjacency.toarray() != 0
    return matrix & ~np.eye(len(matrix), dtype=bool)


def degrees(matrix):
    return np.array([matrix.sum(axis=0), matrix.sum(axis=1), (matrix & matrix.T).sum(axis=0)])


def test_the_catalog():
    assert [len(motifs(*case)) for case in CASES] == [13, 199, 2, 6, 21]
    for motif in motifs(3, True):
        assert nx.triad_type(nx.DiGraph(motif.edges)) == motif.name
    # The number that mfinder gives the bi-fan, 204, falls between those of its neighbours.
    names = [motif.name for motif in motifs(4, True)]
    before, after = (int(names[names.index("bi-fan") + step][2:]) for step in (-1, 1))
    assert before < 204 < after


@pytest.mark.parametrize(("size", "directed"), CASES)
def test_counts_equal_igraph(size, directed):
    kind = nx.MultiDiGraph if directed else nx.MultiGraph
    seen = 0
    for seed, m in enumerate([30, 80, 160, 300, 600]):
        graph = as_graph(random_graph(seed, kind, n=22, m=m))
        counts = list(count_motifs(graph, size).values())
        assert counts == igraph_motif_counts(graph, size)
        seen += np.array(counts)
    assert seen.all()


@pytest.mark.parametrize(
    ("name", "size"), [("E. coli", 3), ("E. coli", 4), ("email-Eu-core", 3), ("Cora", 4)]
)
def test_counts_on_real_networks_equal_igraph(name, size):
    graph = directed_network(name)
    assert list(count_motifs(graph, size, n_jobs=2).values()) == igraph_motif_counts(graph, size)


def test_the_motifs_of_e_coli():
    graph = directed_network("E. coli")
    result = motif_significance(graph, n_null=1000, random_state=0)
    loop = result.names.index("030T")
    assert result.counts[loop] == 40
    assert 6 < result.null_mean[loop] < 8.5 and 2.5 < result.null_std[loop] < 3.5
    assert 9 < result.z_scores[loop] < 12
    assert (result.p_values[loop], result.p_values_low[loop]) == (1 / 1001, 1)
    assert np.linalg.norm(result.profile) == pytest.approx(1)
    assert "030T feed-forward loop" in repr(result)
    assert len(motif_instances(graph, "bi-fan")) == 203


def test_mutual_pairs_decide_the_sign():
    graph = directed_network("email-Eu-core")
    for model, sign in ("switching", 1), ("configuration", -1):
        result = motif_significance(graph, n_null=20, null_model=model, random_state=0)
        assert sign * result.z_scores[result.names.index("030T")] > 20


@pytest.mark.parametrize(("size", "directed"), CASES)
def test_instances_are_the_induced_copies(size, directed):
    graph = as_graph(random_graph(2, nx.DiGraph if directed else nx.Graph, n=13, m=60))
    matrix, counts = links(graph), count_motifs(graph, size)
    for motif in motifs(size, directed):
        found = motif_instances(graph, motif.familiar_name)
        assert len(set(map(frozenset, found.tolist()))) == len(found) == counts[motif.name]
        pattern = links(Graph.from_edges(motif.edges, directed=directed, nodes=range(size)))
        assert np.all(matrix[found[:, :, None], found[:, None, :]] == pattern)
    assert len(motif_instances(graph, max(counts, key=counts.get), limit=2)) == 2


@pytest.mark.parametrize(
    ("edges", "directed"),
    [
        ("01 12 20", True),
        ("01 12 23 30", True),
        ("01 12 20 03 13 23", True),
        ("01 10 23 32 02 31", True),
        ("01 10 12 23 34 42 04", True),
        ("01 12 23 34 40 02 13", True),
        ("01 12 23 34", False),
        ("01 02 03 12 34", False),
    ],
)
def test_switching_visits_all_graphs_equally_often(edges, directed):
    ends = [tuple(map(int, edge)) for edge in edges.split()]
    size = np.max(ends) + 1
    graph = Graph.from_edges(ends, directed=directed, nodes=range(size))
    cells = [(u, v) for u, v in itertools.permutations(range(size), 2) if directed or u < v]
    chosen = np.array(list(itertools.combinations(cells, len(ends))))
    matrices = np.zeros((len(chosen), size, size), bool)
    matrices[np.arange(len(chosen))[:, None], chosen[..., 0], chosen[..., 1]] = True
    matrices |= matrices.transpose(0, 2, 1) & (not directed)
    wanted = degrees(links(graph))
    matrices = matrices[np.all(matrices.sum(axis=1) == wanted[0], axis=1)]
    every = [m.tobytes() for m in matrices if np.array_equal(degrees(m), wanted)]
    switcher, visits = Switcher(skeleton_of(store_of(graph)), None, 10), Counter()
    for null in switcher.sample(0, 0, 4000):
        matrix = np.zeros((size, size), bool)
        matrix[null.arcs()] = True
        visits[matrix.tobytes()] += 1
    assert set(visits) == set(every) and len(every) > 1
    assert_frequencies(np.array(list(visits.values())), 1 / len(every))


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
def test_null_models_keep_what_they_promise(kind):
    graph = as_graph(random_graph(0, kind, n=40, m=400, labels=3))
    before, switched = links(graph), switch_edges(graph, random_state=0)
    assert np.array_equal(switched.adjacency.toarray(), links(switched))
    assert np.array_equal(degrees(links(switched)), degrees(before))
    assert np.sum(links(switched) & before) < 0.6 * before.sum()
    assert np.array_equal(switched.node_labels, graph.node_labels)
    multigraph = configuration_model(graph, simple=False, random_state=0)
    matrix = multigraph.adjacency.toarray()
    matrix += np.diag(matrix.diagonal()) * (not graph.directed)
    assert np.array_equal([matrix.sum(axis=0), matrix.sum(axis=1)], degrees(before)[:2])
    assert np.array_equal(
        configuration_model(graph, random_state=0).adjacency.toarray(), links(multigraph)
    )


@pytest.mark.parametrize("directed", [False, True])
def test_null_models_keep_the_sides(directed):
    edges = np.random.default_rng(0).integers(15, size=(60, 2))
    graph = Graph.from_edges(edges, bipartite=True, directed=directed)
    for null in switch_edges(graph), configuration_model(graph):
        assert null != graph
        assert not links(null)[graph.sides[:, None] == graph.sides].any()


@pytest.mark.parametrize("model", ["switching", "configuration"])
@pytest.mark.parametrize("directed", [False, True])
def test_the_null_is_that_of_the_public_function(model, directed):
    graph = as_graph(nx.gnm_random_graph(25, 90, seed=0, directed=directed))
    result = motif_significance(graph, n_null=400, null_model=model, random_state=0)
    draw = switch_edges if model == "switching" else configuration_model
    counts = [list(count_motifs(draw(graph, random_state=seed)).values()) for seed in range(100)]
    assert np.all(
        np.abs(np.mean(counts, axis=0) - result.null_mean) <= 0.6 * result.null_std + 0.02
    )
    np.testing.assert_allclose(
        result.z_scores * np.maximum(result.null_std, 0.05),
        result.counts - result.null_mean,
        atol=1e-9,
    )


@pytest.mark.parametrize("name", awkward_graphs())
def test_awkward_graphs_give_finite_results(name):
    graph = awkward_graphs()[name]
    for size, model in itertools.product((3, 4), ("switching", "configuration")):
        result = motif_significance(graph, size, n_null=5, null_model=model)
        assert np.isfinite([result.z_scores, result.profile, result.p_values]).all()
    if name in ("star", "complete", "no edges"):
        assert not motif_significance(graph).z_scores.any()
        assert np.array_equal(links(switch_edges(graph)), links(graph))


def test_results_depend_on_the_seed_alone():
    graph = network("USAir")
    one, two = (motif_significance(graph, 4, n_jobs=n_jobs, random_state=0) for n_jobs in (1, 2))
    assert np.array_equal(one.z_scores, two.z_scores)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_counters_and_scans_make_the_same_moves(kind, monkeypatch):
    graph, results = random_graph(0, kind, n=60, m=700), set()
    for is_hub in np.zeros(60, bool), np.arange(60) % 2 > 0, np.ones(60, bool):
        numbers = (np.cumsum(is_hub) * is_hub).astype(np.uint32)
        monkeypatch.setattr(
            "skgraph._algorithms.motifs.switching.number_hubs", lambda _, n=numbers: n
        )
        results.add(switch_edges(graph, random_state=0))
    assert len(results) == 1


def test_a_large_graph_among_small_ones_keeps_its_row():
    graphs = [random_graph(seed, nx.Graph, n=n, m=3 * n) for seed, n in enumerate([9, 300, 12, 10])]
    model = MotifProfile(4, n_null=5, n_jobs=2, random_state=0).fit(graphs)
    alone = np.vstack([model.transform([graph]) for graph in graphs])
    np.testing.assert_array_equal(model.transform(graphs), alone)


def test_profiles_separate_kinds_of_graphs():
    lattices = [nx.watts_strogatz_graph(n, 4, 0.1, seed=0) for n in (40, 90)]
    grids = [nx.grid_2d_graph(n, 8) for n in (5, 11)]
    model = MotifProfile(4, n_null=30, random_state=0)
    rows = model.fit_transform(lattices + grids)
    assert min(rows[0] @ rows[1], rows[2] @ rows[3]) > 0.9 > 0.5 > rows[0] @ rows[2]
    assert model.get_feature_names_out()[rows[2].argmax()] == "cycle4"
    assert np.array_equal(model.transform([grids[0].to_directed()])[0], rows[2])


def test_errors():
    cycle = nx.cycle_graph(5, nx.DiGraph)
    with pytest.raises(ValueError, match="for directed graphs"):
        motif_significance(cycle, 5)
    with pytest.raises(ValueError, match="not a motif of a directed graph"):
        motif_instances(cycle, "triangle")
    with pytest.raises(ValueError, match="hours"):
        motif_significance(cycle, n_null=10**10)
    with pytest.raises(OverflowError, match="64-bit"):
        count_motifs(igraph.Graph.Star(60_000), 5)
