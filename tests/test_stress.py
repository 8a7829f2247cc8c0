"""Odd graphs, damaged input, interruptions and tight memory give a result or a clear error."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

import skgraph as sg
from skgraph.datasets import read_tu
from tests import test_contracts as catalog
from tests.datasets.samples import FILES, write_folder
from tests.kit.contract import assert_same, dense
from tests.kit.graphs import NETWORKX_CLASSES, random_graph

OF_NODES = [*catalog.NODE_ESTIMATORS, *catalog.LEARNING_ESTIMATORS, *catalog.EMBEDDINGS]


def name_of(estimator):
    return type(estimator).__name__


def odd_graphs(count):
    """Sparse to full, with loops, parallel edges, and weights that are zero or far apart."""
    for seed in range(count):
        rng = np.random.default_rng(seed)
        n = int(rng.choice([1, 2, 5, 17, 65]))
        graph = random_graph(seed, NETWORKX_CLASSES[seed % 4], n=n, m=int(rng.integers(1, 6 * n)))
        if seed % 3:
            for *_, data in graph.edges(data=True):
                data["weight"] = rng.choice([0, 1e-3, 1, 1e3]) * 1e-4 ** (seed % 3)
        yield sg.as_graph(graph)


@pytest.mark.parametrize("estimator", OF_NODES, ids=name_of)
def test_node_estimators_on_odd_graphs(estimator):
    for graph in odd_graphs(24):
        rows = clone(estimator).fit_transform(graph)
        assert len(rows) == graph.n_nodes and np.isfinite(rows).all()


def test_the_other_estimators_on_odd_graphs():
    graphs = list(odd_graphs(24))
    for estimator in [*catalog.GRAPH_ESTIMATORS, sg.MotifProfile(4, n_null=3)]:
        rows = dense(clone(estimator).fit_transform(graphs))
        assert len(rows) == len(graphs) and np.isfinite(rows).all()
    for graph in graphs:
        pairs, sets = np.argwhere(1 - np.eye(graph.n_nodes))[::7], [[0], graph.node_ids]
        featurizer = sg.LinkPairFeaturizer(graph, hide_edges=len(pairs) > 1)
        assert np.isfinite(featurizer.fit_transform(pairs, np.arange(len(pairs)))).all()
        for estimator in catalog.SET_ESTIMATORS:
            assert np.isfinite(clone(estimator).set_params(graph=graph).fit_transform(sets)).all()


@pytest.mark.parametrize("factor", [1e-30, 1e30])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_the_unit_of_the_weights_does_not_matter(factor, kind):
    matrix = nx.to_scipy_sparse_array(random_graph(0, kind, n=320, m=2500, weights=True))
    unnormalized = sg.LaplacianEmbedding(laplacian="unnormalized")
    for estimator in unnormalized, sg.HOPE(n_components=6), sg.RolX(n_roles=3):
        expected = estimator.fit_transform(matrix)
        np.testing.assert_allclose(estimator.fit_transform(matrix * factor), expected, atol=1e-5)


@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_matrix])
def test_damaged_sparse_matrices(layout):
    rng, n_refused = np.random.default_rng(0), 0
    for trial in range(300):
        matrix = layout(rng.integers(3, size=(6, 6)).astype(float))
        assert matrix.has_canonical_format  # a flag that the damage leaves standing
        index = [np.int32, np.int64][trial % 2]
        matrix.indices, matrix.indptr = matrix.indices.astype(index), matrix.indptr.astype(index)
        part = getattr(matrix, rng.choice(["indices", "indices", "indptr", "data"]))
        part[rng.integers(len(part))] = rng.choice(
            [-1, 0, 1, 3, 5, 6, 2**31 - 1, 2**32 * (trial % 2)]
        )
        starts = matrix.indptr
        is_sound = (
            starts[0] == 0 and np.all(np.diff(starts) >= 0) and starts[-1] <= len(matrix.data)
        )
        if not (is_sound and np.isin(matrix.indices[: starts[-1]], range(6)).all()):
            with pytest.raises(ValueError, match="corrupt"):
                sg.Graph(matrix)
            n_refused += 1
        else:
            assert_same(sg.Graph(matrix).adjacency, matrix.toarray())
            assert sg.Graph(matrix) == sg.Graph(matrix.toarray())
    assert 50 < n_refused < 250


def test_read_only_memory_maps(tmp_path):
    matrix, parts = nx.to_scipy_sparse_array(nx.karate_club_graph(), dtype=float), []
    for name in "data", "indices", "indptr":
        np.save(tmp_path / name, getattr(matrix, name))
        parts.append(np.load(tmp_path / f"{name}.npy", mmap_mode="r"))
    for estimator in map(clone, OF_NODES):
        assert_same(
            estimator.fit_transform(sparse.csr_array(tuple(parts))), estimator.fit_transform(matrix)
        )


def test_damaged_tu_files(tmp_path):
    rng, n_read = np.random.default_rng(0), 0
    for _ in range(400):
        part = rng.choice(list(FILES))
        at, junk = (
            rng.integers(len(FILES[part])),
            rng.choice([*"\n,;0179-.e\0 ", "", "9" * 20, "nan"]),
        )
        text = FILES[part][:at] + junk + FILES[part][at + rng.integers(3) :]
        try:
            graphs, target = read_tu(write_folder(tmp_path, **{part: text}), return_X_y=True)
        except ValueError as error:
            assert "TOY_" in str(error)
        else:
            n_read += 1
            assert (
                sg.WLKernel(initial_labels="degree", use_edge_labels=False)
                .fit_transform(graphs)
                .shape
                == (len(target),) * 2
            )
    assert 20 < n_read < 380


@pytest.mark.parametrize("estimator", OF_NODES, ids=name_of)
def test_the_owner_may_change_the_graph_after_the_fit(estimator):
    graph = nx.karate_club_graph()
    matrix = nx.to_scipy_sparse_array(graph, dtype=float)
    models = [clone(estimator).set_params(graph=source) for source in (graph, matrix)]
    before = [model.fit_transform(range(34)) for model in models]
    graph.remove_node(0)
    matrix.indices[:], matrix.data[:] = 99, -1
    for model, rows in zip(models, before):
        assert_same(model.transform(range(34)), rows)


def test_nested_parallel_searches():
    graph, scores = sg.as_graph(nx.gnm_random_graph(600, 3000, seed=0)), []
    for n_jobs in 1, 2:
        pipeline = make_pipeline(sg.NodeFeatureTransformer(n_jobs=n_jobs), RidgeClassifier())
        search = GridSearchCV(pipeline, {"ridgeclassifier__alpha": [1, 9]}, cv=2, n_jobs=n_jobs)
        scores.append(
            cross_val_score(search, sg.Nodes(graph), np.arange(600) % 2, cv=2, n_jobs=n_jobs)
        )
    assert_same(*scores)


def run(code):
    prelude = """
