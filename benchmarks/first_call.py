"""A whole script's time, in units of the time to import scikit-learn."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

from benchmarks.runner import table_row
from devtools.data import data_path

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


ROWS = [FirstCall()]
