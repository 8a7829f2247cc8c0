import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest

from skgraph import Graph, as_graph


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("spread", [1, 10**12])
@pytest.mark.parametrize(
    "container",
    [np.asarray, np.ndarray.tolist, pd.DataFrame, pl.DataFrame, lambda rows: rows * 1.0],
)
def test_equals_networkx(container, spread, directed):
    rows = np.random.default_rng(0).integers(-20, 80, (3000, 2)) * spread
    expected = (nx.DiGraph if directed else nx.Graph)(rows.tolist())
    assert Graph.from_edges(container(rows), directed=directed) == as_graph(expected)


def test_ids_keep_their_type_and_order():
    graph = Graph.from_edges([("7", 7), ((1, 2), "7"), (2**70, 7.5)])
    assert graph.node_ids.tolist() == ["7", 7, (1, 2), 2**70, 7.5]
    graph = Graph.from_edges([("a", "b")], nodes=["c", "b", "a"], node_labels=["x", "y", "z"])
    assert graph.node_ids.tolist() == ["c", "b", "a"]
    assert graph.adjacency.toarray().tolist() == [[0, 0, 0], [0, 0, 1], [0, 1, 0]]


@pytest.mark.parametrize("empty", [[], np.empty((0, 2)), pd.DataFrame({"a": [], "b": []})])
def test_no_edges(empty):
    assert Graph.from_edges(empty) == as_graph(nx.Graph())
    assert Graph.from_edges(empty, nodes=range(3), weight=[], repeats="sum") == Graph(
        np.zeros((3, 3))
    )


def test_user_7_is_not_item_7():
    graph = Graph.from_edges([(7, 7), (7, 8), (8, 7)], bipartite=True)
    assert (graph.n_nodes, graph.n_edges, graph.sides.tolist()) == (4, 3, [0, 0, 1, 1])
    assert set(graph.to_networkx().edges) == {((0, 7), (1, 7)), ((0, 7), (1, 8)), ((0, 8), (1, 7))}
    assert Graph.from_edges([(7, 7)], bipartite=True, nodes=([7, 1], [7])).n_nodes == 3


@pytest.mark.parametrize(
    ("repeats", "weights"), [("sum", [150]), ("count", [2]), ("merge", [75]), ("keep", [100, 50])]
)
def test_repeats(repeats, weights):
    graph = Graph.from_edges([("a", "b", 100), ("b", "a", 50)], weight=2, repeats=repeats)
    assert graph.weights.tolist() == weights
    assert graph.adjacency[1, 0] == graph.adjacency[0, 1] == sum(weights)


def test_both_directions_with_one_weight_are_one_edge():
    assert Graph.from_edges([(0, 1), (1, 0)], weight=[3, 3]).weights.tolist() == [3]


@pytest.mark.parametrize(
    "rows",
    [
        [(0, 1, 100), (0, 1, 100)],
        [(0, 1, 100), (1, 0, 50)],
        [(0, 1, 5), (1, 0, 5), (0, 1, 5)],
        [(0, 0, 1), (0, 0, 1)],
    ],
)
def test_other_weighted_repeats_are_refused(rows):
    with pytest.raises(
        ValueError, match=r'edges\[\d\] and edges\[\d\].*"sum".*"count".*"merge".*"keep"'
    ):
        Graph.from_edges(rows, weight=2)


def test_typed_edges_are_distinct_and_timed_events_are_all_kept():
    frame = pd.DataFrame({"u": ["a"] * 3, "v": ["b"] * 3, "kind": ["x", "y", "x"]})
    assert Graph.from_edges(frame, label="kind").edge_labels.tolist() == ["x", "y"]
    frame["when"] = pd.to_datetime(["2020-01-03", "2020-01-01", "2020-01-01"]).tz_localize(
        "Etc/GMT-1"
    )
    graph = Graph.from_edges(frame, source="u", target="v", time="when")
    assert graph.multigraph
    assert sorted(graph.edge_times)[0] == np.datetime64("2019-12-31T23")
    assert graph.n_edges == 3
    merged = Graph.from_edges([(0, 1), (1, 0)], time=[5, 2], repeats="merge")
    assert merged.edge_times.tolist() == [2]


@pytest.mark.parametrize(
    ("edges", "options", "message"),
    [
        ([(0, 1), (1, None)], {}, r"edges\[1\]: the node id is missing"),
        (np.array([[0, np.nan]]), {}, r"edges\[0\]: the node id is missing"),
        (pd.DataFrame({"a": ["x", pd.NA], "b": ["y", "z"]}), {}, r"edges\[1\]: the node id"),
        ([(0, 1), (1, 2, 3)], {}, r"edges\[1\] has 3 values"),
        (["ab", "cd"], {}, r"edges\[0\] is 'ab'"),
        ([(0, 1, 2)], {}, "weight="),
        (pd.DataFrame({"a": [0], "b": [1]}), {"weight": "w"}, r"'w' is not among .*\['a', 'b'\]"),
        ([(0, 1)], {"weight": [1, 2]}, "2 values, but there are 1 edges"),
        ([(0, 1), (1, 2)], {"weight": [1, "heavy"]}, r"edges\[1\]: .*'heavy'"),
        ([(0, 1), (1, 5)], {"nodes": [0, 1]}, r"edges\[1\] has the id 5"),
        ([(0, 1)], {"time": ["01/02/2024"]}, "is text"),
        ([(0, 1)], {"time": [np.nan]}, "time is missing"),
        ([(0, 1)], {"time": [1], "repeats": "count"}, "later events"),
        ([(0, 1)], {"repeats": "first"}, "repeats must be one of"),
        ("edges.csv", {}, "rows or a dataframe"),
    ],
)
def test_errors_name_cause_and_place(edges, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        Graph.from_edges(edges, **options)


def test_tables_that_would_be_misread():
    with pytest.raises(ValueError, match="numbers, such as 1, and the other text, such as '2'"):
        Graph.from_edges([(1, "2"), (2, "3"), (3, "1")])
    with pytest.raises(ValueError, match="would count the rows"), pytest.warns(match="column 2"):
        Graph.from_edges([("a", "b", 3), ("a", "b", 4)], source=0, target=1, repeats="sum")
    with pytest.raises(ValueError, match="edges or the rows of a matrix"):
        Graph([(0, 1), (1, 2)])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("weighted", [False, True])
def test_a_table_that_is_sorted_in_halves_equals_scipy(directed, weighted):
    rng = np.random.default_rng(0)
    rows = rng.integers(900, size=(150_000, 2))
    if weighted:
        rows = rng.permutation(np.unique(np.sort(rows), axis=0))
    weights = rng.random(len(rows)) if weighted else None
    graph = Graph.from_edges(rows, nodes=range(900), weight=weights, directed=directed)
    expected = np.zeros((900, 900))
    for ends in (rows.T, rows.T[::-1])[: 2 - directed]:
        expected[tuple(ends)] = weights if weighted else 1
    assert graph == Graph(expected)
