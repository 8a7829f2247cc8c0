"""Coarse tasks run on Dask's workers, with the local result, and a large graph travels once."""

import cloudpickle
import joblib
import networkx as nx
import numpy as np
import pytest
from distributed import Client, LocalCluster
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import skgraph as sg
from skgraph.datasets import make_graph_classification
from tests.kit.contract import dense

pytestmark = pytest.mark.program

GRAPH = sg.as_graph(nx.gnm_random_graph(3000, 60_000, seed=0))
GRAPHS, _ = make_graph_classification(300, min_nodes=250, max_nodes=350, random_state=0)
PAIRS = np.column_stack([np.arange(1500), np.arange(1500, 3000)])


def search(n_jobs):
    pipeline = make_pipeline(
        sg.NodeFeatureTransformer(features=["degree", "pagerank"]), RidgeClassifier()
    )
    grid = GridSearchCV(pipeline, {"ridgeclassifier__alpha": [0.1, 1, 10]}, cv=3, n_jobs=n_jobs)
    return grid.fit(sg.Nodes(GRAPH), np.arange(3000) % 2).cv_results_["mean_test_score"]


JOBS = {
    "shards": lambda n: sg.WLKernel(output="features", n_iter=8, n_jobs=n).fit_transform(GRAPHS),
    "sources": lambda n: sg.NodeFeatureTransformer(
        features=["betweenness"], n_jobs=n
    ).fit_transform(GRAPH),
    "pairs": lambda n: sg.LinkPairFeaturizer(
        GRAPH, features=["katz"], hide_edges=False, n_jobs=n
    ).fit_transform(PAIRS),
    "switching": lambda n: (
        sg.motif_significance(GRAPH, n_null=8, n_jobs=n, random_state=0).z_scores
    ),
    "configuration": lambda n: (
        sg.motif_significance(
            GRAPH, n_null=8, null_model="configuration", n_jobs=n, random_state=0
        ).z_scores
    ),
    "search": search,
}


@pytest.fixture(scope="module")
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
    }
    with (
        LocalCluster(**options) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_jobs_on_a_cluster(client, monkeypatch):
    submit, scatter, tasks, scattered = client.submit, client.scatter, [], []

    def recorded_submit(function, **options):
        tasks.append(len(cloudpickle.dumps(options["tasks"])))
        return submit(function, **options)

    def recorded_scatter(data, **options):
        scattered.append(len(cloudpickle.dumps(data)))
        return scatter(data, **options)

    monkeypatch.setattr(client, "submit", recorded_submit)
    monkeypatch.setattr(client, "scatter", recorded_scatter)
    size = len(cloudpickle.dumps(GRAPH))
    for name, job in JOBS.items():
        del tasks[:], scattered[:]
        with joblib.parallel_config(backend="dask"):
            remote = job(-1)
        assert np.array_equal(dense(remote), dense(job(1))), name
        assert len(tasks) > 1, name
        if name != "shards":  # each shard is its own part of the graphs
            assert max(tasks) < size / 5, name
            assert 0 < sum(sent > size / 2 for sent in scattered) <= 2, name
