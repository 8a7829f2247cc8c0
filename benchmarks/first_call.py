"""A whole script's time, in units of the time to import scikit-learn."""

import compileall
import os
import pickle
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

from benchmarks import ROOT, catalog
from benchmarks.runner import table_row
from devtools.data import data_path
from skgraph import TripleEmbedding

IMPORTS = """
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
"""
SCRIPT = f"""{IMPORTS}
import sys, skgraph
X, y = skgraph.datasets.read_tu(sys.argv[1], return_X_y=True)
cross_val_score(make_pipeline(skgraph.WLKernel(), SVC(kernel="precomputed")), X, y, cv=10)
"""


@dataclass
class FirstCall:
    name: str = "First call, cross-validating WL on MUTAG"

    def run(self):
        compileall.compile_dir(ROOT / "skgraph", quiet=1)  # as pip does
        rounds = []
        for _ in range(5):
            with tempfile.TemporaryDirectory() as cache:
                scripts = SCRIPT, SCRIPT, "import sklearn"
                rounds.append([_seconds(script, cache) for script in scripts])
        cold, warm, unit = map(statistics.median, zip(*rounds))
        return table_row(
            self.name,
            f"{warm:.3g}",
            f"{cold:.3g}",
            "",
            f"`import sklearn` {unit:.3g}",
            f"{warm / unit:.2f} imports; {cold / unit:.1f} compiling",
            "≤ 2; ≤ 8" + (" MISSED" if warm > 2 * unit or cold > 8 * unit else ""),
        )


def _seconds(script, cache):
    command = [sys.executable, "-c", script, data_path("tu/MUTAG.zip")]
    start = time.perf_counter()
    subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)
    return time.perf_counter() - start


FIRST_FIT = """
import pickle, sys, time, numpy as np, skgraph
edges = np.random.default_rng(0).integers(600, size=(1500, 2))
graph = skgraph.Graph.from_edges(edges, label=[0] * len(edges))
estimator, kind = pickle.load(sys.stdin.buffer)
pairs = skgraph.model_selection.split_edges(graph, random_state=0)
X = {"graphs": [graph], "sets": [skgraph.Nodes(graph)]}
X["pairs"] = skgraph.Pairs(pairs.graph, pairs.X_test)
start = time.perf_counter()
estimator.fit_transform(X.get(kind, graph))
print(time.perf_counter() - start)
"""


@dataclass
class FirstFit:
    """The first `fit_transform` of a process on 600 nodes, with the loops on disk and without."""

    estimator: object
    kind: str

    @property
    def name(self):
        return f"First fit: {type(self.estimator).__name__}"

    def run(self):
        command, job = [sys.executable, "-c", FIRST_FIT], pickle.dumps((self.estimator, self.kind))
        with tempfile.TemporaryDirectory() as cache:
            options = {"input": job, "env": os.environ | {"NUMBA_CACHE_DIR": cache}}
            cold, warm = (float(subprocess.check_output(command, **options)) for _ in range(2))
        return table_row(self.name, f"{warm:.2f}", f"{cold:.2f}", *[""] * 4)


KINDS = {
    "graphs": catalog.OF_GRAPHS,
    "nodes": catalog.OF_NODES,
    "pairs": catalog.OF_PAIRS,
    "sets": catalog.OF_SETS,
    "triples": [TripleEmbedding()],
}
ROWS = [FirstCall(), *(FirstFit(item, kind) for kind, items in KINDS.items() for item in items)]
