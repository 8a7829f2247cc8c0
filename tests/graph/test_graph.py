import copy
import pickle

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from rdkit import Chem
from scipy import sparse

from skgraph import Graph, as_graph
from tests.kit.graphs import INPUT_TYPES, NETWORKX_CLASSES, awkward_graphs, random_graph


def edge_records(graph):
    ends = tuple if graph.is_directed() else frozenset
    return sorted(
        (
            sorted(map(repr, ends((u, v)))) if ends is frozenset else [repr(u), repr(v)],
            sorted(d.items()),
        )
        for u, v, d in graph.edges(data=True)
    )


RICH = [
    random_graph(seed, kind, labels=3, edge_labels=2, weights=True)
    for seed, kind in enumerate(3 * NETWORKX_CLASSES)
]


@pytest.mark.parametrize(
    "source",
    [
        *awkward_graphs().values(),
        *RICH,
        random_graph(0, nx.MultiGraph, n=90, m=3000, edge_labels=3),
    ],
)
def test_networkx_round_trip(source):
    graph = as_graph(source)
    assert graph.node_ids.tolist() == list(source)
    assert (graph.n_edges, graph.directed) == (source.number_of_edges(), source.is_directed())
    if len(source):
        np.testing.assert_array_equal(graph.adjacency.toarray(), nx.to_numpy_array(source))
    back = graph.to_networkx()
    assert list(back.nodes(data=True)) == list(source.nodes(data=True))
    assert edge_records(back) == edge_records(source)


@pytest.mark.parametrize("source", RICH)
def test_igraph_equals_networkx(source):
    converted = as_graph(igraph.Graph.from_networkx(source)).to_networkx()
    assert list(converted.nodes(data=True)) == list(source.nodes(data=True))
    assert edge_records(converted) == edge_records(source)


def test_every_input_type_gives_one_graph():
    source = nx.gnm_random_graph(9, 14, seed=0)
    assert {as_graph(convert(source)) for convert in INPUT_TYPES.values()} == {as_graph(source)}


def test_a_view_converts_as_its_copy():
    view = random_graph(0, n=30, labels=2).subgraph([20, 3, 11, 8, 29, 1])
    assert edge_records(as_graph(view).to_networkx()) == edge_records(view)


def test_molecule():
    graph = as_graph(Chem.MolFromSmiles("C[N+](=O)[O-]"))
    assert graph.node_labels.tolist() == ["C", "N+1", "O", "O-1"]
    assert graph.edge_labels.tolist() == ["SINGLE", "DOUBLE", "SINGLE"]


def test_dict_with_weights_and_unlisted_nodes():
    graph = as_graph({"b": {"a": 2.5}, "c": ["b", "b"]})
    assert graph.edges.tolist() == [["b", "a"], ["c", "b"]]
    assert (graph.directed, graph.weights.tolist()) == (True, [2.5, 1])


def test_symmetry_decides_direction_up_to_rounding():
    correlations = np.corrcoef(np.random.default_rng(0).normal(size=(30, 9)))
    assert (correlations != correlations.T).any()
    graph = Graph(correlations)
    assert not graph.directed
    assert (graph.adjacency != graph.adjacency.T).nnz == 0
    assert Graph([[0, 1], [1.001, 0]]).directed
    assert Graph([[0, 1], [1, 0]], directed=True).n_edges == 2


def test_sparse_matrices_mean_what_scipy_means():
    unsorted = sparse.csr_array(([1.0, 2, 0, 3, 4], [2, 1, 0, 1, 0], [0, 4, 5, 5]), shape=(3, 3))
    before = unsorted.indices.copy()
    assert Graph(unsorted) == Graph(unsorted.toarray())
    np.testing.assert_array_equal(unsorted.indices, before)


@pytest.mark.parametrize(("part", "value"), [("indices", 7), ("indices", -1), ("indptr", 99)])
def test_corrupt_sparse_matrices_are_refused(part, value):
    matrix = sparse.csr_array(np.ones((3, 3)))
    getattr(matrix, part)[1] = value
    with pytest.raises(ValueError, match="corrupt"):
        Graph(matrix)


def test_dataframes_go_by_their_names():
    frame = pd.DataFrame([[2, 0], [0, 0]], index=["a", "b"], columns=["b", "a"])
    graph = Graph(
        frame,
        node_labels=pd.Series({"b": "B", "a": "A"}),
        node_attributes=pd.DataFrame({"size": [2, 1]}, index=["b", "a"]),
    ).to_networkx()
    assert list(graph.edges(data=True)) == [("a", "b", {"weight": 2})]
    assert dict(graph.nodes) == {"a": {"label": "A", "size": 1}, "b": {"label": "B", "size": 2}}


