"""From an edge file to a graph, beside NetworKit's reader, and pandas with scipy."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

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
            frame["weight"] = 1 + rng.random(len(frame)).round(3)
        frame.to_csv(path, index=False, float_format="%.3f")
    return path


def ours(path, kind):
    return read_edgelist(path).n_nodes


def pandas_and_scipy(path, kind):
    """The quickest way that we know: no repeats are merged, and no id or weight is checked."""
    frame = pd.read_csv(path)
    codes, ids = pd.factorize(pd.concat([frame.source, frame.target]))
    weights = frame.weight.to_numpy() if kind == "weights" else np.ones(len(frame))
    matrix = sparse.csr_array((weights, tuple(codes.reshape(2, -1))), shape=(len(ids),) * 2)
    return (matrix + matrix.T).shape[0]


def networkit(path, kind):
    from networkit.graphio import EdgeListReader

    header_as_comment = "s"
    reader = EdgeListReader(",", 0, header_as_comment, continuous=kind != "text ids")
    return reader.read(str(path)).numberOfNodes()


def reading(reader, name, kind):
    return partial(reader, written(name, kind), kind)


PEERS = {"pandas and scipy": pandas_and_scipy, "NetworKit": networkit}
ROWS = [
    Row(
        f"Reading: {kind}, {name}",
        partial(reading, ours, name, kind),
        {peer: partial(reading, reader, name, kind) for peer, reader in PEERS.items()},
        2,
    )
    for name, kind in [
        ("scale-free 100,000", "integer ids"),
        *(("scale-free 400,000", kind) for kind in ("integer ids", "weights", "text ids")),
        ("scale-free 1,000,000", "integer ids"),
    ]
]
