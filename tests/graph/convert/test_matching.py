"""Data lands on its own node, or is refused."""

from datetime import date, datetime
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import skgraph as sg
from skgraph import Graph, NodeFeatureTransformer, Nodes, Pairs, as_graph
from skgraph.model_selection import sample_pairs, split_edges_by_time
from tests.kit.contract import assert_same

EDGES = [(0, 2), (2, 1)]


def by_id(graph, values):
    return dict(zip(graph.node_ids.tolist(), np.ravel(values).tolist()))


def degrees(graph, **options):
    return NodeFeatureTransformer(graph, features=["degree"], **options).fit()


@pytest.mark.parametrize("container", [list, np.array, pl.Series, iter])
def test_data_by_position_needs_an_order_from_the_user(container):
    for edges in EDGES, [("a", "c"), ("c", "b")]:
        with pytest.raises(ValueError, match=r"nodes=range\(n\)"):
            Graph.from_edges(edges, node_labels=container(["C", "N", "O"]))
    graph = Graph.from_edges(EDGES, nodes=range(3), node_labels=container(["C", "N", "O"]))
    assert by_id(graph, graph.node_labels) == {0: "C", 1: "N", 2: "O"}


@pytest.mark.parametrize("rows", [[0, 1, 2], [1, 2, 0]])
def test_two_columns_of_one_table_stay_together(rows):
    table = pd.DataFrame({"id": [2, 0, 1], "x": [2.0, 0, 1]}).iloc[rows]
    for attributes in table[["x"]], table.set_index("id").sort_index():
        graph = Graph.from_edges(EDGES, nodes=table.id, node_attributes=attributes)
        assert by_id(graph, graph.node_attributes) == {0: 0, 1: 1, 2: 2}


def test_an_index_that_could_be_ids_or_row_numbers_is_refused():
    with pytest.raises(ValueError, match="node ids or just row numbers"):
        Graph(np.zeros((3, 3)), node_ids=[2, 0, 1], node_attributes=pd.Series([2.0, 0, 1]))


@pytest.mark.parametrize("container", [pd.Series, pd.DataFrame])
def test_an_index_of_another_type_is_not_read_by_position(container):
    edges, values = [(3, 1), (1, 2)], container([1.0, 2, 3], index=["1", "2", "3"])
    for nodes in None, [3, 1, 2]:
        with pytest.raises(ValueError, match=r"no entry for node 3. Its ids begin '1'"):
            Graph.from_edges(edges, nodes=nodes, node_attributes=values)
    with pytest.raises(ValueError, match="no entry for node 3"):
        NodeFeatureTransformer(features=[lambda _: values]).fit(Graph.from_edges(edges))


@pytest.mark.parametrize("container", [dict, pd.Series])
def test_rows_for_ids_without_edges_are_not_dropped(container):
    labels = container({0: "C", 1: "N", 2: "O", 9: "S"})
    with pytest.raises(ValueError, match=r"entry for 9.*isolated"):
        Graph.from_edges(EDGES, node_labels=labels)
    assert Graph.from_edges(EDGES, nodes=[9, 2, 1, 0], node_labels=labels).node_labels[0] == "S"


def test_user_7_does_not_get_the_label_of_item_7():
    with pytest.raises(ValueError, match="both sides"):
        Graph.from_edges([(7, 7)], bipartite=True, node_labels={7: "a"})
    graph = Graph.from_edges([(7, 7)], bipartite=True, node_labels={(1, 7): "b", (0, 7): "a"})
    assert graph.node_labels.tolist() == ["a", "b"]


@pytest.mark.parametrize("edges", [[(1, 1), (1, 2), (2, 1), (4, 1)], [(1, 10), (4, 11)]])
def test_an_id_is_not_looked_up_on_the_other_side(edges):
    graph = Graph.from_edges(edges, bipartite=True)
    with pytest.raises(ValueError, match=r"X\[0, 1\] is 4, which is not a node of side 1"):
        Pairs(graph, [(1, 4)])
    users = Pairs(graph, [(1, (0, 4))])
    assert graph.sides[users.positions].tolist() == [[0, 0]]
    assert np.array_equal(Pairs(graph, users.ids).positions, users.positions)


