import networkx as nx
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, Normalizer
from sklearn.svm import SVC, SVR, LinearSVC

from skgraph import WLKernel, node_contributions
from skgraph.datasets import SmilesToGraphs, make_graph_classification
from tests.kernels.definitions import wl_colors
from tests.kit.contract import assert_same
from tests.kit.graphs import random_graph

FEATURES = WLKernel(output="features")


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize(
    "steps",
    [
        (WLKernel(), SVC(kernel="precomputed")),
        (WLKernel(normalize=False), SVR(kernel="precomputed")),
        (WLKernel(), KernelRidge(kernel="precomputed")),
        (FEATURES, SVC(kernel="linear")),
        (FEATURES, MaxAbsScaler(), LogisticRegression()),
        (WLKernel(output="features", n_features=64), "passthrough", LinearSVC()),
    ],
)
def test_contributions_sum_to_the_decision(steps, n_classes):
    graphs, y = make_graph_classification(61, n_classes=n_classes, random_state=0)
    model = clone(make_pipeline(*steps)).fit(graphs[:60], y[:60])
    why = node_contributions(model, graphs[60])
    if isinstance(model[-1], SVC):
        assert model[-1].decision_function_shape == "ovr"
        model[-1].set_params(decision_function_shape="ovo")
        assert len(why.classes) == n_classes * (n_classes - 1) // 2
    expected = getattr(model, "decision_function", model.predict)(graphs[60:])[0]
    assert len(why.contributions) == graphs[60].n_nodes
    assert_same(why.contributions.sum(axis=0) + why.intercept, expected)


def test_a_contribution_is_the_weight_of_the_colours_that_the_node_carries():
    graphs = [random_graph(seed, labels=2) for seed in range(20)]
    model = make_pipeline(WLKernel(n_iter=2, normalize=False), SVC(kernel="precomputed"))
    svm = model.fit(graphs, np.arange(20) % 2)[-1]
    weights = {}
    for graph, alpha in zip(svm.support_, svm.dual_coef_[0]):
        for colors in wl_colors(graphs[graph], 2):
            for color in colors.values():
                weights[color] = weights.get(color, 0) + alpha
    new = random_graph(99, labels=2)
    expected = [sum(weights.get(colors[node], 0) for colors in wl_colors(new, 2)) for node in new]
    assert_same(node_contributions(model, new).contributions, expected)
    assert node_contributions(model, nx.Graph()).contributions.shape == (0,)


@pytest.mark.parametrize("container", ["default", "pandas"])
def test_the_atom_that_decides_stands_out_through_a_search(container):
    chains = ["C" * n for n in range(2, 10)]
    smiles = [chain + end for end in ("Cl", "C") for chain in chains]
    pipeline = make_pipeline(SmilesToGraphs(), WLKernel(n_iter=0), SVC(kernel="precomputed"))
    search = GridSearchCV(pipeline.set_output(transform=container), {"svc__C": [1, 100]}, cv=2)
    why = node_contributions(search.fit(smiles, ["chloro"] * 8 + ["alkane"] * 8), "CC(Cl)CC")
    assert why.classes == [("chloro", "alkane")]
    assert why.node_ids[np.argmax(why.contributions)] == 2


@pytest.mark.parametrize(
    "tail", [[SVC()], [RandomForestClassifier(2)], [Normalizer("l1"), LinearSVC()]]
)
def test_models_that_are_not_linear_are_refused(tail):
    graphs, y = make_graph_classification(20, random_state=0)
    with pytest.raises(TypeError, match="not a sum over nodes"):
        node_contributions(make_pipeline(clone(FEATURES), *tail).fit(graphs, y), graphs[0])


def test_a_column_leads_back_to_the_nodes_of_one_colour():
    graphs = [nx.relabel_nodes(random_graph(seed, labels=2), "n{}".format) for seed in range(5)]
    kernel = WLKernel(n_iter=2, output="features", normalize=False)
    features = kernel.fit_transform(graphs).toarray()
    colors = [wl_colors(graph, 2) for graph in graphs]
    for column in range(features.shape[1]):
        found = kernel.find_feature(graphs, column)
        assert (
            len({colors[g][i][n] for g, n, i in zip(found.graph, found.node, found.iteration)}) == 1
        )
        np.testing.assert_array_equal(np.bincount(found.graph, minlength=5), features[:, column])
