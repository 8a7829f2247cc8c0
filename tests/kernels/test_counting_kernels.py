"""The optimal assignment, shortest-path and graphlet kernels against their definitions."""

from collections import Counter
from itertools import combinations, permutations
from math import comb

import networkx as nx
import numpy as np
import pytest

from devtools.data import tu
from devtools.peers import grakel_input
from skgraph import GraphletKernel, ShortestPathKernel, WLOptimalAssignmentKernel
from tests.kernels.definitions import assert_kernel, gram_of, initial_labels, mixed_graphs, wl_bag
from tests.kit.contract import assert_same
from tests.kit.graphs import awkward_graphs, random_graph

RULES = ["auto", "uniform", "degree"]
LABELLED = [*mixed_graphs(labels=3, edge_labels=2, weights=True), nx.Graph()]
AWKWARD = [graph for graph in awkward_graphs().values() if len(graph) < 13]


@pytest.mark.parametrize("graphs", [LABELLED, AWKWARD])
@pytest.mark.parametrize("rule", RULES)
def test_optimal_assignment(graphs, rule):
    expected = gram_of([wl_bag(graph, 2, rule) for graph in graphs], min)
    assert_kernel(WLOptimalAssignmentKernel(n_iter=2, initial_labels=rule), graphs, expected)


def path_bag(graph, rule, length=None):
    label = initial_labels(graph, rule)
    lengths = nx.shortest_path_length(graph, weight=length)
    return Counter((label[u], label[v], d) for u, row in lengths for v, d in row.items() if u != v)


LARGE = [
    random_graph(seed, kind, n=200, m=260, labels=n)
    for seed, (kind, n) in enumerate([(nx.Graph, 2), (nx.DiGraph, 5), (nx.Graph, 90)])
]


@pytest.mark.parametrize("graphs", [LABELLED, AWKWARD, LARGE])
@pytest.mark.parametrize("rule", RULES)
def test_shortest_path(graphs, rule):
    expected = gram_of([path_bag(graph, rule) for graph in graphs])
    assert_kernel(ShortestPathKernel(initial_labels=rule), graphs, expected)


@pytest.mark.parametrize("distance", ["weight", "inverse_weight"])
def test_weighted_paths_tie_as_in_exact_arithmetic(distance):
    graphs = mixed_graphs(labels=2, weights=True)
    for graph in graphs:
        for *_, data in graph.edges(data=True):
            data["whole"] = data["weight"] if distance == "weight" else 12 // data["weight"]
            data["weight"] /= 10
    expected = gram_of([path_bag(graph, "auto", "whole") for graph in graphs])
    assert_kernel(ShortestPathKernel(distance=distance), graphs, expected)


@pytest.mark.parametrize("distance", ["hops", "weight"])
def test_more_distinct_paths_than_the_first_buffer_holds(distance):
    graphs = [nx.path_graph(n) for n in (5, 900, 7)]
    for graph in graphs:
        nx.set_node_attributes(graph, {node: node for node in graph}, "label")
    gram = ShortestPathKernel(distance=distance, normalize=False).fit_transform(graphs)
    assert gram.tolist() == [[20, 20, 20], [20, 900 * 899, 42], [20, 42, 42]]


def graphlet_bag(graph, k, rule, connected):
    label, graph, bag = initial_labels(graph, rule), nx.Graph(graph), Counter()
    for nodes in combinations(graph, k):
        if not connected or nx.is_connected(graph.subgraph(nodes)):
            forms = (
                (
                    tuple(graph.has_edge(*pair) for pair in combinations(order, 2)),
                    tuple(str(label[v]) for v in order),
                )
                for order in permutations(nodes)
            )
            bag[min(forms)] += 1
    return bag


@pytest.mark.parametrize("connected", [False, True])
@pytest.mark.parametrize(
    ("k", "rule"), [(3, "auto"), (3, "degree"), (3, "uniform"), (4, "uniform"), (5, "uniform")]
)
def test_graphlets(k, rule, connected):
    dense_ones = [random_graph(seed, n=7, m=8 * seed + 8, labels=2) for seed in range(6)]
    for graphs in (LABELLED + dense_ones, AWKWARD):
        graphs = [graph for graph in graphs if k < 5 or len(graph) < 8]
        bags = [graphlet_bag(graph, k, rule, connected) for graph in graphs]
        kernel = GraphletKernel(k=k, initial_labels=rule, connected=connected, frequencies=False)
        assert_kernel(kernel, graphs, gram_of(bags))
        totals = np.array([max(bag.total(), 1) for bag in bags])
        assert_kernel(
            kernel.set_params(frequencies=True), graphs, gram_of(bags) / np.outer(totals, totals)
        )