@pytest.mark.parametrize(
    "container",
    [
        partial(pd.Series, dtype="Int64"),
        partial(pd.Series, dtype="int64[pyarrow]"),
        lambda ids: pd.DataFrame({"id": pd.array(ids, dtype="Int64")}),
        pl.Series,
        pl.DataFrame,
        pa.array,
    ],
)
def test_large_ids_beside_a_missing_one_stay_exact(container):
    big = 2**60
    model = degrees(Graph.from_edges([(big + 1, big), (big + 1, 5)]), handle_unknown="zero")
    assert model.transform(container([big + 1, None])).tolist() == [[2], [0]]


@pytest.mark.parametrize(("big", "dtype"), [(2**60, np.float64), (2**30, np.float32)])
def test_ids_that_floats_have_rounded_are_refused(big, dtype):
    with pytest.raises(ValueError, match="rounded"):
        degrees(Graph.from_edges([(big + 1, big)])).transform(np.array([big + 1], dtype))
    with pytest.raises(ValueError, match="rounded"):
        Graph.from_edges(np.array([(big + 1, big)], dtype))


def test_ids_of_another_type_are_not_unknown_nodes():
    numbered = degrees(nx.path_graph(3), handle_unknown="zero")
    named = degrees(nx.path_graph("012"), handle_unknown="zero")
    for model, ids in (numbered, ["0", "1"]), (numbered, [0, "1"]), (named, [1.0]), (named, [7, 8]):
        with pytest.raises(ValueError, match=r"(?=.*text \(str\))(?=.*numbers \(int)"):
            model.transform(ids)
    assert named.transform(["new", "1"]).tolist() == [[0], [2]]


@pytest.mark.parametrize(
    "kernel",
    [
        sg.WLKernel(),
        sg.ShortestPathKernel(),
        sg.RandomWalkKernel(),
        sg.GraphletKernel(initial_labels="auto"),
    ],
)
def test_labels_of_another_type_are_refused(kernel):
    graphs = [Graph(1 - np.eye(3), node_labels=labels) for labels in ([1, 2, 3], list("123"))]
    with pytest.raises(ValueError, match=r"node labels of X are text .* training were numbers"):
        kernel.fit(graphs[:1]).transform(graphs[1:])


def test_edge_labels_of_another_type_are_refused():
    first, second = (Graph.from_edges(EDGES, label=labels) for labels in ([1, 2], ["1", "2"]))
    with pytest.raises(ValueError, match="edge labels of X are text"):
        sg.WLKernel().fit([first]).transform([second])
    with pytest.raises(ValueError, match="edge labels of X are text"):
        NodeFeatureTransformer(per_relation=True).fit(first).transform(second)


@pytest.mark.parametrize("unit", ["D", "s", "us", "ns"])
def test_equal_dates_match_in_any_unit(unit):
    days = np.array(["2024-01-01", "2024-01-02", "2024-01-03"], f"datetime64[{unit}]")
    model = degrees(Graph.from_edges(days[np.array(EDGES)]))
    for ids in (
        days.astype("datetime64[ns]")[2:],
        days.astype("datetime64[D]")[2:],
        [datetime(2024, 1, 3)],
        [date(2024, 1, 3)],
        [pd.Timestamp("2024-01-03")],
        list(Nodes(model.graph_))[1:2],
    ):
        assert model.transform(ids).tolist() == [[2]]
    in_ns = days[:2].astype("datetime64[ns]")
    assert Graph.from_edges(EDGES, time=days[:2]) == Graph.from_edges(EDGES, time=in_ns)


@pytest.mark.parametrize("targets", [["2.0", "3.0"], ["2", "x"]])
def test_a_column_of_numbers_against_one_of_text_is_refused(targets):
    with pytest.raises(ValueError, match=r"numbers, such as 1.*text, such as '2"):
        Graph.from_edges(pd.DataFrame({"source": [1.0, 2.0], "target": targets}))


@pytest.mark.parametrize("rows", [[[3, 5], [7, 1]], [[0, 1], [2, 0]], [[1, 2, 9]] * 3])
def test_a_few_edges_are_not_an_adjacency_matrix(rows):
    with pytest.raises(ValueError, match="neither one column of node ids nor a whole"):
        degrees(nx.path_graph(9)).transform(np.array(rows))


def test_an_undirected_view_has_one_weight_an_edge():
    arcs = nx.DiGraph([(0, 1, {"weight": 1}), (1, 0, {"weight": 9}), (1, 2, {"weight": 2})])
    with pytest.raises(ValueError, match=r"edge \(0, 1\) has another weight"):
        as_graph(arcs.to_undirected(as_view=True))
    arcs[1][0]["weight"] = 1
    assert as_graph(arcs.to_undirected(as_view=True)) == as_graph(arcs.to_undirected())


