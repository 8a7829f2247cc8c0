import pickle
from functools import partial

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from scipy.linalg import eigvalsh
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import adjusted_rand_score

from skgraph import (
    HOPE,
    Graph,
    LaplacianEmbedding,
    LinkPairFeaturizer,
    NodePairFeaturizer,
    Nodes,
    PooledEmbedding,
    SpectralCommunities,
    laplacian,
)
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.linalg import eigenpairs
from skgraph._algorithms.linalg.chebyshev import top_vectors
from skgraph.embedding.similarities import SIMILARITIES
from tests.kit.graphs import INPUT_TYPES, NETWORKX_CLASSES, awkward_graphs, random_graph, shuffled

KINDS = "unnormalized", "symmetric", "random_walk"


def with_twin_whiskers():
    graph = nx.gnm_random_graph(330, 4000, seed=0)
    for whisker in range(5):
        nx.add_path(graph, [0, *((whisker, step) for step in range(4))])
    return graph


# All are past the size for dense solvers, and all but the first have repeated eigenvalues.
LARGE = {
    "weighted": random_graph(0, nx.MultiGraph, n=350, m=2500, weights=True),
    "grid": nx.grid_2d_graph(19, 19),
    "hypercube": nx.hypercube_graph(9),
    "torus": nx.grid_2d_graph(18, 18, periodic=True),
    "star": nx.star_graph(330),
    "complete": nx.complete_graph(310),
    "twin whiskers": with_twin_whiskers(),
}


def test_laplacians_equal_networkx():
    for graph in (random_graph(seed, nx.MultiGraph, n=15, m=15, weights=True) for seed in range(5)):
        plain = nx.laplacian_matrix(graph).toarray()
        np.testing.assert_allclose(laplacian(graph).toarray(), plain)
        symmetric = nx.normalized_laplacian_matrix(graph).toarray()
        np.testing.assert_allclose(laplacian(graph, "symmetric").toarray(), symmetric, atol=1e-12)
        strengths = nx.to_numpy_array(graph).sum(axis=1, keepdims=True)
        np.testing.assert_allclose(strengths * laplacian(graph, "random_walk").toarray(), plain)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["small", "two components", *LARGE])
@pytest.mark.parametrize("factorise", [False, True])
def test_the_columns_are_the_lowest_eigenvectors(kind, name, factorise, monkeypatch):
    monkeypatch.setattr(eigenpairs, "separator_width", lambda _: (1 if factorise else 1e5, 1))
    small = nx.karate_club_graph()
    graph = {"small": small, "two components": nx.disjoint_union(small, nx.path_graph(9)), **LARGE}[
        name
    ]
    model = LaplacianEmbedding(n_components=7, laplacian=kind, rescale=False)
    vectors = model.fit_transform(graph)
    similar = laplacian(graph, "symmetric" if kind == "random_walk" else kind).toarray()
    np.testing.assert_allclose(model.eigenvalues_, eigvalsh(similar)[1:8], atol=1e-8)
    np.testing.assert_allclose(
        laplacian(graph, kind) @ vectors, vectors * model.eigenvalues_, atol=1e-6
    )
    strengths = nx.to_numpy_array(graph).sum(axis=1) ** (kind == "random_walk")
    np.testing.assert_allclose(vectors.T * strengths @ vectors, np.eye(7), atol=1e-7)
    assert np.all(vectors.max(axis=0) >= -vectors.min(axis=0) - 1e-6)
    assert np.array_equal(clone(model).fit_transform(graph), vectors)


@pytest.mark.parametrize("model", [LaplacianEmbedding(), HOPE(n_components=8, rescale=False)])
def test_node_order_and_small_components_change_nothing(model):
    graph = LARGE["weighted"]
    litter = map(nx.MultiGraph, [nx.empty_graph(20), *[nx.path_graph(5)] * 20])
    littered = nx.disjoint_union_all([graph, *litter])
    rows = model.fit_transform(Nodes(shuffled(littered), list(littered)))
    np.testing.assert_allclose(rows[:350], model.fit_transform(graph), atol=1e-6)
    assert not rows[350:].any()


def test_communities_are_recovered_beside_litter():
    planted = nx.random_partition_graph([200, 150, 100], 0.12, 0.005, seed=0)
    nx.add_path(planted, [0, *range(450, 456)])
    others = nx.gnm_random_graph(80, 900, seed=1), nx.empty_graph(9), nx.path_graph(4)
    graph = nx.disjoint_union_all([planted, *others])
    labels = SpectralCommunities(n_clusters=4, random_state=0).fit_predict(graph)
    blocks = [planted.nodes[node].get("block") for node in planted][:450]
    assert adjusted_rand_score(blocks, labels[:450]) > 0.98
    assert set(labels[456:-13]) == {3}
    assert set(labels[-13:]) == {-1}


@pytest.mark.parametrize("name", LARGE)
@pytest.mark.parametrize("floor", [0, 0.45])  # the second is wrong for most
def test_the_block_filter_finds_every_copy(name, floor):
    matrix = (sparse.eye_array(len(LARGE[name])) - laplacian(LARGE[name], "symmetric") / 2).tocsr()
    values, axes = np.linalg.eigh(matrix.toarray())
    for k in 1, 12, 30:
        vectors = top_vectors(matrix, floor, axes.T[-1:].copy(), k, 1e5, Runner())
        np.testing.assert_allclose(vectors.T @ vectors, np.eye(k), atol=1e-9)
        np.testing.assert_allclose(matrix @ vectors, vectors * values[::-1][1 : k + 1], atol=1e-7)


