from functools import partial

import networkx as nx
import numpy as np
import pytest

from skgraph import Graph, NodeFeatureTransformer, Nodes, as_graph
from tests.kit.graphs import NETWORKX_CLASSES, awkward_graphs, random_graph, shuffled


def simple(graph):
    result = (nx.DiGraph if graph.is_directed() else nx.Graph)(graph)
    result.remove_edges_from(list(nx.selfloop_edges(result)))
    return result


def summed(graph):
    kind = nx.DiGraph if graph.is_directed() else nx.Graph
    return nx.from_numpy_array(nx.to_numpy_array(graph), create_using=kind, nodelist=list(graph))


def degree(direction, weight=None):
    return lambda g: dict(getattr(g, direction if g.is_directed() else "degree")(weight=weight))


def katz(graph):
    radius = np.abs(np.linalg.eigvals(nx.to_numpy_array(graph))).max()
    return nx.katz_centrality(summed(graph), 0.9 / max(radius, 9), tol=1e-13, weight="weight")


NETWORKX = {
    "degree": degree("degree"),
    "in_degree": degree("in_degree"),
    "out_degree": degree("out_degree"),
    "strength": degree("degree", "weight"),
    "in_strength": degree("in_degree", "weight"),
    "out_strength": degree("out_degree", "weight"),
    "triangles": lambda g: nx.triangles(nx.Graph(g)),
    "clustering": lambda g: nx.clustering(simple(g)),
    "core_number": lambda g: nx.core_number(simple(g)),
    "component_size": lambda g: {v: len(nx.node_connected_component(nx.Graph(g), v)) for v in g},
    "pagerank": lambda g: nx.pagerank(g, tol=1e-14, max_iter=1000),
    "katz": katz,
    "closeness": nx.closeness_centrality,
    "harmonic": nx.harmonic_centrality,
    "betweenness": nx.betweenness_centrality,
}
GRAPHS = [
    *(graph for graph in awkward_graphs().values() if len(graph)),
    *(random_graph(seed, NETWORKX_CLASSES[seed % 4], weights=seed % 3 > 0) for seed in range(24)),
    *(random_graph(0, kind, n=150, m=m) for kind in NETWORKX_CLASSES[:2] for m in (130, 900)),
    nx.grid_2d_graph(9, 30),
    nx.disjoint_union(nx.balanced_tree(2, 4), nx.lollipop_graph(4, 5)),
]


def column(graph, feature, **options):
    return NodeFeatureTransformer(features=[feature], **options).fit_transform(graph)[:, 0]


def assert_equal(actual, expected, graph, tolerance=1e-9):
    np.testing.assert_allclose(
        actual, [expected[node] for node in graph], rtol=1e-8, atol=tolerance
    )


@pytest.mark.parametrize("feature", NETWORKX)
def test_equals_networkx(feature):
    for graph in GRAPHS:
        assert_equal(column(graph, feature), NETWORKX[feature](graph), graph)


def test_features_that_share_work_give_the_same_values():
    for graph in GRAPHS[-8:]:
        together = NodeFeatureTransformer(features=list(NETWORKX)).fit_transform(graph)
        np.testing.assert_allclose(together.T, [column(graph, name) for name in NETWORKX])


@pytest.mark.parametrize("distance", ["weight", "inverse_weight"])
@pytest.mark.parametrize("kind", NETWORKX_CLASSES)
def test_weighted_paths_equal_networkx_in_exact_arithmetic(kind, distance):
    for seed in range(6):
        graph = random_graph(seed, kind, n=25, weights=True)
        for *_, data in graph.edges(data=True):
            data["whole"] = data["weight"] if distance == "weight" else 12 // data["weight"]
            data["weight"] /= 10  # 0.1 + 0.2 must tie with 0.3
        unit = 0.1 if distance == "weight" else 10 / 12
        shortest = type(simple(graph))()
        shortest.add_nodes_from(graph)
        shortest.add_edges_from(sorted(graph.edges(data=True), key=lambda edge: -edge[2]["whole"]))
        expected = nx.betweenness_centrality(shortest, weight="whole")
        assert_equal(column(graph, "betweenness", distance=distance), expected, graph)
        for name in ("closeness", "harmonic"):
            expected = getattr(nx, f"{name}_centrality")(graph, distance="whole")
            assert_equal(column(graph, name, distance=distance) * unit, expected, graph)