def test_networkx_functions_read_their_own_edge_attribute():
    graph = nx.cycle_graph(6)
    nx.set_edge_attributes(graph, dict(zip(graph.edges, [9, 1, 1, 2, 1, 1])), "km")
    functions = [
        partial(nx.betweenness_centrality, weight="km"),
        partial(nx.closeness_centrality, distance="km"),
    ]
    expected = np.array([list(function(graph).values()) for function in functions]).T
    model = NodeFeatureTransformer(features=functions)
    assert_same(model.fit_transform(graph), expected)
    assert_same(model.fit(nx.empty_graph(2)).transform(graph), expected)
    assert_same(model.set_params(graph=graph).fit_transform(range(6)), expected)
    assert_same(sg.PooledEmbedding(model).fit_transform([[2]]), expected[[2]])
    with pytest.raises(ValueError, match="edge attribute 'km', which this graph lacks"):
        model.fit(Nodes(graph))


@pytest.mark.parametrize(
    "function",
    [nx.degree, lambda g: sorted(g.to_networkx().degree), lambda g: g.to_networkx().degree],
)
def test_pairs_of_id_and_value_are_one_column(function):
    model = NodeFeatureTransformer(Graph.from_edges(EDGES), features=[function])
    assert model.fit_transform([0, 1, 2]).tolist() == [[1], [1], [2]]


