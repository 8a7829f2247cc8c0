import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "skgraph"
LAYERS = [
    ["graph"],
    ["algorithms"],
    ["base"],
    ["datasets", "metrics", "model_selection"],
    ["embedding", "kernels", "links", "motifs", "nodes", "relational"],
    ["plotting"],
]
LEVEL = {folder: level for level, folders in enumerate(LAYERS) for folder in folders}


def test_imports_point_down():
    upward = []
    for file in PACKAGE.glob("*/**/*.py"):
        own = file.relative_to(PACKAGE).parts[0]
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "skgraph":
                other = [*node.module.split("."), "the top level"][1]
                if other != own and LEVEL.get(other, len(LAYERS)) >= LEVEL[own]:
                    upward.append(f"{file.name} imports {node.module}")
    assert upward == []


@pytest.mark.program
def test_the_core_runs_without_the_extras():
    code = """
import sys
sys.modules.update(dict.fromkeys(["networkx", "igraph", "rdkit", "matplotlib", "dask"]))
import skgraph
print(skgraph.WLKernel().fit_transform([{0: [1]}, [[0, 1], [0, 0]]]).sum())
try:
    skgraph.plotting.plot_graph({0: [1]})
except ImportError as error:
    print(error)
"""
    total, message = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert total == "4.0"
    assert 'the extra "plot"' in message
