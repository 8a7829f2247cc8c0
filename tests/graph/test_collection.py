import pickle

import networkx as nx
import numpy as np
import pytest
from scipy import sparse
from sklearn.model_selection import train_test_split

from skgraph import Graph, GraphCollection, as_graph
from tests.kit.graphs import awkward_graphs, random_graph

SOURCES = [
    *awkward_graphs().values(),
    random_graph(0, labels=3, edge_labels=2),
    np.triu(np.ones((3, 3))),
    np.ones((2, 2)),
    Graph.from_edges([(7, 7), (7, 7)], bipartite=True, time=[1, 2], label=["b", "a"]),
    Graph(np.eye(2), node_labels=["L2", "new"]),
]
GRAPHS = list(map(as_graph, SOURCES))


def test_every_graph_comes_back_whole():
    collection = GraphCollection(SOURCES)
    assert list(collection) == list(np.asarray(collection)) == GRAPHS
    assert list(pickle.loads(pickle.dumps(collection))) == GRAPHS
    assert (collection.shape, collection.ndim) == ((len(GRAPHS),), 1)
    assert (collection.adjacency != sparse.block_diag([g.adjacency for g in GRAPHS])).nnz == 0
    assert list(GraphCollection(SOURCES * 30)) == GRAPHS * 30


@pytest.mark.parametrize(
    "key",
    [
        slice(3, 9),
        slice(9, 3),
        slice(None, None, -2),
        [5, 0, 5, -1],
        [],
        np.arange(len(GRAPHS)) % 3 == 0,
    ],
)
def test_indexes_like_an_array(key):
    collection = GraphCollection(SOURCES)
    expected = [GRAPHS[i] for i in np.arange(len(GRAPHS))[key]]
    assert list(collection[key]) == list(collection[key, ...]) == expected
    assert collection[-1] == GRAPHS[-1]


@pytest.mark.parametrize("key", [99, -99, [99], [True], (0, 1), [[0]]])
def test_bad_indices(key):
    with pytest.raises(IndexError):
        GraphCollection(SOURCES)[key]


def test_train_test_split():
    train, _, rows, _ = train_test_split(GraphCollection(SOURCES), range(len(SOURCES)))
    assert isinstance(train, GraphCollection)
    assert list(train) == [GRAPHS[row] for row in rows]


@pytest.mark.parametrize(
    ("graphs", "message"),
    [
        ([np.eye(2)] * 700 + [np.ones((2, 3))], r"X\[700\] is not a square matrix"),
        ([nx.Graph(), None], r"X\[1\] is not a graph.*RDKit"),
        ([[0, 1], [1, 0]], "single graph"),
        ([Graph([[0]], node_attributes=[1]), Graph([[0]])], r"X\[1\] has 0 node attributes"),
        ("MUTAG", "sequence of graphs"),
    ],
)
def test_errors_name_cause_and_place(graphs, message):
    with pytest.raises((ValueError, TypeError), match=message):
        GraphCollection(graphs)
