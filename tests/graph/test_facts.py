import networkx as nx
import numpy as np
import pandas as pd
import pytest

import skgraph as sg
from tests.graph.test_graph import edge_records
from tests.kit.graphs import NETWORKX_CLASSES, random_graph

GRAPHS = [
    nx.relabel_nodes(
        random_graph(seed, kind, n=14, m=15, labels=2, edge_labels=2, weights=True), "n{}".format
    )
    for seed, kind in enumerate(3 * NETWORKX_CLASSES)
]


def assert_same_graph(ours, expected):
    assert dict(ours.to_networkx().nodes) == dict(expected.nodes)
    assert edge_records(ours.to_networkx()) == edge_records(expected)


@pytest.mark.parametrize("graph", GRAPHS)
def test_components_equal_networkx(graph):
    arcs, ids = graph.to_directed(), np.array(list(graph), dtype=object)
    for connection in ("weak", "strong"):
        expected = list(getattr(nx, f"{connection}ly_connected_components")(arcs))
        labels = sg.connected_components(graph, connection)
        parts = [set(ids[labels == label]) for label in range(len(expected))]
        assert set(map(frozenset, parts)) == set(map(frozenset, expected))
        assert list(map(len, parts)) == sorted(map(len, expected), reverse=True)
        assert_same_graph(sg.giant_component(graph, connection), graph.subgraph(parts[0]))
    assert set(sg.out_component(graph, "n3")) == nx.descendants(arcs, "n3") | {"n3"}
    assert set(sg.in_component(graph, "n3")) == nx.ancestors(arcs, "n3") | {"n3"}
    assert list(sg.sources(graph)) == [node for node, degree in arcs.in_degree if not degree]
    assert list(sg.sinks(graph)) == [node for node, degree in arcs.out_degree if not degree]


@pytest.mark.parametrize("graph", GRAPHS)
def test_degrees_and_parts_equal_networkx(graph):
    np.testing.assert_allclose(sg.degree_distribution(graph) * 14, nx.degree_histogram(graph))
    assert sg.mean_degree(graph) == 2 * graph.number_of_edges() / 14
    simple = nx.DiGraph(graph)
    simple.remove_edges_from(list(nx.selfloop_edges(simple)))
    assert sg.density(graph) == nx.density(simple)
    nodes = ["n9", "n2", "n5", "n0", "n7", "n1"]
    assert sg.subgraph(graph, [*nodes, "n2"]).node_ids.tolist() == nodes
    assert_same_graph(sg.subgraph(graph, nodes), graph.subgraph(nodes))
    assert_same_graph(sg.ego_graph(graph, "n1", 2), nx.ego_graph(graph, "n1", 2))
    assert_same_graph(
        sg.ego_graph(graph, "n1", 1, "both"), nx.ego_graph(graph, "n1", undirected=True)
    )
    one = sg.layer(graph, 1)
    assert one.n_nodes == 14
    assert edge_records(one.to_networkx()) == [
        e for e in edge_records(graph) if ("label", 1) in e[1]
    ]


def test_an_empty_graph():
    empty = nx.Graph()
    assert sg.density(empty) == sg.mean_degree(empty) == sg.giant_component(empty).n_nodes == 0
    assert len(sg.degree_distribution(empty)) == len(sg.sinks(empty)) == 0


def test_biadjacency_and_projections():
    table = pd.DataFrame(np.random.default_rng(0).poisson(0.7, (6, 4)), columns=list("abcd"))
    graph = sg.from_biadjacency(table)
    np.testing.assert_array_equal(graph.adjacency.toarray()[:6, 6:], table)
    assert graph.node_ids.tolist() == [*range(6), *"abcd"]
    for side, nodes in enumerate([table.index, table.columns]):
        expected = nx.bipartite.weighted_projected_graph(graph.to_networkx(), nodes)
        assert edge_records(sg.bipartite_projection(graph, side).to_networkx()) == edge_records(
            expected
        )
    assert sg.from_biadjacency([[1, 0], [1, 1]]).edges.tolist() == [[0, 0], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: sg.subgraph(g, ["n1", "x"]), r"nodes\[1\] is 'x'"),
        (lambda g: sg.out_component(g, "x"), "'x', which is not a node"),
        (lambda g: sg.layer(g, "x"), r"labels are: \[\d, \d\]"),
        (sg.bipartite_projection, "no sides"),
        (lambda g: sg.connected_components(g, "both"), "connection"),
        (lambda g: sg.from_biadjacency([[1, 1]], column_ids=["a"]), "column_ids has 1"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call(GRAPHS[0])
