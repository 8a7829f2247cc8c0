"""ReFeX and RolX beside GraphRole, which needs an environment of its own."""

import os
import subprocess
from functools import partial

from benchmarks import THREADS
from benchmarks.inputs import edge_positions, graph_named
from benchmarks.runner import OutsideTime, Row
from skgraph import ReFeX, RolX

_GRAPHROLE = """
import sys, time, warnings, graphrole, networkx
warnings.simplefilter("ignore")
graph = networkx.Graph(eval(sys.stdin.read()))
start = time.perf_counter()
features = graphrole.RecursiveFeatureExtractor(graph).extract_features()
graphrole.RoleExtractor(n_roles=None).extract_role_factors(features)
print(time.perf_counter() - start)
"""


def ours(estimator, name):
    return partial(estimator(n_jobs=THREADS).fit_transform, graph_named(name))


def graphrole(name):
    def call():
        if "GRAPHROLE_PYTHON" not in os.environ:
            raise ModuleNotFoundError("graphrole")
        command, edges = (
            [os.environ["GRAPHROLE_PYTHON"], "-c", _GRAPHROLE],
            edge_positions(graph_named(name)),
        )
        return OutsideTime(subprocess.check_output(command, input=str(edges.tolist()), text=True))

    return call


ROWS = [
    # The two prune and choose differently, so their roles are not compared.
    Row(
        "Roles: ReFeX and RolX, USA airports",
        partial(ours, RolX, "USA airports"),
        {"GraphRole": partial(graphrole, "USA airports")},
        50,
        lambda *_: None,
    ),
    Row("Roles: ReFeX, USA airports", partial(ours, ReFeX, "USA airports")),
    *(
        Row(f"Role scale: ReFeX and RolX, {name}", partial(ours, RolX, name))
        for name in ("scale-free 100,000", "scale-free 1,000,000", "roads 1,000,000")
    ),
]
