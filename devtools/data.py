"""The real data sets, in the folder that SKGRAPH_DATA names."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from scipy.io import loadmat

from skgraph import Graph
from skgraph.datasets import read_tu


class NoDataError(RuntimeError):
    pass


def data_path(relative):
    if "SKGRAPH_DATA" not in os.environ:
        raise NoDataError("Set SKGRAPH_DATA to the folder of real data sets (docs/development.md).")
    return Path(os.environ["SKGRAPH_DATA"]) / relative


@cache
def tu(name):
    return read_tu(data_path(f"tu/{name}.zip"), return_X_y=True)


SEAL = ("USAir", "NS", "PB", "Yeast", "Celegans", "Power", "Router", "Ecoli")
_NETWORKS = {
    "CA-GrQc": "snap/CA-GrQc.txt.gz",
    "email-Eu-core": "snap/email-Eu-core.txt",
    "Facebook": "snap/facebook_combined.txt.gz",
    "USA airports": "struc2vec/usa-airports.edgelist",
}


LABELLED = {"PPI": "PPI_subgraph", "Wikipedia": "Wikipedia", "BlogCatalog": "blogcatalog"}


@cache
def labelled_network(name):
    """The graph, loops included, and a boolean table of nodes by labels."""
    content = loadmat(data_path(f"networks/labelled/{LABELLED[name]}.mat"))
    return Graph(content.get("net", content.get("network"))), content["group"].toarray() > 0


@cache
def network(name):
    """Undirected. Only the labelled networks keep their loops."""
    if name in SEAL:
        return Graph(loadmat(data_path(f"networks/seal/{name}.mat"))["net"])
    if name in LABELLED:
        return labelled_network(name)[0]
    edges = np.loadtxt(data_path(f"networks/{_NETWORKS[name]}"), dtype=int)
    return Graph.from_edges(edges[edges[:, 0] != edges[:, 1]], nodes=np.unique(edges))


@cache
def directed_network(name):
    """Without loops."""
    path, columns = {
        "E. coli": ("ecoli/coliInterNoAutoRegVec.txt", (1, 0)),
        "Cora": ("cora/cora.cites.gz", (1, 0)),
        "email-Eu-core": (_NETWORKS["email-Eu-core"], (0, 1)),
    }[name]
    arcs = np.loadtxt(data_path(f"networks/{path}"), dtype=int, usecols=columns)
    return Graph.from_edges(arcs[arcs[:, 0] != arcs[:, 1]], directed=True)


@cache
def airports(name):
    """The air routes of "brazil", "europe" or "usa", and each airport's quartile of activity."""
    folder = data_path("networks/struc2vec")
    ids, activity = np.loadtxt(folder / f"labels-{name}-airports.txt", int, skiprows=1).T
    routes = np.loadtxt(folder / f"{name}-airports.edgelist", int)
    return Graph.from_edges(routes, nodes=ids), activity


@cache
def triples(name):
    """The training, validation and test triples."""
    paths = (
        next(data_path(f"triples/{name}").glob(f"{part}.txt*"))
        for part in ("train", "valid", "test")
    )
    return [np.loadtxt(path, dtype=str, delimiter="\t", comments=None) for path in paths]