def test_weights_of_all_magnitudes_end_in_a_factorisation():
    edges = np.array(nx.gnm_random_graph(1200, 6000, seed=0).edges)
    graph = Graph.from_edges(edges, weight=np.random.default_rng(0).lognormal(0, 4, len(edges)))
    model = LaplacianEmbedding(laplacian="unnormalized").fit(graph)
    expected = np.linalg.eigvalsh(laplacian(graph).toarray())[1:9]
    np.testing.assert_allclose(model.eigenvalues_, expected, rtol=1e-5)


def test_communities_survive_pickles_threads_and_every_input_type():
    graph, model = nx.gnm_random_graph(400, 1500, seed=0), SpectralCommunities(random_state=0)
    expected = clone(model).fit_predict(graph)
    for convert in INPUT_TYPES.values():
        stored = pickle.dumps(clone(model).set_params(n_jobs=2).fit(convert(graph)), protocol=2)
        assert b"cskgraph." not in stored
        np.testing.assert_array_equal(pickle.loads(stored).predict(range(400)), expected)


def test_communities_take_ids_and_refuse_the_impossible():
    model = SpectralCommunities(n_clusters=2, graph=nx.barbell_graph(5, 0), random_state=0)
    assert model.fit_predict([9, 0, 1]).tolist() == [1, 0, 0]
    assert clone(model).set_params(handle_unknown="zero").fit().predict([8, "zed"]).tolist() == [
        1,
        -1,
    ]
    with pytest.raises(ValueError, match="another graph"):
        model.predict(nx.path_graph(10))
    with pytest.raises(ValueError, match="only 0 nodes"):
        model.fit(nx.empty_graph(5))
    for graph in awkward_graphs().values():
        if graph.number_of_edges() > 1:
            assert set(model.fit_predict(graph)) - {-1} == {0, 1}


@pytest.mark.parametrize("kind", NETWORKX_CLASSES)
@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_hope_at_full_rank_gives_the_link_features(kind, similarity):
    graph = random_graph(3, kind, n=12, m=25, weights=True)
    model = HOPE(n_components=24, similarity=similarity).fit(graph)
    product, pairs = (
        model.source_embedding_ @ model.target_embedding_.T,
        np.argwhere(1 - np.eye(12)),
    )
    if similarity == "adjacency":
        expected = nx.to_numpy_array(graph)[tuple(pairs.T)]
    else:
        expected = LinkPairFeaturizer(graph, features=[similarity], hide_edges=False).fit_transform(
            pairs
        )[:, 0]
    product = product + product.T if similarity == "pagerank" else product
    np.testing.assert_allclose(product[tuple(pairs.T)], expected, atol=1e-6)


@pytest.mark.parametrize("similarity", ["katz", "common_neighbors", "pagerank"])
@pytest.mark.parametrize("name", ["directed", "wide", "chain", *LARGE])
def test_hope_is_the_truncated_svd(name, similarity):
    graph = {
        **LARGE,
        "directed": random_graph(0, nx.DiGraph, n=320, m=1500, weights=True),
        "wide": random_graph(0, nx.Graph, n=400, m=2500, weights=True),  # too wide to factorise
        "chain": nx.path_graph(900),
    }[name]
    matrix = nx.to_numpy_array(graph)
    if similarity == "katz":
        step = 0.5 * matrix / np.abs(np.linalg.eigvals(matrix)).max()
        full = np.linalg.solve(np.eye(len(matrix)) - step, step)
    elif similarity == "pagerank":
        strengths = matrix.sum(axis=1, keepdims=True)
        full = np.linalg.inv(np.eye(len(matrix)) - 0.85 * matrix / np.maximum(strengths, 1e-9))
        full *= (strengths > 0) / full.sum(axis=1, keepdims=True)
    else:
        links = (matrix > 0) * (1 - np.eye(len(matrix)))
        full = links @ links
    model = HOPE(n_components=12, similarity=similarity).fit(graph)
    rank, values = 6 if graph.is_directed() else 12, np.linalg.svd(full, compute_uv=False)
    np.testing.assert_allclose(model.singular_values_, values[:rank], atol=1e-6)
    error = np.linalg.norm(full - model.source_embedding_ @ model.target_embedding_.T)
    assert error == pytest.approx(np.linalg.norm(values[rank:]), abs=1e-5)
    given = HOPE(n_components=12, similarity=lambda graph: full).fit(graph)
    np.testing.assert_allclose(given.singular_values_, values[:rank], atol=1e-6)


@pytest.mark.parametrize("name", ["grid", "torus", "twin whiskers"])
def test_no_copy_of_an_eigenvalue_is_missed_wherever_the_cut_falls(name):
    matrix = nx.to_numpy_array(LARGE[name])
    values = np.linalg.svd(matrix, compute_uv=False)
    for rank in range(2, 30, 3):
        model = HOPE(n_components=rank, similarity="adjacency").fit(matrix)
        np.testing.assert_allclose(model.singular_values_, values[:rank], atol=1e-6)


def test_hope_errors():
    with pytest.raises(ValueError, match="odd"):
        HOPE(n_components=3).fit(nx.path_graph(4, nx.DiGraph))
    with pytest.raises(ValueError, match=r"below 1/λ = 0\.5"):
        HOPE(katz_beta=0.5).fit(nx.cycle_graph(4))


def test_a_frozen_embedding_serves_pairs_and_sets():
    model = HOPE(nx.karate_club_graph(), n_components=2).fit()
    for wrapper in PooledEmbedding, partial(NodePairFeaturizer, operator="average"):
        rows = wrapper(FrozenEstimator(model)).fit_transform([[0, 33]])
        np.testing.assert_allclose(rows[0], model.embedding_[[0, 33]].mean(axis=0))
