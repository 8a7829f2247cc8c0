"""Reading an edge list, beside pandas reading the same file into a table and no further."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks import ROOT
from benchmarks.inputs import edge_positions, graph_named
from benchmarks.runner import Row
from skgraph.datasets import read_edgelist


def written(name, kind):
    """In random order, and with random ids."""
    path = ROOT / ".cache" / f"{name} {kind}.csv"
    if not path.exists():
        graph, rng = graph_named(name), np.random.default_rng(0)
        ids = rng.permutation(graph.n_nodes)
        ids = np.array([f"P{node:07}" for node in ids], dtype=object) if kind == "text ids" else ids
        frame = pd.DataFrame(
            ids[rng.permutation(edge_positions(graph))], columns=["source", "target"]
        )
        if kind == "weights":
            frame["weight"] = rng.random(len(frame)).round(3)
        frame.to_csv(path, index=False)
    return path


def ours(name, kind):
    return partial(lambda path: read_edgelist(path).n_nodes, written(name, kind))


def pandas(name, kind):
    return partial(lambda path: len(pd.read_csv(path)), written(name, kind))


def assert_whole(name, n_nodes, n_rows):
    assert (n_nodes, n_rows) == (graph_named(name).n_nodes, graph_named(name).n_edges)


ROWS = [
    Row(
        f"Reading: {kind}, {name}",
        partial(ours, name, kind),
        {"pandas": partial(pandas, name, kind)},
        0.5,
        partial(assert_whole, name),
    )
    for name, kind in [
        ("scale-free 100,000", "integer ids"),
        *(("scale-free 1,000,000", kind) for kind in ("integer ids", "weights", "text ids")),
    ]
]
