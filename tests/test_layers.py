import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest

import skgraph

PACKAGE = Path(__file__).parent.parent / "skgraph"
LAYERS = [
    ["graph"],
    ["_algorithms.core"],
    ["_algorithms.linalg", "_algorithms.paths", "_algorithms.embedding"],
    ["_algorithms.kernels", "_algorithms.pairs"],
    ["_algorithms.graphlets"],
    ["_algorithms.motifs", "_algorithms.roles"],
    ["_base"],
    ["datasets", "metrics", "model_selection"],
    ["embedding", "kernels", "links", "motifs", "nodes", "relational"],
    ["plotting"],
]
LEVEL = {room: level for level, rooms in enumerate(LAYERS) for room in rooms}


def imports():
    """Each module of a subpackage, with each module that it imports."""
    for file in PACKAGE.glob("*/**/*.py"):
        own = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield own, node.module
            elif isinstance(node, ast.Import):
                yield from (
                    (own, f"{alias.name}.") for alias in node.names if alias.name != "skgraph"
                )


def room_of(module):
    return next((room for room in LEVEL if f"{module}.".startswith(f"skgraph.{room}.")), module)


def test_imports_point_down():
    pairs = {(room_of(own), room_of(other)) for own, other in imports() if "skgraph" in other}
    upward = [(a, b) for a, b in pairs if a != b and LEVEL.get(b, len(LAYERS)) >= LEVEL[a]]
    assert len(pairs) > 30
    assert upward == []


def test_storage_knows_nothing_of_conversion():
    users = {own for own, other in imports() if other.startswith("skgraph.graph.convert")}
    assert users
    assert not [own for own in users if own.startswith("skgraph.graph.storage")]


def test_numba_stands_in_core_alone():
    users = {room_of(own) for own, other in imports() if other.startswith(("numba", "llvmlite"))}
    assert users == {"_algorithms.core"}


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


def public_classes():
    modules = skgraph, skgraph.datasets, skgraph.model_selection
    items = (getattr(module, name) for module in modules for name in module.__all__)
    return [item for item in items if isinstance(item, type)]


@pytest.mark.parametrize("kind", public_classes(), ids=lambda kind: kind.__name__)
def test_a_class_shows_its_source_and_has_few_ancestors(kind):
    assert f"class {kind.__name__}" in inspect.getsource(kind)
    assert sum(parent.__module__.startswith("skgraph") for parent in kind.__mro__[1:]) <= 3
