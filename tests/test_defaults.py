"""Default settings give a useful result, or an error that says why they cannot."""

import networkx as nx
import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import normalized_mutual_info_score
from sklearn.model_selection import StratifiedKFold, cross_val_score

import skgraph as sg
from devtools.data import airports, network
from tests.kit.graphs import random_graph


def accuracy(rows, y):
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    return cross_val_score(LogisticRegression(), rows, y, cv=folds).mean()


@pytest.mark.parametrize("kind", [sg.Node2Vec, sg.DeepWalk, sg.VirtualNodeEmbedding])
def test_walks_go_on_where_arcs_lead_one_way(kind):
    rng, buyers = np.random.default_rng(0), np.arange(200).repeat(3)
    items = 200 + 150 * (buyers % 2) + rng.integers(150, size=len(buyers))
    arcs = np.column_stack([buyers, items])
    graph = sg.Graph.from_edges(arcs, directed=True)
    vectors = kind(graph, n_components=16, random_state=0).fit().embedding_
    is_item = graph.node_ids >= 200
    assert accuracy(vectors[is_item], graph.node_ids[is_item] >= 350) > 0.95
    along_arcs = kind(graph, n_components=16, directed=True, random_state=0).fit().embedding_
    assert accuracy(along_arcs[is_item], graph.node_ids[is_item] >= 350) < 0.9


@pytest.mark.parametrize("kind", [sg.LaplacianEmbedding, sg.HOPE])
def test_spectral_rows_suit_a_linear_model(kind):
    sizes = [2000, 1500, 1500]
    graph = nx.random_partition_graph(sizes, 0.0065, 0.0005, seed=0)
    rows, raw = (kind(rescale=rescale).fit_transform(graph) for rescale in (True, False))
    assert accuracy(rows, np.repeat(range(3), sizes)) > 0.98
    np.testing.assert_allclose(rows, raw / np.sqrt(np.square(raw[raw.any(axis=1)]).mean()))


@pytest.mark.parametrize(("name", "k_means"), [("brazil", 0.36), ("europe", 0.26), ("usa", 0.24)])
def test_roles_tell_airports_apart(name, k_means):
    graph, activity = airports(name)
    assert normalized_mutual_info_score(activity, sg.RolX().fit_predict(graph)) >= k_means


@pytest.mark.parametrize("name", ["Les Misérables", "Yeast", "email-Eu-core"])
def test_every_role_is_somebodys(name):
    graph = nx.les_miserables_graph() if name == "Les Misérables" else network(name)
    for model in sg.RolX(), sg.RolX(n_roles=9):
        sizes = np.bincount(model.fit_predict(graph) + 1, minlength=model.n_roles_ + 1)[1:]
        assert 0 < sizes.min() <= sizes.max() < 0.6 * sizes.sum()


def test_roles_differ_in_their_neighbors():
    affinity = sg.RolX().fit(nx.les_miserables_graph()).role_affinity()
    assert np.ptp(affinity, axis=0).max() > 0.3


def test_motif_profiles_tell_undirected_graphs_apart():
    graphs = [nx.watts_strogatz_graph(60, 4, 0.1, seed=0), nx.windmill_graph(20, 4)]
    first, second = sg.MotifProfile(random_state=0).fit_transform(graphs)
    assert np.abs(first - second).max() > 0.2
    assert sg.MotifProfile().fit([nx.gn_graph(9, seed=0)]).size_ == 3


@pytest.mark.parametrize("kernel", [sg.WLKernel(), sg.ShortestPathKernel(), sg.GraphletKernel()])
def test_graphs_that_differ_only_in_what_is_not_read_are_refused(kernel):
    matrices = [np.corrcoef(rows) ** 2 for rows in np.random.default_rng(0).random((5, 6, 20))]
    with pytest.raises(ValueError, match=r"differ in edge weights.*RandomWalkKernel"):
        kernel.fit(matrices)
    with pytest.raises(ValueError, match=r"differ in node attributes.*BagOfNodes"):
        kernel.fit([sg.Graph(1 - np.eye(6), node_attributes=matrix) for matrix in matrices])
    assert sg.RandomWalkKernel().fit_transform(matrices).min() < 0.9999


def cycles(n_cycles):
    return [(5 * i + j, 5 * i + (j + 1) % 5) for i in range(n_cycles) for j in range(5)]


def test_many_equal_components_are_all_served_or_refused():
    graph = sg.Graph.from_edges(cycles(500))
    model = sg.LaplacianEmbedding().fit(graph)
    assert len(np.unique(model.embedding_.round(9), axis=0)) == 500
    np.testing.assert_allclose(sg.laplacian(graph) @ model.embedding_, 0, atol=1e-9)
    np.testing.assert_allclose(model.embedding_.T @ model.embedding_ / 2500, np.eye(8), atol=1e-9)
    with pytest.raises(ValueError, match="500 large components"):
        sg.SpectralCommunities().fit(graph)


@pytest.mark.parametrize("kind", [sg.LaplacianEmbedding, sg.HOPE, sg.SpectralCommunities])
def test_a_result_for_only_a_few_nodes_is_refused(kind):
    graph = nx.disjoint_union(nx.gnm_random_graph(100, 1500, seed=0), nx.Graph(cycles(500)))
    with pytest.raises(ValueError, match="only 100 of their 2,600 nodes"):
        kind().fit(graph)


@pytest.mark.parametrize("factor", [1e-200, 1e160])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize("n_nodes", [30, 600])
def test_extreme_weights_give_the_values_of_any_other_scale(factor, kind, n_nodes):
    graph = random_graph(0, kind, n=n_nodes, m=8 * n_nodes, weights=True)
    matrix, pairs = nx.to_scipy_sparse_array(graph), list(nx.non_edges(graph))[:40]
    for compute in (
        sg.NodeFeatureTransformer(features=["eigenvector", "katz", "pagerank"]).fit_transform,
        lambda graph: sg.LinkPairFeaturizer(graph).fit_transform(pairs),
        sg.HOPE(n_components=4, similarity="lhn").fit_transform,
        sg.LaplacianEmbedding().fit_transform,
    ):
        np.testing.assert_allclose(compute(matrix * factor), compute(matrix), 1e-5, 1e-5)


def test_a_sum_may_have_a_part_to_which_all_graphs_look_alike():
    graphs = [sg.Graph(1 - np.eye(2), node_attributes=[i, i]) for i in range(4)]
    total = sg.KernelSum([("shape", sg.WLKernel()), ("values", sg.BagOfNodes("attributes"))])
    np.testing.assert_allclose(total.fit_transform(graphs), 1 + np.outer(range(4), range(4)))


def test_hope_does_not_leave_a_large_component_at_zero():
    parts = [nx.gnp_random_graph(200, p, seed=0) for p in (0.9, 0.5, 0.03)]
    with pytest.raises(ValueError, match="would get a result"):
        sg.HOPE().fit(nx.disjoint_union_all(parts))
