"""Every estimator on awkward shapes, at two sizes: seconds at the larger, and how they grew."""

import multiprocessing
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

import skgraph as sg
from benchmarks import catalog
from benchmarks.inputs import graph_named
from benchmarks.runner import least_time, own_process, table_row
from skgraph.datasets import make_graph_classification
from skgraph.model_selection import sample_pairs

SIZES = 2_000, 20_000  # nodes
SHAPES = "hubs", "path", "tree", "grid", "dense", "components", "acyclic", "weighted"
_PATIENCE = 30


def _generated(n_graphs, min_nodes, max_nodes):
    sizes = {"min_nodes": min_nodes, "max_nodes": max_nodes}
    return list(make_graph_classification(n_graphs, **sizes, random_state=0)[0])


def _labelled(graph):
    labels = np.random.default_rng(0).integers(5, size=graph.n_nodes)
    return sg.Graph(graph.adjacency, node_labels=labels)


def _copies(shape, n):
    return [_labelled(graph_named(f"{shape} {n // 10}"))] * 10


COLLECTIONS = {
    "tiny graphs": lambda n: _generated(n // 5, 6, 8),
    "one huge": lambda n: [*_generated(100, 10, 30), _labelled(graph_named(f"scale-free {n}"))],
    **{f"ten of {shape}": partial(_copies, shape) for shape in ("hubs", "path", "grid", "dense")},
}


@cache
def _collection(shape, n):
    return sg.GraphCollection(COLLECTIONS[shape](n))


def on_graphs(estimator, shape, n):
    return partial(catalog.new(estimator).fit_transform, _collection(shape, n))


def on_samples(samples, estimator, shape, n):
    graph = graph_named(f"{shape} {n}")
    return partial(catalog.new(estimator).set_params(graph=graph).fit_transform, samples(graph))


def on_graph(function, shape, n):
    return partial(function, graph_named(f"{shape} {n}"))


def all_nodes(graph):
    return graph.node_ids


def non_edges(graph):
    X, y = sample_pairs(graph, negative_ratio=1000 / graph.n_edges, random_state=0)
    return X[y == 0]


def _seconds_at_each_size(prepare):
    prepare(SIZES[0])()  # compiles
    return [least_time(prepare(n)) for n in SIZES]


@dataclass
class ShapeRow:
    title: str
    prepare: object
    shapes: tuple = SHAPES

    @property
    def name(self):
        return f"Shapes: {self.title}"

    def cell(self, pool, shape):
        try:
            call = pool.apply_async(_seconds_at_each_size, (partial(self.prepare, shape),))
            small, large = call.get(_PATIENCE)
        except (ValueError, OverflowError, MemoryError) as error:
            return f"refused ({str(error)[:60]})"
        return f"{large:.2g} (×{large / small:.0f})"

    def run(self):
        cells, pool = [], own_process()
        for shape in self.shapes:
            try:
                cells.append(f"{shape} {self.cell(pool, shape)}")
            except multiprocessing.TimeoutError:
                cells.append(f"{shape} over {_PATIENCE}")
                pool.terminate()
                pool = own_process()
        pool.terminate()
        return table_row(self.name, *cells)


def _rows(estimators, prepare, shapes=SHAPES):
    return [ShapeRow(type(e).__name__, partial(prepare, e), shapes) for e in estimators]


ROWS = [
    *_rows(catalog.OF_GRAPHS, on_graphs, tuple(COLLECTIONS)),
    *_rows(catalog.OF_NODES, partial(on_samples, all_nodes)),
    ShapeRow(
        "HOPE, Adamic-Adar",
        partial(on_samples, all_nodes, sg.HOPE(similarity="adamic_adar", **catalog.JOBS)),
    ),
    *_rows(catalog.OF_PAIRS[:1], partial(on_samples, non_edges)),
    *(ShapeRow(name, partial(on_graph, function)) for name, function in catalog.FUNCTIONS.items()),
]

# Random directed graphs of 1 to 8 arcs a node: sparse, but far too wide to factorise.
ARCS = tuple(f"arcs-{k}" for k in range(1, 9))
ROWS += [
    replace(row, title=f"directed, {row.title}", shapes=ARCS)
    for row in ROWS
    if row.shapes == SHAPES
]