@pytest.mark.parametrize("container", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_table_in_memory_has_the_columns_of_a_file(container):
    columns = {"Weight": [2.5, 4], "to": [2, 1], "from": [0, 2], "type": ["x", "y"]}
    expected = Graph.from_edges(EDGES, weight=[2.5, 4], label=["x", "y"])
    assert Graph.from_edges(container(columns)) == expected
    assert Graph.from_edges(container(columns), weight=False, label=False).weights is None
    with pytest.raises(ValueError, match="weight='amount'"):
        Graph.from_edges(container({"from": [0, 2], "to": [2, 1], "amount": [5, 6]}))


def test_rows_with_networkx_dicts():
    graph = nx.les_miserables_graph()
    assert Graph.from_edges(graph.edges(data=True), nodes=list(graph)) == as_graph(graph)


@pytest.mark.parametrize("zone", ["Asia/Tokyo", None])
def test_a_cutoff_has_a_zone_if_and_only_if_the_times_had_one(zone):
    times = pd.Series(pd.date_range("2024-01-01", periods=240, freq="h", tz=zone))
    graph = Graph.from_edges(np.random.default_rng(0).integers(40, size=(240, 2)), time=times)
    naive, aware = datetime(2024, 1, 9), pd.Timestamp("2024-01-09", tz="Asia/Tokyo")
    right, wrong = (aware, naive) if zone else (naive, aware)
    for cutoff in wrong, wrong.isoformat():
        with pytest.raises(ValueError, match="time zone"):
            split_edges_by_time(graph, cutoff=cutoff)
    for cutoff in right, right.isoformat():
        assert split_edges_by_time(graph, cutoff=cutoff).known_graph.n_edges == 8 * 24


@pytest.mark.parametrize(
    "convert",
    [
        sparse.dok_array,
        sparse.dok_matrix,
        partial(pd.DataFrame, dtype="Int64"),
        partial(pd.DataFrame, dtype="float64[pyarrow]"),
    ],
)
def test_less_common_matrices(convert):
    matrix = np.array([[0, 2, 0], [2, 0, 1], [0, 1, 0]])
    assert as_graph(convert(matrix)) == Graph(matrix)


@pytest.mark.parametrize("n_edges", [3, 50])
@pytest.mark.parametrize("weight", [None, False])
def test_an_edge_index_is_told_to_transpose(n_edges, weight):
    with pytest.raises(ValueError, match="transpose"):
        Graph.from_edges(np.arange(2 * n_edges).reshape(2, -1), weight=weight)


def test_one_against_one_is_told_where_it_goes():
    graphs, y = sg.datasets.make_graph_classification(30, n_classes=3, random_state=0)
    svm = SVC(kernel="precomputed", C=100)
    with pytest.raises(TypeError, match="OneVsOneClassifier, goes inside the pipeline"):
        OneVsOneClassifier(make_pipeline(sg.WLKernel(), svm)).fit(graphs, y)
    assert (
        make_pipeline(sg.WLKernel(), OneVsOneClassifier(svm)).fit(graphs, y).score(graphs, y) > 0.9
    )


ID_TYPES = int, str, lambda i: 2**60 + i, lambda i: (i, "x"), lambda i: datetime(2024, 1, 1 + i)


def table_of(kind, columns):
    if kind == "rows" or isinstance(columns["source"][0], tuple):
        return list(zip(*columns.values()))
    return {"pandas": pd.DataFrame, "polars": pl.DataFrame, "arrow": pa.table}[kind](columns)


@pytest.mark.parametrize("seed", range(40))
def test_node_order_id_type_container_and_batch_size_change_no_row(seed):
    reference, rng = nx.gnm_random_graph(25, 90, seed=0), np.random.default_rng(seed)
    ids = list(map(ID_TYPES[seed % 5], range(25)))
    edges = rng.permuted(rng.permutation(np.array(reference.edges)), axis=1).tolist()
    columns = {"source": [ids[u] for u, _ in edges], "target": [ids[v] for _, v in edges]}
    order = rng.permutation(25).tolist()
    listed, values = [ids[i] for i in order], [i * 1.5 for i in order]
    series = pd.Series(values, index=pd.Index(listed, tupleize_cols=False))
    node_data = [
        {"node_attributes": dict(zip(listed, values))},
        {"node_attributes": series},
        {"node_attributes": series.to_frame(), "nodes": ids[::-1]},
        {"node_attributes": values, "nodes": listed},
    ][rng.integers(4)]
    table = table_of(rng.choice(["rows", "pandas", "polars", "arrow"]), columns)
    graph = Graph.from_edges(table, **node_data)

    def in_batches(model, X):
        size = rng.integers(1, 40)
        return np.vstack([model.transform(X[i : i + size]) for i in range(0, len(X), size)])

    nodes = NodeFeatureTransformer(graph, features=["attributes", nx.degree]).fit()
    assert in_batches(nodes, ids).tolist() == [[i * 1.5, reference.degree(i)] for i in range(25)]

    # Folds are a hash of the ids, so the reference has the same ids in another order.
    renamed = nx.relabel_nodes(reference, dict(enumerate(ids)))
    X = [(ids[u], ids[v]) for u, v in sample_pairs(reference, random_state=0)[0].tolist()]
    expected = sg.LinkPairFeaturizer(renamed).fit_transform(X)
    assert_same(in_batches(sg.LinkPairFeaturizer(graph).fit(X), X), expected)


def test_two_unrelated_series_are_not_one_table():
    with pytest.raises(ValueError, match="node ids or just row numbers"):
        Graph.from_edges(EDGES, nodes=pd.Series([2, 0, 1]), node_labels=pd.Series(list("abc")))


def test_edge_values_in_another_order_than_their_table_are_refused():
    table = pd.DataFrame({"from": [0, 2], "to": [2, 1], "km": [5, 7]})
    with pytest.raises(ValueError, match="another order"):
        Graph.from_edges(table[::-1], weight=table.km)


def test_the_columns_of_pairs_and_triples_go_by_name():
    graph = Graph.from_edges(EDGES, directed=True)
    assert Pairs(graph, pd.DataFrame({"target": [2], "source": [0]}))[0] == (0, 2)
    facts = pd.DataFrame({"source": ["a"], "target": ["b"], "kind": ["likes"]})
    assert sg.TripleEmbedding(n_components=2).fit(facts).relations_.tolist() == ["likes"]


def test_records_and_arrow_columns():
    assert Graph.from_edges([{"to": v, "from": u} for u, v in EDGES]) == Graph.from_edges(EDGES)
    table = pa.table({"id": [2, 0, 1], "x": [0.5, 1.5, 2.5]})
    graph = Graph.from_edges(EDGES, nodes=table["id"], node_labels=table["x"])
    assert by_id(graph, graph.node_labels) == {2: 0.5, 0: 1.5, 1: 2.5}
    assert degrees(graph).transform(table.select(["id"])).tolist() == [[2], [1], [1]]


@pytest.mark.parametrize("unit", ["D", "s", "ns"])
def test_equal_dates_of_any_type_are_one_node(unit):
    days = np.array(["2024-01-01", "2024-01-02", "2024-01-03"], f"datetime64[{unit}]")
    stamps = list(pd.to_datetime(days))
    mixed = pd.DataFrame({"a": days[:2], "b": pd.Series(stamps[1:], dtype=object)})
    for edges in np.c_[days[:2], days[1:]], mixed:
        for nodes in None, days, list(days), stamps, [stamp.date() for stamp in stamps]:
            adjacency = Graph.from_edges(edges, nodes=nodes).adjacency.toarray()
            assert adjacency.tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
