"""The examples in the manual, the docstrings and examples/ all run."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import skgraph
from devtools.data import data_path

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = skgraph, skgraph.datasets, skgraph.metrics, skgraph.model_selection, skgraph.plotting
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}
PUBLIC = {name: item for name, item in PUBLIC.items() if callable(item)}


def run_example(name, *arguments):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    return subprocess.check_output(command, text=True, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_pages(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(compile(block, page.name, "exec"), names)
    for link in re.findall(r"\]\(([\w./-]+)[#)]", text):
        assert (page.parent / link).exists()


def test_docstrings():
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for name, item in PUBLIC.items():
        for test in finder.find(item, name, module=False, globs={"np": np, **PUBLIC}):
            runner.run(test)
    assert runner.tries > 0
    assert runner.failures == 0


def test_every_public_name_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in PUBLIC if not re.search(rf"\b{name}\b", manual)] == []


@pytest.mark.program
@pytest.mark.parametrize("data", [None, "tu/MUTAG.zip"])
def test_classify_graphs(data):
    output = run_example("classify_graphs.py", "--folds=3", *([data_path(data)] if data else []))
    assert float(re.search(r"Accuracy: ([\d.]+)%", output)[1]) > 78


@pytest.mark.program
@pytest.mark.parametrize(
    ("name", "data", "pattern", "least"),
    [
        ("medici.py", None, r"betweenness: ([\d.]+) times", 2),
        ("airport_activity.py", None, r"applied to small: ([\d.]+)%", 60),
        ("airport_activity.py", "networks/struc2vec", r"applied to brazil: ([\d.]+)%", 60),
        ("compare_kernels.py", None, r"optimal assignment +([\d.]+)%", 90),
        ("missing_links.py", None, r"boosted trees: ([\d.]+)%", 10),
        ("future_contacts.py", None, r"AUC: ([\d.]+)%", 65),
        ("future_contacts.py", "networks/snap/CollegeMsg.txt.gz", r"AUC: ([\d.]+)%", 65),
        ("classify_nodes.py", None, r"Accuracy: ([\d.]+)%", 90),
        ("embedded_links.py", None, r"AUC: ([\d.]+)%", 90),
        ("email_communities.py", None, r"spectral: ([\d.]+)%", 90),
        ("email_communities.py", "networks/snap", r"spectral: ([\d.]+)%", 55),
        ("coauthor_roles.py", None, r"keep their role: ([\d.]+)%", 70),
        ("gene_motifs.py", None, r"030T feed-forward loop +\d+ +[\d.]+ +[\d.]+ +([\d.]+)", 5),
        ("gene_motifs.py", "networks/ecoli/coliInterNoAutoRegVec.txt", r"bi-fan: (\d+)", 202),
        ("missing_facts.py", None, r"Test MRR: ([\d.]+)%", 70),
        ("regress_graphs.py", None, r"R2: ([\d.]+)%", 80),
        ("cluster_graphs.py", None, r"index\): ([\d.]+)%", 90),
    ],
)
def test_examples(name, data, pattern, least):
    output = run_example(name, *([data_path(data)] if data else []))
    assert float(re.search(pattern, output)[1]) > least
