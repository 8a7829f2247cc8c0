import networkx as nx
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from skgraph import WLKernel
from skgraph.datasets import make_graph_classification


def test_repeatable_simple_and_connected():
    graphs, y = make_graph_classification(50, n_classes=12, min_nodes=6, random_state=3)
    again, same_y = make_graph_classification(50, n_classes=12, min_nodes=6, random_state=3)
    assert list(graphs) == list(again)
    assert y.tolist() == same_y.tolist()
    assert all(nx.is_connected(graph.to_networkx()) and not graph.multigraph for graph in graphs)


@pytest.mark.parametrize(
    ("options", "low", "high"),
    [({"n_iter": 0}, 0.4, 0.6), ({"initial_labels": "uniform"}, 0.4, 0.6), ({}, 0.9, 0.995)],
)
def test_only_labelled_neighbourhoods_tell_the_class(options, low, high):
    graphs, y = make_graph_classification(600, random_state=0)
    gram = WLKernel(**options).fit_transform(graphs)
    assert low < cross_val_score(SVC(kernel="precomputed"), gram, y).mean() < high
