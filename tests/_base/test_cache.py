"""A search does each piece of work once, and reuse changes no result."""

import gc
import pickle
import sys

import networkx as nx
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.pipeline import make_pipeline

import skgraph as sg
from skgraph._base import limits
from skgraph._base.cache import LRUCache
from skgraph.datasets import SmilesToGraphs, make_graph_classification
from skgraph.model_selection import sample_pairs
from tests.kit.contract import assert_same, dense

KARATE = sg.as_graph(nx.karate_club_graph())
GRAPHS = make_graph_classification(12, random_state=0)[0]
NODES, SETS = np.arange(34), np.arange(30).reshape(-1, 3)
PAIRS, IS_EDGE = sample_pairs(KARATE, random_state=0)
NON_EDGES = PAIRS[IS_EDGE == 0]
SMILES = ["C" * n + end for n in range(1, 7) for end in "NO"]
BRIEF = {"n_components": 4, "n_walks": 1, "walk_length": 5, "random_state": 0}


@pytest.fixture(autouse=True)
def with_cache(no_cache):
    sg.set_cache_size(1e9)


def spy(monkeypatch, name):
    module, function = f"skgraph.{name}".rsplit(".", 1)
    calls, original = [], getattr(sys.modules[module], function)
    monkeypatch.setattr(
        sys.modules[module], function, lambda *a, **k: calls.append(a) or original(*a, **k)
    )
    return calls


def search(estimator, X, n_candidates):
    grid = {"ridgeclassifier__alpha": np.arange(n_candidates) + 1.0}
    pipeline = make_pipeline(estimator, RidgeClassifier())
    return GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, np.arange(len(X)) % 2)


@pytest.mark.parametrize(
    ("estimator", "X", "work"),
    [
        (sg.WLKernel(), GRAPHS, "kernels.colors.wl_colors"),
        (sg.ShortestPathKernel(), GRAPHS, "_base.kernel.GramProduct"),
        (sg.RandomWalkKernel(n_steps=None, decay=1e-3), GRAPHS, "kernels.random_walk.WalkPairs"),
        (sg.KernelSum([("wl", sg.WLKernel())]), GRAPHS, "kernels.colors.wl_colors"),
        (sg.BagOfNodes(sg.GraphletDegreeVector()), GRAPHS, "nodes.graphlet_degrees.orbit_counts"),
        (sg.LinkPairFeaturizer(KARATE), PAIRS, "links.pair_features.PairScores"),
        (sg.LinkPairFeaturizer(KARATE), NON_EDGES, "links.pair_features.PairScores"),
    ],
)
def test_more_candidates_cost_no_more(estimator, X, work, monkeypatch):
    calls, counts = spy(monkeypatch, work), []
    for n_candidates in 1, 3:
        search(pickle.loads(pickle.dumps(estimator)), X, n_candidates)
        counts.append(len(calls))
    assert 0 < 2 * counts[0] == counts[1]


@pytest.mark.parametrize(
    ("estimator", "X", "work", "n_calls"),
    [
        (sg.NodeFeatureTransformer(KARATE), NODES, "nodes.measures.PathCentralities", 1),
        (sg.RolX(KARATE), NODES, "nodes.refex.Egonets", 1),
        (sg.Node2Vec(KARATE, **BRIEF), NODES, "embedding.node2vec.SkipGram", 1),
        (sg.NodePairFeaturizer(sg.HOPE(KARATE)), PAIRS[IS_EDGE == 0], "embedding.hope.factors", 1),
        (
            sg.VirtualNodeEmbedding(KARATE, **BRIEF),
            SETS,
            "_algorithms.embedding.virtual_nodes._train",
            10,
        ),
        (sg.MotifProfile(n_null=2, random_state=0), GRAPHS, "motifs.profiles.significance_of", 12),
        (make_pipeline(SmilesToGraphs(), sg.WLKernel()), SMILES, "datasets.smiles._parse", 12),
    ],
)
def test_folds_share_what_does_not_depend_on_them(estimator, X, work, n_calls, monkeypatch):
    calls = spy(monkeypatch, work)
    search(estimator, X, 2)
    assert len(calls) == n_calls


@pytest.mark.parametrize(
    ("estimator", "X", "grid"),
    [
        (sg.WLKernel(), GRAPHS, {"n_iter": [1, 2], "normalize": [True, False]}),
        (sg.GraphletKernel(), GRAPHS, {"k": [3, 4], "output": ["gram", "features"]}),
        (sg.MotifProfile(n_null=5), GRAPHS, {"size": [3, 4], "random_state": [0, 1]}),
        (sg.AnonymousWalkEmbedding(), GRAPHS, {"walk_length": [3, 4], "random_state": [0]}),
        (sg.Node2Vec(KARATE, **BRIEF), NODES, {"q": [1, 4], "random_state": [0, 1]}),
        (sg.VirtualNodeEmbedding(KARATE, **BRIEF), SETS, {"q": [1, 4], "random_state": [0, 1]}),
        (
            sg.LinkPairFeaturizer(),
            PAIRS,
            {"n_folds": [2, 3], "graph": [KARATE, sg.switch_edges(KARATE, random_state=0)]},
        ),
    ],
)
def test_each_setting_gets_its_own_result(estimator, X, grid):
    for setting in ParameterGrid(grid):
        alone = type(estimator)(**estimator.get_params() | setting).fit_transform(X)
        assert np.array_equal(
            dense(clone(estimator).set_params(**setting).fit_transform(X)), dense(alone)
        )


