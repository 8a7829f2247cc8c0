"""The estimates behind `max_hours`, as multiples of the time that a job takes on one thread."""

import re
import time
from dataclasses import dataclass
from functools import partial

import skgraph as sg
from benchmarks.inputs import graph_named
from benchmarks.runner import table_row
from skgraph.model_selection import sample_pairs

SHAPES = "scale-free", "roads", "arcs-1", "arcs-2", "arcs-3", "arcs-8"
_BRIEF = 0.2  # seconds, below which the time is mostly that of reading the input


def fitted(estimator, samples=lambda graph: graph, **options):
    def prepare(graph):
        X = samples(graph)
        return lambda max_hours: estimator(max_hours=max_hours, **options).fit_transform(X)

    return prepare


def node_feature(name, **options):
    return fitted(sg.NodeFeatureTransformer, features=[name], **options)


def pair_feature(name, n_pairs):
    def samples(graph):
        X, y = sample_pairs(graph, n_pairs / graph.n_edges, random_state=0)
        return sg.Pairs(graph, X[y == 0])

    return fitted(sg.LinkPairFeaturizer, samples, features=[name])


def called(function, **options):
    return lambda graph: partial(function, graph, **options)


def users_and_items(graph):
    bipartite = sg.Graph.from_edges(
        graph.edges % [graph.n_nodes, graph.n_nodes // 20], bipartite=True
    )
    return partial(sg.recommend_links, bipartite)


JOBS = {
    "closeness": (node_feature("closeness"), 30_000),
    "betweenness": (node_feature("betweenness"), 10_000),
    "weighted betweenness": (node_feature("betweenness", distance="weight"), 4_000),
    "73 orbits": (fitted(sg.GraphletDegreeVector), 200_000),
    "Node2Vec": (fitted(sg.Node2Vec), 3_000),
    "shortest-path kernel": (fitted(sg.ShortestPathKernel, lambda graph: [graph]), 25_000),
    "motif test": (called(sg.motif_significance), 8_000),
    "count of 4-motifs": (called(sg.count_motifs, size=4), 200_000),
    "pair Katz": (pair_feature("katz", 2000), 30_000),
    "pair PageRank": (pair_feature("pagerank", 2000), 20_000),
    "pair distance": (pair_feature("shortest_path", 10_000), 50_000),
    "recommend by Katz": (called(sg.recommend_links, scorer="katz"), 5_000),
    "recommend, bipartite": (users_and_items, 15_000),
}


@dataclass
class EstimateRow:
    title: str
    prepare: object
    n_nodes: int

    @property
    def name(self):
        return f"Estimates: {self.title}"

    def cell(self, shape):
        """The limit is raised past each refusal, and the last one has the estimate."""
        self.prepare(graph_named(f"{shape} 2000"))(max_hours=None)  # compiles
        call, hours = self.prepare(graph_named(f"{shape} {self.n_nodes}")), 0
        while True:
            try:
                start = time.perf_counter()
                call(max_hours=1.5 * hours)
                seconds = time.perf_counter() - start
                brief = " (brief)" * (seconds < _BRIEF)
                return f"{shape} {3600 * hours / seconds:.2g}× of {seconds:.2g} s{brief}"
            except ValueError as error:
                hours = float(re.search(r"about (\S+) hours", str(error))[1])

    def run(self):
        return table_row(self.name, *map(self.cell, SHAPES))


ROWS = [EstimateRow(title, *job) for title, job in JOBS.items()]
