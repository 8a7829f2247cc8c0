"""How well roles tell the quartiles of airports' activity apart, beside k-means and GraphRole."""

import os
import subprocess
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import scale

from benchmarks.inputs import edge_positions
from benchmarks.runner import table_row
from devtools.data import airports
from skgraph import ReFeX, RolX

_GRAPHROLE = """
import sys, warnings, graphrole, networkx, numpy
warnings.simplefilter("ignore")
numpy.random.seed(0)
graph = networkx.Graph(eval(sys.stdin.read()))
extractor = graphrole.RoleExtractor(n_roles=None)
extractor.extract_role_factors(graphrole.RecursiveFeatureExtractor(graph).extract_features())
print(*(extractor.roles[node] for node in sorted(graph)))
"""


def graphrole(graph):
    command, edges = [os.environ["GRAPHROLE_PYTHON"], "-c", _GRAPHROLE], edge_positions(graph)
    return subprocess.check_output(command, input=str(edges.tolist()), text=True).split()


def k_means(graph):
    features = scale(ReFeX(log_scale=True).fit_transform(graph))
    return KMeans(4, n_init=10, random_state=0).fit_predict(features)


@dataclass
class AccuracyRow:
    title: str
    find_roles: object

    @property
    def name(self):
        return f"Accuracy of roles: {self.title}"

    def cell(self, name):
        graph, activity = airports(name)
        roles = self.find_roles(graph)
        score = normalized_mutual_info_score(activity, roles)
        return f"{name} {score:.2f} ({len(np.unique(roles))} roles)"

    def run(self):
        return table_row(self.name, *map(self.cell, ("brazil", "europe", "usa")))


ROWS = [AccuracyRow("RolX", RolX().fit_predict), AccuracyRow("k-means", k_means)]
if "GRAPHROLE_PYTHON" in os.environ:
    ROWS.append(AccuracyRow("GraphRole", graphrole))
