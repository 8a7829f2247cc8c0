"""Every estimator through every way in, beside its own time on a ready `Graph`: the floor."""

import time
from dataclasses import dataclass
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from benchmarks import catalog
from benchmarks.runner import table_row
from devtools.data import network, tu
from skgraph import Graph
from skgraph.model_selection import sample_pairs

COLUMNS = "floor", "networkx", "scipy", "dataframe, text ids", "transform", "one row", "search"


def seconds(call):
    times = []
    while len(times) < 5 and sum(times) < 0.3:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def search(estimator, X):
    """Three folds and three values of alpha, with the estimator's own `memory` if it has one."""
    with TemporaryDirectory() as folder:
        caches = {name: folder for name in estimator.get_params() if name.endswith("memory")}
        pipeline = make_pipeline(clone(estimator).set_params(**caches), RidgeClassifier())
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
    return [*fits, *later_calls(clone(estimator), graphs)]


def calls_on_one_graph(estimator, samples):
    graph = network("Yeast")
    X, edges = samples(graph), pd.DataFrame(graph.edges.astype(str))
    forms = [(lambda form=form: form, X) for form in (graph, graph.to_networkx(), graph.adjacency)]
    forms.append((lambda: Graph.from_edges(edges), X.astype(str)))
    fits = [lambda g=g, X=X: estimator.set_params(graph=g()).fit_transform(X) for g, X in forms]
    return [*fits, *later_calls(clone(estimator).set_params(graph=graph), X)]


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
        estimator = clone(self.estimator)
        calls = (
            calls_on_one_graph(estimator, self.samples)
            if self.samples
            else calls_on_graphs(estimator)
        )
        cells = (f"{name} {1000 * seconds(call):.3g}" for name, call in zip(COLUMNS, calls))
        return table_row(f"{self.name}, ms", *cells)


ROWS = [
    *map(InterfaceRow, catalog.OF_GRAPHS),
    *(InterfaceRow(e, lambda graph: graph.node_ids) for e in catalog.OF_NODES),
    *(InterfaceRow(e, non_edges) for e in catalog.OF_PAIRS),
    *(InterfaceRow(e, lambda graph: graph.node_ids.reshape(-1, 5)) for e in catalog.OF_SETS),
]