def test_more_shortest_paths_than_a_float_holds():
    width, depth = 6, 420  # 6⁴¹⁸ paths
    layers = np.arange(width * depth).reshape(depth, width)
    edges = [(u, v) for a, b in zip(layers, layers[1:]) for u in a for v in b]  # noqa: RUF007
    n, before = layers.size, np.repeat(np.arange(depth), width)
    expected = width * before * (depth - 1 - before) / ((n - 1) * (n - 2))
    graph = Graph.from_edges(edges, directed=True, nodes=range(n))
    np.testing.assert_allclose(column(graph, "betweenness"), expected)


def test_hanging_trees_count_where_paths_are_beyond_floating_point():
    layers = np.arange(6 * 420).reshape(-1, 6)
    edges = [(u, v) for a, b in zip(layers, layers[1:]) for u in a for v in b]  # noqa: RUF007
    graph = nx.Graph([*edges, (0, "a"), ("a", "b"), ("a", "c"), (2500, "d")])
    expected = column(graph.to_directed(), "betweenness")  # which folds nothing
    np.testing.assert_allclose(column(graph, "betweenness"), expected)


def eigenvector_limit(graph):
    """(I + Aᵀ)ᵏ 1 for k = 2³⁰, by squaring."""
    power = (np.eye(len(graph)) + nx.to_numpy_array(graph).T).astype(np.longdouble)
    for _ in range(30):
        power = power @ power
        power /= power.max()
    return (power.sum(axis=1) / np.linalg.norm(power.sum(axis=1))).astype(float)


def test_eigenvector_is_the_limit_of_networkx_iteration():
    sparse_digraphs = [random_graph(seed, nx.DiGraph, n=14, m=16) for seed in range(60)]
    tied = [nx.disjoint_union(nx.star_graph(4), nx.cycle_graph(5))]  # both have λ = 2
    tied.append(
        nx.DiGraph([(0, 1), (1, 0), (1, 2), (2, 3), (3, 4), (4, 3), (4, 5), (6, 7), (7, 6)])
    )
    for graph in [*GRAPHS[:-1], *sparse_digraphs, *tied]:
        for ordered in (graph, shuffled(graph)):
            actual = column(Nodes(ordered, list(graph)), "eigenvector")
            np.testing.assert_allclose(actual, eigenvector_limit(graph), atol=1e-6)
    graph = nx.karate_club_graph()
    assert_equal(
        column(graph, "eigenvector"), nx.eigenvector_centrality_numpy(graph, "weight"), graph
    )


@pytest.mark.parametrize("n", [700, 20_000])
@pytest.mark.parametrize("directed", [False, True])
def test_eigenvector_of_a_long_path_is_a_sine(n, directed):
    graph = nx.path_graph(n).to_directed() if directed else nx.path_graph(n)
    sine = np.sin(np.arange(1, n + 1) * np.pi / (n + 1))
    np.testing.assert_allclose(column(graph, "eigenvector"), sine / np.linalg.norm(sine), atol=1e-8)


def test_eigenvector_on_long_directed_shapes():
    assert column(nx.path_graph(50_000, nx.DiGraph), "eigenvector")[-2:].tolist() == [0, 1]
    ring = nx.cycle_graph(3000, nx.DiGraph)
    ring.add_edge(0, 1500)
    vector = column(ring, "eigenvector")
    image = nx.to_scipy_sparse_array(ring).T @ vector
    assert vector.min() > 0
    np.testing.assert_allclose(image, vector * np.linalg.norm(image), rtol=1e-8)


@pytest.mark.parametrize("factor", [1e-30, 1e30])
@pytest.mark.parametrize("kind", NETWORKX_CLASSES[:2])
def test_the_unit_of_the_weights_does_not_matter(factor, kind):
    matrix = nx.to_numpy_array(random_graph(3, kind, n=30, m=70, weights=True))
    for name in ("eigenvector", "pagerank"):
        np.testing.assert_allclose(column(matrix * factor, name), column(matrix, name), atol=1e-9)


