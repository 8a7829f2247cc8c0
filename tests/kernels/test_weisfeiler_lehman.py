import os
import subprocess
import sys
import tracemalloc

import networkx as nx
import numpy as np
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC

from devtools.data import tu
from devtools.peers import grakel_input
from skgraph import Graph, GraphCollection, WLKernel
from skgraph.datasets import make_graph_classification
from tests.kernels.definitions import assert_kernel, gram_of, mixed_graphs, wl_bag
from tests.kit.contract import assert_same
from tests.kit.graphs import awkward_graphs, random_graph


@pytest.mark.parametrize("rule", ["auto", "uniform", "degree"])
@pytest.mark.parametrize("edge_labels", [True, False])
@pytest.mark.parametrize("n_iter", [0, 1, 3])
def test_equals_the_definition(rule, edge_labels, n_iter):
    graphs = [*mixed_graphs(labels=2, edge_labels=2, weights=True), nx.Graph()]
    expected = gram_of([wl_bag(graph, n_iter, rule, edge_labels) for graph in graphs])
    kernel = WLKernel(n_iter=n_iter, initial_labels=rule, use_edge_labels=edge_labels)
    assert_kernel(kernel, graphs, expected)


def test_awkward_graphs_equal_the_definition():
    graphs = list(awkward_graphs().values())
    expected = gram_of([wl_bag(graph, 3) for graph in graphs])
    np.testing.assert_array_equal(WLKernel(normalize=False).fit_transform(graphs), expected)


@pytest.mark.parametrize(
    ("name", "total"),
    [
        ("MUTAG", 10152522),
        ("PROTEINS", 952615828),
        ("NCI1", 10508907614),
        ("DD", 6608849666),
        ("REDDIT-BINARY", 1117049542814),
    ],
)
def test_sums_from_an_independent_implementation(name, total):
    kernel = WLKernel(n_iter=5, use_edge_labels=False, normalize=False, n_jobs=2)
    assert kernel.fit_transform(tu(name)[0]).sum() == total


@pytest.mark.parametrize("name", ["MUTAG", "PTC_MR", "ENZYMES", "IMDB-BINARY", "Cuneiform"])
def test_equals_grakel(name):
    from grakel import WeisfeilerLehman

    graphs = tu(name)[0]
    expected = WeisfeilerLehman(n_iter=4).fit_transform(grakel_input(graphs))
    kernel = WLKernel(n_iter=4, use_edge_labels=False, normalize=False)
    np.testing.assert_array_equal(kernel.fit_transform(graphs), expected)


def test_counts_beyond_single_precision_stay_exact():
    gram = WLKernel(n_iter=0, normalize=False).fit_transform(map(nx.empty_graph, [4099, 4101]))
    assert gram[0, 1] == 4099 * 4101


def test_gram_is_symmetric_and_semidefinite_with_a_unit_diagonal():
    gram = WLKernel().fit_transform(2 * mixed_graphs(labels=3))
    np.testing.assert_array_equal(gram, gram.T)
    assert np.linalg.eigvalsh(gram).min() > -1e-10
    assert set(np.diag(gram)) == set(np.diag(gram, 40)) == {1}


@pytest.mark.parametrize("n_features", [None, 16, 2**20])
def test_features_multiply_to_the_gram_matrix(n_features):
    graphs = mixed_graphs(labels=3)
    features, gram = (WLKernel(output=o, n_features=n_features) for o in ("features", "gram"))
    train = features.fit_transform(graphs[:30])
    assert train.indices.dtype == train.indptr.dtype == np.int32
    assert_same(train @ train.T, gram.fit_transform(graphs[:30]))
    assert_same(features.transform(graphs[30:]) @ train.T, gram.transform(graphs[30:]))


def test_fixed_width_features_stream_without_a_fit():
    graphs, y = make_graph_classification(1200, flip_y=0, random_state=0)
    kernel, model = WLKernel(n_features=2**16, output="features"), SGDClassifier(random_state=0)
    for batch in np.split(np.arange(1000), 10):
        model.partial_fit(kernel.transform(graphs[batch]), y[batch], classes=[0, 1])
    assert model.score(kernel.transform(graphs[1000:]), y[1000:]) > 0.9
    with pytest.raises(NotFittedError, match='output="features"'):
        WLKernel(n_features=8).transform(graphs)


def test_both_outputs_classify():
    graphs, y = make_graph_classification(random_state=0)
    for steps in [
        (WLKernel(), SVC(kernel="precomputed")),
        (WLKernel(output="features"), LinearSVC()),
    ]:
        assert cross_val_score(make_pipeline(*steps), graphs, y).mean() > 0.85


