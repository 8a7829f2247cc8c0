"""What a release stored opens in every later one.

To add a format, run this file as a module once. Never rewrite an older format's pickle.
"""

import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import skgraph as sg
from skgraph.graph.storage.store import FORMAT
from tests.kit.contract import dense

FOLDER = Path(__file__).parent / "stored"


def sample_graph():
    return sg.Graph.from_edges(
        [("a", 7), (7, (1, 2)), ((1, 2), "a"), ("a", "d"), ("a", "d")],
        nodes=["a", 7, (1, 2), "d"],
        weight=[1, 2, 3, 4, 5],
        label=["x", "y", "x", b"z", 1.5],
        time=np.arange(5).astype("datetime64[D]"),
        node_labels=["C", ("N", 1), 2, "C"],
        node_attributes=np.eye(4, 2),
    )


def fitted_with_output():
    graph = sample_graph()
    graphs = sg.GraphCollection([graph, sg.subgraph(graph, ["a", 7, "d"])])
    nodes, pairs = ["d", 7], [("d", 7)]
    cases = [
        (sg.WLKernel(), graphs),
        (sg.WLKernel(output="features", initial_labels="degree"), graphs),
        (sg.WLOptimalAssignmentKernel(), graphs),
        (sg.ShortestPathKernel(), graphs),
        (sg.GraphletKernel(initial_labels="auto"), graphs),
        (sg.RandomWalkKernel(), graphs),
        (sg.KernelSum([("bag", sg.BagOfNodes("attributes", n_bins=2))]), graphs),
        (sg.NodeFeatureTransformer(graph), nodes),
        (sg.GraphletDegreeVector(), sg.Nodes(graph, nodes)),
        (sg.ReFeX(), sg.Nodes(graph, nodes)),
        (sg.RolX(), sg.Nodes(graph, nodes)),
        *((kind(graph, n_components=2), nodes) for kind in (sg.Node2Vec, sg.DeepWalk, sg.HOPE)),
        (sg.PooledEmbedding(sg.LaplacianEmbedding(graph, n_components=2)), [nodes]),
        (sg.AnonymousWalkEmbedding(3), graphs),
        (sg.MotifProfile(n_null=5), graphs),
        (sg.TripleEmbedding(n_components=2), graph),
        (sg.LinkPairFeaturizer(), sg.Pairs(graph, pairs)),
        (sg.VirtualNodeEmbedding(graph, n_components=2), [nodes]),
        (sg.LinkPairFeaturizer(graph), [("d", 7), ("a", 7)]),
        (sg.NodePairFeaturizer(sg.NodeFeatureTransformer(graph)), pairs),
    ]
    return [(estimator, X, estimator.fit_transform(X)) for estimator, X in cases]


# scikit-learn warns about any pickle from another version of itself.
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_stored_graphs_and_estimators_open(version):
    graph, cases = pickle.loads((FOLDER / f"format{version}.pickle").read_bytes())
    assert graph == sample_graph()
    for estimator, X, output in cases:
        np.testing.assert_allclose(dense(estimator.transform(X)), dense(output), 1e-6, 1e-9)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_models_of_format_1_keep_the_defaults_that_have_changed_since():
    """Among them are calls with edges, directed walks, roles, and a graph set after the fit."""
    for estimator, X, output in pickle.loads((FOLDER / "format1-defaults.pickle").read_bytes()):
        for model in estimator, pickle.loads(pickle.dumps(estimator)):
            np.testing.assert_allclose(model.transform(X), output, 1e-4, 1e-6)
        clone(estimator)  # needs every parameter


def test_a_newer_format_is_refused(monkeypatch):
    stored = pickle.dumps(sample_graph())
    monkeypatch.setattr("skgraph.graph.storage.store.FORMAT", 0)
    with pytest.raises(ValueError, match="Upgrade skgraph"):
        pickle.loads(stored)


if __name__ == "__main__":
    with (FOLDER / f"format{FORMAT}.pickle").open("xb") as file:
        pickle.dump((sample_graph(), fitted_with_output()), file, protocol=4)