import numpy as np
from skgraph import *
def ring(n):
    nodes = np.arange(n)
    return Graph.from_edges(np.column_stack([nodes, np.roll(nodes, 1)]), label=0 * nodes)
"""
    return subprocess.run(
        [sys.executable, "-c", prelude + code],
        capture_output=True,
        timeout=300,
        check=True,
        encoding="utf-8",
    )


@pytest.mark.program
def test_ctrl_c_stops_a_long_fit_and_keeps_the_earlier_one():
    done = run("""
import _thread, threading
small, large, options = ring(5), ring(500_000), {"max_hours": None, "verbose": 1, "random_state": 0}
for model in [
    NodeFeatureTransformer(features=["betweenness"], n_jobs=1, **options),
    NodeFeatureTransformer(features=["betweenness"], n_jobs=2, **options),
    Node2Vec(n_components=8, n_jobs=2, **options),
    TripleEmbedding(n_components=8, **options),
]:
    before = model.fit_transform(small)
    threading.Timer(1, _thread.interrupt_main).start()
    try:
        model.fit(large)
    except KeyboardInterrupt:
        print(np.all([model.transform(small), model.fit_transform(small)] == before))
""")
    assert done.stdout.split() == ["True"] * 4
    assert all(stage in done.stderr for stage in ("shortest paths", "training", "epochs"))


@pytest.mark.program
def test_ctrl_c_stops_within_one_large_graph():
    """Each ring would take hours."""
    done = run("""
import os, signal, threading
for n_jobs in 1, 2:
    kernel = ShortestPathKernel(max_hours=None, n_jobs=n_jobs).fit([ring(5)])
    graphs = GraphCollection([ring(1_000_000)] * 2)
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        kernel.fit(graphs)
    except KeyboardInterrupt:
        print("stopped")
""")
    assert done.stdout.split() == ["stopped"] * 2


@pytest.mark.program
@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
def test_limits_refuse_under_a_memory_cap():
    done = run("""
import psutil, resource
graphs, large = GraphCollection([ring(3)])[np.zeros(20_000, int)], ring(1_000_000)
WLKernel().fit_transform(graphs[:2])
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 10**9, -1))
for job in [
    lambda: WLKernel().fit_transform(graphs),
    lambda: AnonymousWalkEmbedding(10).fit_transform(graphs),
    lambda: random_walks(large),
    lambda: Node2Vec(n_components=256).fit(large),
    lambda: TripleEmbedding().fit(large),
    lambda: LaplacianEmbedding(n_components=500).fit(large),
    lambda: HOPE(n_components=500).fit(large),
    lambda: motif_instances(Graph.from_edges([(0, leaf) for leaf in range(1, 20_000)]), "path3"),
]:
    try:
        job()
    except MemoryError as error:
        print("more memory than is available" in str(error))
""")
    assert done.stdout.split() == ["True"] * 8