def test_cross_fitted_rows_are_not_shared_with_plain_ones():
    original = sg.LinkPairFeaturizer(KARATE)
    clone(original).fit_transform(np.vstack([KARATE.edges, NON_EDGES]))
    alone = sg.LinkPairFeaturizer(KARATE).fit_transform(NON_EDGES)
    assert np.array_equal(clone(original).fit_transform(NON_EDGES), alone)


def test_graphs_that_differ_only_in_weights_or_nodes_are_told_apart():
    path, original = nx.path_graph(4), sg.AnonymousWalkEmbedding(random_state=0)
    heavy, padded = path.copy(), path.copy()
    heavy.edges[0, 1]["weight"] = 5
    padded.add_node(4)
    for graph in path, heavy, padded, nx.path_graph(4, nx.DiGraph):
        assert_same(clone(original).fit_transform([graph]), original.fit_transform([graph]))


def test_a_graph_that_its_owner_changed_is_read_again():
    graph, original = nx.path_graph(3), sg.WLKernel(normalize=False, n_iter=1)
    assert clone(original).fit_transform([graph]) == 14
    graph.add_edge(0, 2)
    assert clone(original).fit_transform([graph]) == 18


def test_frozen_kernels_keep_their_own_training_graphs():
    parts = [sg.WLKernel().fit(GRAPHS[start : start + 4]) for start in (0, 4)]
    expected = [part.transform(GRAPHS) for part in parts]
    total = sg.KernelSum([(name, FrozenEstimator(part)) for name, part in zip("ab", parts)])
    assert_same(clone(total).fit(GRAPHS[:4]).transform(GRAPHS), sum(expected))
    assert_same([part.transform(GRAPHS) for part in parts], expected)


def test_a_subclass_clones_and_shares_nothing():
    class Unhashable(sg.WLKernel):
        __hash__ = None

    original = Unhashable(n_iter=1)
    assert clone(original).fit(GRAPHS).n_iter == 1
    assert sg.cache_info().n_bytes == 0


def test_unseeded_clones_differ():
    original = sg.Node2Vec(KARATE, **BRIEF | {"random_state": None})
    assert not np.array_equal(*(clone(original).fit_transform(NODES) for _ in range(2)))


def test_a_bad_row_keeps_its_position_among_known_ones():
    original = SmilesToGraphs()
    clone(original).transform(SMILES)
    with pytest.raises(ValueError, match=r"X\[12\] = 'C\('"):
        clone(original).transform([*SMILES, "C("])


def test_only_clones_keep_anything_and_only_while_the_original_lives():
    sg.PooledEmbedding(sg.HOPE(KARATE)).fit(SETS)
    assert sg.cache_info().n_bytes == 0
    original = sg.HOPE(KARATE)
    twin = clone(original).fit()
    assert sg.cache_info().n_bytes > twin.embedding_.nbytes
    del original
    gc.collect()
    twin.fit()
    assert sg.cache_info().n_bytes == 0


def test_clones_sent_to_a_worker_share_there_and_stored_models_do_not(monkeypatch):
    calls, original = spy(monkeypatch, "embedding.hope.factors"), sg.HOPE(KARATE)
    fitted = [pickle.loads(pickle.dumps(clone(original))).fit() for _ in range(2)]
    assert len(calls) == 1
    assert b"_family" not in pickle.dumps(fitted)


def test_the_least_recently_used_entry_is_evicted():
    cache = LRUCache(25e3)
    for name in b"a", b"b", b"a", b"c":
        cache.put((0, name), name, 10_000)
    cache.put((0, b"d"), b"d", 30_000)
    assert [cache.get((0, name)) for name in (b"a", b"b", b"c", b"d")] == [b"a", None, b"c", None]


def test_a_container_s_limit_counts(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "_CGROUP", tmp_path)
    (tmp_path / "memory.stat").write_text("anon 100000000\nfile 900000000\nshmem 0\n")
    (tmp_path / "memory.max").write_text("max\n")
    limits.require_memory(1e8, "It", "")
    (tmp_path / "memory.max").write_text("150000000\n")
    with pytest.raises(MemoryError, match="more memory than is available"):
        limits.require_memory(1e8, "It", "")


def test_the_cache_can_be_sized_cleared_and_turned_off(monkeypatch):
    calls, original = spy(monkeypatch, "embedding.hope.factors"), sg.HOPE(KARATE)
    for change in sg.clear_cache, lambda: sg.set_cache_size(2000):
        clone(original).fit()
        assert sg.cache_info().n_bytes > 2000
        change()
        assert sg.cache_info().n_bytes == 0
    sg.set_cache_size(0)
    sent = [pickle.dumps(clone(original)) for _ in range(2)]
    sg.set_cache_size(None)  # as in a new worker process
    calls.clear()
    for stored in sent:
        pickle.loads(stored).fit()
    assert len(calls) == 2 and sg.cache_info().max_bytes > 1e6


@pytest.mark.parametrize("estimator", [sg.WLKernel(), sg.AnonymousWalkEmbedding(random_state=0)])
def test_predictions_do_not_pile_up(estimator):
    fitted, sizes = search(estimator, GRAPHS, 2), []
    for seed in range(1, 8):
        fitted.predict(make_graph_classification(12, random_state=seed)[0])
        sizes.append(sg.cache_info().n_bytes)
    assert len(set(sizes[1:])) == 1
