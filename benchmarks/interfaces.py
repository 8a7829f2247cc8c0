"""Every estimator through every way in, beside its own time on a ready `Graph`: the floor."""

from dataclasses import dataclass
from functools import partial

import networkx as nx
import numpy as np
import pandas as pd
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import skgraph as sg
from benchmarks import catalog
from benchmarks.runner import least_time, table_row
from devtools.data import network, tu
from skgraph.model_selection import sample_pairs

COLUMNS = "floor", "networkx", "scipy", "dataframe, text ids", "transform", "one row", "search"


def search(estimator, X):
    """Three folds and three values of alpha."""
    pipeline = make_pipeline(catalog.new(estimator), RidgeClassifier())
    grid = GridSearchCV(pipeline, {"ridgeclassifier__alpha": [0.1, 1, 10]}, cv=3)
    grid.fit(X, np.arange(len(X)) % 2)


def later_calls(estimator, X):
    estimator.fit(X)
    return [
        lambda: estimator.transform(X),
        lambda: estimator.transform(X[:1]),
        lambda: search(estimator, X),
    ]


def calls_on_graphs(estimator):
    graphs = tu("PTC_MR")[0]
    as_networkx, matrices = [g.to_networkx() for g in graphs], [g.adjacency for g in graphs]
    named = pd.DataFrame({"graph": [nx.relabel_nodes(g, str) for g in as_networkx]})
    fits = [lambda X=X: estimator.fit_transform(X) for X in (graphs, as_networkx, matrices, named)]
    return [*fits, *later_calls(catalog.new(estimator), graphs)]


def forms_of(graph):
    """Functions that give the graph in each form. The last has its ids as text."""
    edges = pd.DataFrame(graph.edges.astype(str))
    ready = [lambda form=form: form for form in (graph, graph.to_networkx(), graph.adjacency)]
    return [*ready, lambda: sg.Graph.from_edges(edges)]


def calls_on_one_graph(estimator, samples):
    graph = network("Yeast")
    X = samples(graph)
    forms = zip(forms_of(graph), (X, X, X, X.astype(str)))
    fits = [lambda g=g, X=X: estimator.set_params(graph=g()).fit_transform(X) for g, X in forms]
    return [*fits, *later_calls(catalog.new(estimator).set_params(graph=graph), X)]


def timed_row(name, calls):
    cells = (f"{column} {1000 * least_time(call):,.1f}" for column, call in zip(COLUMNS, calls))
    return table_row(f"{name}, ms", *cells)


def non_edges(graph):
    X, y = sample_pairs(graph, random_state=0)
    return X[y == 0]


@dataclass
class InterfaceRow:
    estimator: object
    samples: object = None

    @property
    def name(self):
        return f"Interfaces: {type(self.estimator).__name__}"

    def run(self):
        estimator = catalog.new(self.estimator)
        calls = (
            calls_on_one_graph(estimator, self.samples)
            if self.samples
            else calls_on_graphs(estimator)
        )
        return timed_row(self.name, calls)


@dataclass
class FunctionRow:
    title: str
    function: object

    @property
    def name(self):
        return f"Interfaces: {self.title}"

    def run(self):
        calls = [
            partial(lambda make: self.function(make()), make) for make in forms_of(network("Yeast"))
        ]
        return timed_row(self.name, calls)


ROWS = [
    *(FunctionRow(*item) for item in catalog.FUNCTIONS.items()),
    *map(InterfaceRow, catalog.OF_GRAPHS),
    *(InterfaceRow(e, lambda graph: graph.node_ids) for e in catalog.OF_NODES),
    *(InterfaceRow(e, non_edges) for e in catalog.OF_PAIRS),
    *(InterfaceRow(e, lambda graph: graph.node_ids.reshape(-1, 5)) for e in catalog.OF_SETS),
]