@pytest.mark.program
def test_colors_are_the_same_in_another_process():
    code = (
        "from skgraph import *; g = Graph([[0, 1], [1, 0]], node_labels=['C', ('N', b'1')]);"
        "names = WLKernel().fit([g]).vocabulary_.tolist()"
    )
    exec(code, here := {})
    command = [sys.executable, "-c", code + "; print(names)"]
    there = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "1"}, text=True)
    assert there.strip() == str(here["names"])


def test_equal_values_are_one_label_and_others_are_not():
    groups = [[1, 1.0, np.int64(1), True], ["1", np.str_("1")], [b"1"], [(1,), (1.0,)], [1.5]]
    groups += [[("a", "b")], [("ab",)], [(("a",), "b")], [2**53], [2**53 + 1], [np.inf], [-np.inf]]
    graphs = [Graph([[0]], node_labels=[label]) for group in groups for label in group]
    group_of = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    kernel = WLKernel().fit(graphs)
    one_by_one = np.vstack([kernel.transform([graph]) for graph in graphs])
    np.testing.assert_array_equal(one_by_one, group_of[:, None] == group_of)


@pytest.mark.parametrize("gap", [{}, {"label": float("nan")}, {"label": None}])
def test_partial_labels_are_refused_with_their_place(gap):
    graphs = [random_graph(seed, labels=2, edge_labels=2) for seed in range(600)]
    graphs[550].add_node("N4", **gap)
    with pytest.raises(ValueError, match=r"X\[550\] has 1 node .* \(first: 'N4'\)"):
        WLKernel().fit(graphs)
    graphs[550].add_edge(0, "N4", **gap)
    with pytest.raises(ValueError, match=r"X\[550\], edge \(0, 'N4'\)"):
        WLKernel(initial_labels="uniform").fit(graphs)
    assert (
        len(WLKernel(initial_labels="degree", use_edge_labels=False).fit_transform(graphs)) == 600
    )


def test_labelled_and_unlabelled_graphs_do_not_mix():
    labelled, plain = random_graph(0, labels=2), nx.path_graph(3)
    with pytest.raises(ValueError, match=r"X\[1\] has 3 nodes"):
        WLKernel().fit([labelled, nx.to_numpy_array(plain)])
    with pytest.raises(ValueError, match=r"X\[1\] has no node labels, but the training"):
        WLKernel().fit([labelled]).transform([nx.Graph(), plain])
    with pytest.raises(ValueError, match=r"X\[0\] has node labels, but the training"):
        WLKernel().fit([plain]).transform([labelled])
    with pytest.raises(ValueError, match="no edge of X has"):
        WLKernel(use_edge_labels=True).fit([plain])


def test_the_unlabelled_part_of_a_mixed_collection_is_unlabelled():
    mixed = GraphCollection([random_graph(0, labels=2, edge_labels=2), nx.path_graph(3)])
    assert WLKernel().fit([nx.path_graph(3)]).transform(mixed[1:]) == 1


def test_other_attributes_draw_a_warning():
    with pytest.warns(UserWarning, match=r"\['club'\].*node_label='club'"):
        WLKernel().fit([nx.karate_club_graph()])
    for node_label in ("club", None):  # a warning here would fail the test
        WLKernel().fit(GraphCollection([nx.karate_club_graph()], node_label=node_label))


@pytest.mark.parametrize(
    "bad",
    [
        {"n_iter": -1},
        {"n_iter": 1.5},
        {"initial_labels": "labels"},
        {"use_edge_labels": "no"},
        {"normalize": "false"},
        {"output": "sparse"},
        {"n_features": 0},
    ],
)
def test_bad_parameters_are_named(bad):
    with pytest.raises((ValueError, TypeError), match=next(iter(bad))):
        WLKernel(**bad).fit([nx.path_graph(2)])


def test_a_gram_matrix_too_large_is_refused_before_conversion():
    with pytest.raises(MemoryError, match=r'3,000,000 × 3,000,000.*output="features"'):
        WLKernel().fit_transform([None] * 3_000_000)


def test_the_gram_path_needs_little_more_than_the_matrix():
    graphs = make_graph_classification(10_000, random_state=0)[0]
    WLKernel().fit_transform(graphs[:50])
    tracemalloc.start()
    gram = WLKernel().fit_transform(graphs)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert gram.nbytes < peak < 1.3 * gram.nbytes


def test_verbose_shows_progress(capsys):
    WLKernel(verbose=1).fit_transform([nx.path_graph(3)])
    assert "WLKernel: counting" in capsys.readouterr().err