def test_zero_weights_are_edges_that_no_walk_takes():
    graph = nx.Graph([(0, 1, {"weight": 0}), (1, 2, {"weight": 2})])
    assert column(graph, "degree").tolist() == [1, 2, 1]
    assert_equal(column(graph, "pagerank"), NETWORKX["pagerank"](graph), graph)
    assert column(graph, "harmonic", distance="inverse_weight").tolist() == [0, 2, 2]
    assert_equal(
        column(graph, "closeness", distance="weight"),
        nx.closeness_centrality(graph, distance="weight"),
        graph,
    )
    with pytest.raises(ValueError, match=r"edge \(0, 1\) has length 0"):
        column(graph, "betweenness", distance="weight")


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf])
def test_bad_weights_are_refused_only_where_they_are_read(weight):
    graph = nx.Graph([("a", "b"), ("b", "c", {"weight": weight})])
    assert column(graph, "betweenness").tolist() == [0, 1, 0]
    for feature in ("strength", "pagerank", "katz", "eigenvector", "closeness"):
        with pytest.raises(ValueError, match=r"edge \('b', 'c'\): the weight"):
            column(graph, feature, distance="weight")


@pytest.mark.parametrize("feature", ["closeness", "harmonic", "betweenness"])
def test_sampling_is_seeded_centred_and_exact_on_small_components(feature):
    graph = as_graph(nx.disjoint_union(nx.barabasi_albert_graph(200, 2, seed=0), nx.path_graph(6)))
    exact = column(graph, feature)
    draws = np.array(
        [column(graph, feature, n_sources=40, random_state=seed) for seed in range(100)]
    )
    np.testing.assert_array_equal(draws[0], column(graph, feature, n_sources=40, random_state=0))
    assert not np.allclose(draws[0], exact)
    np.testing.assert_allclose(draws[0, 200:], exact[200:])
    assert np.abs(draws.mean(axis=0) - exact).sum() < 0.03 * exact.sum()


def test_callables_and_blocks_are_named():
    def eccentricity(graph):
        return nx.eccentricity(graph.to_networkx())

    source = nx.path_graph("abc")
    nx.set_node_attributes(source, {"a": 30, "b": 40, "c": 50}, "age")
    features = [eccentricity, "attributes", ("pair", lambda graph: np.eye(3, 2)), "graphlets"]
    transformer = NodeFeatureTransformer(
        as_graph(source, node_attributes="age"), features=features, graphlet_size=3
    )
    assert transformer.fit_transform(["b"]).tolist() == [[1, 40, 0, 1, 2, 0, 1, 0]]
    names = ["eccentricity", "attribute_age", "pair_0", "pair_1", *(f"orbit_{i}" for i in range(4))]
    assert transformer.get_feature_names_out().tolist() == names
    with pytest.raises(ValueError, match="but the training graph gave"):
        transformer.transform(Graph(np.ones((3, 3)), node_attributes=np.eye(3)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"features": ["degre"]}, "Unknown feature 'degre'.*'degree'.*'betweenness'"),
        ({"features": ["degree", "degree"]}, "2 times"),
        ({"features": []}, "one or more"),
        ({"features": ["attributes"]}, "node_attributes="),
        ({"features": [lambda graph: [1]]}, "'feature0' has 1 entries, but the graph has 5"),
        ({"features": ["katz"], "katz_beta": 0.25}, "below 1/λ = 0.25"),
        ({"damping": 1}, "damping"),
        ({"distance": "length"}, "distance"),
        ({"n_sources": 0}, "n_sources"),
    ],
)
def test_errors_name_the_cause(options, message):
    with pytest.raises(ValueError, match=message):
        NodeFeatureTransformer(**options).fit(nx.complete_graph(5))


def ring(n):
    return Graph.from_edges(np.column_stack([np.arange(n), np.roll(np.arange(n), 1)]))


def test_a_job_of_hours_is_refused():
    with pytest.raises(ValueError, match=r"hours.*pagerank.*n_sources.*max_hours=None"):
        NodeFeatureTransformer().fit(ring(1_000_000))


def test_a_networkx_function_is_a_feature():
    graph = nx.relabel_nodes(nx.karate_club_graph(), "n{}".format)
    for function in nx.load_centrality, partial(nx.average_neighbor_degree, weight="weight"):
        assert_equal(column(graph, function), function(graph), graph)