def test_only_named_attributes_are_read():
    source = nx.Graph()
    source.add_nodes_from([("a", {"x": 1, "xy": [2, 3], "y": 0}), ("b", {"x": 4, "xy": [5, 6]})])
    assert as_graph(source).node_attributes is None
    assert as_graph(source, node_attributes=["xy", "x"]).node_attributes.tolist() == [
        [2, 3, 1],
        [5, 6, 4],
    ]
    with pytest.raises(ValueError, match="node 'b' has no attribute 'y'"):
        as_graph(source, node_attributes="y")


def test_networkx_sides_are_kept_only_if_they_are_sides():
    source = nx.complete_bipartite_graph(1, 2)
    assert as_graph(source).sides.tolist() == [0, 1, 1]
    source.add_edge(1, 2)
    assert not as_graph(source).bipartite


def test_immutable_and_apart_from_its_input():
    matrix, attributes, ids = (
        sparse.csr_array([[0, 2.0], [2, 0]]),
        np.ones((2, 1)),
        np.array([5, 3]),
    )
    graph = Graph(matrix, node_attributes=attributes, node_ids=ids)
    matrix.data[:] = attributes[:] = ids[:] = 9
    assert graph == Graph([[0, 2], [2, 0]], node_attributes=[1, 1], node_ids=[5, 3])
    assert copy.deepcopy(graph) is graph
    with pytest.raises(AttributeError):
        graph.directed = True
    for held in (graph, pickle.loads(pickle.dumps(graph, protocol=2))):
        for array in (held.adjacency.data, held.node_ids, held.node_attributes):
            with pytest.raises(ValueError, match="read-only"):
                array[0] = 0


def test_the_fingerprint_sees_every_part():
    edge = [[0, 1], [1, 0]]
    graphs = [
        Graph(edge),
        Graph(edge, directed=True),
        Graph(2 * np.array(edge)),
        Graph(edge, node_ids=[1, 0]),
        Graph(edge, node_ids=["0", "1"]),
        Graph(edge, node_labels=[0, 1]),
        Graph(edge, node_labels=[1, 0]),
        Graph(edge, node_attributes=[0, 1]),
        Graph.from_edges([(0, 1)], label=["a"]),
        Graph.from_edges([(0, 1)], time=[1]),
        Graph.from_edges([(0, 1)], bipartite=True),
    ]
    assert len(set(graphs)) == len(graphs)
    assert pickle.loads(pickle.dumps(graphs)) == graphs


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Graph(np.ones((3, 2))), r"not a square matrix.*\(3, 2\).*from_edges"),
        (lambda: Graph([[0, 1], [1]]), "rows differ"),
        (lambda: Graph([["a", "b"], ["b", "c"]]), "not of real numbers"),
        (lambda: Graph(nx.path_graph(2)), "as_graph"),
        (lambda: Graph([[0, 1], [0, 0]], directed=False), r"entry \(0, 1\) is 1"),
        (lambda: Graph(np.eye(2), node_ids=["a", "a"]), r"node_ids\[1\] repeats the id 'a'"),
        (lambda: Graph(np.eye(2), node_ids=["a"]), "1 entries, but the graph has 2"),
        (lambda: Graph(np.eye(2), node_labels=[1, 2, 3]), "3 entries, but the graph has 2"),
        (lambda: Graph(np.eye(2), node_labels=[1, np.nan]), r"node_labels\[1\].*NaN"),
        (lambda: Graph(np.eye(2), node_labels=[1, [2]]), "node 1: the label .* list"),
        (lambda: Graph(np.eye(2), node_labels={0: "a"}), "no entry for node 1"),
        (lambda: Graph(np.eye(2), node_attributes=[1, "x"]), "node 1: .*must be numbers"),
        (lambda: as_graph(nx.karate_club_graph(), node_label="clubs"), r"'clubs'.*\['club'\]"),
        (lambda: as_graph(nx.path_graph(2), weight="cost"), "weight='cost', but no edge"),
        (lambda: as_graph(nx.Graph([(0, 1, {"weight": "x"})])), r"edge \(0, 1\): .*numbers"),
        (lambda: as_graph({"a": "b"}), "not a list of nodes"),
        (lambda: as_graph("CCO"), "SmilesToGraphs"),
    ],
)
def test_errors_name_cause_and_place(build, message):
    with pytest.raises((ValueError, TypeError), match=message):
        build()