def counts_by_name(graph, **options):
    kernel = GraphletKernel(frequencies=False, normalize=False, output="features", **options)
    row = kernel.fit_transform([graph])
    row = row.toarray() if hasattr(row, "toarray") else row
    return {name: count for name, count in zip(kernel.get_feature_names_out(), row[0]) if count}


@pytest.mark.parametrize(("k", "widths"), [(3, [4, 2]), (4, [11, 6]), (5, [34, 21])])
def test_each_graphlet_has_a_column_of_its_own(k, widths):
    atlas = [graph for graph in nx.graph_atlas_g()[:53] if len(graph) == k]
    for connected, width in zip((False, True), widths):
        features = GraphletKernel(k=k, connected=connected, output="features").fit_transform(atlas)
        np.testing.assert_array_equal(features.T @ features, np.eye(width))


@pytest.mark.parametrize("n", [4999, 20_000])
def test_counts_beyond_2_to_the_53_are_rounded_once(n):
    expected = {"star5": float(comb(n, 4)), "node+node+node+node+node": float(comb(n, 5))}
    assert counts_by_name(nx.star_graph(n), k=5) == expected


def test_labelled_columns_are_named():
    graph = nx.Graph([(0, 1), (1, 2)])
    graph.add_node(3)
    nx.set_node_attributes(graph, dict(enumerate("CNCC")), "label")
    names = counts_by_name(graph, initial_labels="auto")
    assert names.pop("path3('C', 'N', 'C')") == names.pop("node+node+node('C', 'C', 'C')") == 1
    assert names in ({"edge+node('C', 'N', 'C')": 2}, {"edge+node('N', 'C', 'C')": 2})
    with pytest.raises(ValueError, match="need k=3"):
        GraphletKernel(k=4, initial_labels="auto").fit([graph])


def test_jobs_beyond_the_limits_are_refused():
    huge = nx.empty_graph(30_000)
    nx.set_node_attributes(huge, {node: node for node in huge}, "label")
    with pytest.raises(MemoryError, match=r"X\[0\].*connected=True"):
        GraphletKernel(initial_labels="auto").fit([huge])
    with pytest.raises(ValueError, match="max_hours=None"):
        ShortestPathKernel(max_hours=1e-4).fit([nx.cycle_graph(30_000)])


@pytest.mark.parametrize(
    ("name", "assignment", "paths"),
    [
        ("MUTAG", 1402208, 202174524),
        ("PROTEINS", 32476928, 142434304656),
        ("NCI1", 636348206, 408380864374),
        ("DD", 232777908, None),
        ("REDDIT-BINARY", 1760884880, None),
    ],
)
def test_sums_from_an_independent_implementation(name, assignment, paths):
    kernel = WLOptimalAssignmentKernel(n_iter=5, use_edge_labels=False, normalize=False, n_jobs=2)
    assert kernel.fit_transform(tu(name)[0]).sum() == assignment
    if paths:
        assert ShortestPathKernel(normalize=False).fit_transform(tu(name)[0]).sum() == paths


def test_equals_grakel():
    from grakel import ShortestPath, WeisfeilerLehmanOptimalAssignment

    graphs = tu("ENZYMES")[0][::6]
    for ours, theirs in [
        (ShortestPathKernel(), ShortestPath(normalize=True)),
        (WLOptimalAssignmentKernel(), WeisfeilerLehmanOptimalAssignment(n_iter=3, normalize=True)),
    ]:
        assert_same(
            ours.fit_transform(graphs), theirs.fit_transform(grakel_input(graphs, dense=True))
        )


def test_wide_features_multiply_to_the_gram_matrix():
    """Enough shared columns for the product to go through BLAS."""
    graphs = [random_graph(seed, n=40, m=60, labels=25) for seed in range(560)]
    features = ShortestPathKernel(output="features").fit(graphs[:500]).transform(graphs).toarray()
    kernel = ShortestPathKernel(n_jobs=2)
    assert_same(kernel.fit_transform(graphs[:500]), features[:500] @ features[:500].T)
    assert_same(kernel.transform(graphs[500:]), features[500:] @ features[:500].T)
