"""Nothing goes stale, and nothing outside the estimator changes."""

import os
import pickle
import shutil
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from pathlib import Path
from threading import Event

import joblib
import networkx as nx
import numpy as np
import pytest
from scipy.sparse.linalg import eigsh
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from threadpoolctl import threadpool_info, threadpool_limits

import skgraph as sg
from tests.kit.contract import assert_same

KARATE = nx.Graph(nx.karate_club_graph().edges)


def python(code, folder=None, **variables):
    command, environment = [sys.executable, "-c", code], os.environ | variables
    return subprocess.check_output(command, cwd=folder, env=environment, text=True, timeout=120)


@pytest.mark.program
def test_a_changed_helper_is_compiled_anew(tmp_path):
    package = Path(sg.__file__).parent
    shutil.copytree(package, tmp_path / "skgraph", ignore=shutil.ignore_patterns("__pycache__"))
    code = "import skgraph; print(skgraph.WLKernel(normalize=False).fit_transform([{0: []}])[0, 0])"
    run = partial(python, code, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    helpers = tmp_path / "skgraph" / "_algorithms" / "kernels"
    # The helper moves to a file of its own, so that the loop's file stays as it is below.
    loops = (helpers / "bags.py").read_text("utf-8").replace("node], 1.0)", "node], worth())")
    (helpers / "bags.py").write_text(loops + "\nfrom .worth import worth\n", "utf-8")
    for worth in 1, 10:
        helper = f"from ..core.jit import helper\nworth = helper(lambda: {worth}.0)\n"
        (helpers / "worth.py").write_text(helper)
        assert float(run()) == 4 * worth**2


@pytest.mark.parametrize(
    ("estimator", "X", "change"),
    [
        (sg.WLKernel(), [KARATE], {"n_iter": 5}),
        (sg.GraphletKernel(), [KARATE], {"k": 4}),
        (sg.MotifProfile(n_null=2), [KARATE], {"size": 3}),
        (sg.BagOfNodes(), [KARATE], {"pooling": "sum"}),
        (sg.NodeFeatureTransformer(KARATE), [0], {"damping": 0.5}),
        (sg.ReFeX(KARATE), [0], {"graph": nx.path_graph(3)}),
        (sg.LinkPairFeaturizer(KARATE), [(0, 9)], {"damping": 0.5}),
    ],
)
def test_a_parameter_changed_after_fit_asks_for_a_new_fit(estimator, X, change):
    estimator = clone(estimator)
    rows, before = estimator.fit_transform(X), estimator.get_params()
    assert_same(estimator.set_params(n_jobs=2).transform(X), rows)
    for changed in estimator.set_params(**change), pickle.loads(pickle.dumps(estimator)):
        with pytest.raises(NotFittedError, match=f"{next(iter(change))} .* changed after fit"):
            changed.transform(X)
    assert_same(estimator.set_params(**before).transform(X), rows)


def test_a_list_changed_in_place_asks_for_a_new_fit():
    featurizer = sg.LinkPairFeaturizer(KARATE, features=["jaccard", "salton"]).fit()
    featurizer.features.reverse()
    with pytest.raises(NotFittedError, match="features"):
        featurizer.transform([(0, 9)])


def test_a_precomputed_kernel_is_untouched():
    gram = np.eye(3)
    total = sg.KernelSum([("k", sg.NumericKernel("precomputed"))], weights=[2])
    assert_same(total.fit_transform(gram) + total.transform(gram), 4 * np.eye(3))
    assert_same(gram, np.eye(3))


def test_reading_on_threads_leaves_the_warnings_alone(tmp_path):
    np.savetxt(path := tmp_path / "e.txt", np.arange(60_000).reshape(-1, 2), "%d")
    sg.datasets.read_edgelist(path)
    before = list(warnings.filters)
    with ThreadPoolExecutor(3) as pool:
        for _ in range(10):
            list(pool.map(sg.datasets.read_edgelist, [path] * 3))
            assert warnings.filters == before


@pytest.mark.parametrize("kind", [sg.LaplacianEmbedding, sg.SpectralCommunities])
def test_fits_on_threads_leave_blas_alone(kind, monkeypatch):
    """The second fit starts after the first has lowered the limit, and ends after it."""
    graph, first_is_inside, second_is_inside = nx.cycle_graph(400), Event(), Event()

    def overlapping(*arguments, **options):
        if not first_is_inside.is_set():
            first_is_inside.set()
            second_is_inside.wait(20)
        elif not second_is_inside.is_set():
            second_is_inside.set()
            first.result(20)
        return eigsh(*arguments, **options)

    kind().fit(graph)
    monkeypatch.setattr("skgraph._algorithms.linalg.eigenpairs.eigsh", overlapping)
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(1) as pool:
        before = threadpool_info()
        first = pool.submit(kind().fit, graph)
        assert first_is_inside.wait(20)
        kind().fit(graph)
        assert threadpool_info() == before


def test_memory_takes_a_path_and_serves_only_its_own_version(tmp_path, monkeypatch):
    model = sg.NodeFeatureTransformer(KARATE, features=["degree"], memory=tmp_path)
    for version, n_results in ("1", 1), ("1", 1), ("2", 2):
        monkeypatch.setattr(sg, "__version__", version)
        model.fit()
        assert len(list(tmp_path.rglob("output.pkl"))) == n_results


@pytest.mark.program
def test_a_pickle_with_sets_as_ids_opens_in_another_process(tmp_path):
    start = """
import pathlib, pickle, networkx, skgraph
graph = networkx.path_graph([frozenset(["a", "b", "c", str(i)]) for i in range(9)])
path = pathlib.Path("model")
"""
    store = "path.write_bytes(pickle.dumps(skgraph.HOPE(graph, n_components=2).fit()))"
    load = "print(pickle.loads(path.read_bytes()).transform(graph).shape)"
    root = str(Path(sg.__file__).parent.parent)
    python(start + store, tmp_path, PYTHONHASHSEED="1", PYTHONPATH=root)
    assert python(start + load, tmp_path, PYTHONHASHSEED="2", PYTHONPATH=root).strip() == "(9, 2)"


def test_a_pickle_holds_only_what_is_read():
    graph = nx.path_graph(4)
    nx.set_node_attributes(graph, "ann@example.org", "mail")
    nx.set_edge_attributes(graph, dict(zip(graph.edges, [1, 5, 1])), "km")
    features = [partial(nx.closeness_centrality, distance="km")]
    nodes = sg.NodeFeatureTransformer(graph, features=features)
    for model, X in (nodes, [0, 1]), (sg.NodePairFeaturizer(nodes), [(0, 2)]):
        rows = clone(model).fit_transform(X)
        unfitted, fitted = pickle.dumps(clone(model)), pickle.dumps(clone(model).fit(X))
        assert b"example.org" not in unfitted + fitted
        assert_same(pickle.loads(unfitted).fit_transform(X), rows)
        assert_same(pickle.loads(fitted).transform(X), rows)


@pytest.mark.program
@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_communities_run_in_a_forked_child():
    code = """
import multiprocessing, networkx, skgraph, sklearn.cluster
def n_found():
    return len(set(skgraph.SpectralCommunities().fit_predict(networkx.grid_2d_graph(40, 40))))
n_found()
sklearn.cluster.KMeans().fit([[i] for i in range(3000)])
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(n_found).get(30))
"""
    assert python(code, OMP_NUM_THREADS="2").strip() == "8"


@pytest.mark.program
def test_threads_follow_the_cores_that_joblib_may_use():
    code = "from skgraph._algorithms.core.runner import N_CORES; print(N_CORES)"
    assert python(code, LOKY_MAX_CPU_COUNT="1").strip() == "1"


def test_joblib_stores_a_model_whose_parameters_are_arrays(tmp_path):
    model = sg.NodeFeatureTransformer(nx.to_numpy_array(KARATE), features=np.array(["degree"]))
    joblib.dump(model.fit(), tmp_path / "model")
    assert_same(joblib.load(tmp_path / "model").transform([0]), [[16]])


def test_a_copy_fits_on_the_graph_as_it_is_now():
    graph = nx.path_graph(3)
    model = sg.NodeFeatureTransformer(graph, features=["degree"]).fit()
    graph.add_edge(0, 2)
    assert (deepcopy(model).transform([0]), deepcopy(model).fit_transform([0])) == (1, 2)
