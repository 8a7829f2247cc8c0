"""Networks to time on: real ones by name, and generated ones as "kind n"."""

import random
from functools import cache, partial

import numpy as np
from scipy import sparse

from benchmarks import ROOT
from devtools.data import network
from skgraph import Graph, giant_component


def _scale_free(n, edges_per_node):
    import igraph

    random.seed(0)  # igraph draws from Python's generator
    return np.array(igraph.Graph.Barabasi(n, edges_per_node).get_edgelist())


def _grid(n):
    side = round(n**0.5)
    cells = np.arange(side * side).reshape(side, side)
    across, down = (np.stack([c[:, :-1], c[:, 1:]], -1).reshape(-1, 2) for c in (cells, cells.T))
    return np.vstack([across, down])


def _roads(n):
    """A grid that has lost a third of its edges, with its nodes in random order."""
    rng, edges = np.random.default_rng(0), _grid(n)
    return rng.permutation(max(n, edges.max() + 1))[edges[rng.random(len(edges)) < 0.65]]


def _attached(n, n_edges, choose):
    """Each node but the first has ``n_edges`` edges, to the nodes that ``choose`` gives."""
    nodes = np.tile(np.arange(1, n), n_edges)
    return np.column_stack([nodes, choose(nodes, np.random.default_rng(0).integers)])


def _random_arcs(arcs_per_node, n):
    return np.random.default_rng(0).integers(n, size=(arcs_per_node * n, 2))


GENERATORS = {
    "scale-free": lambda n: _scale_free(n, 10 if n >= 100_000 else 5),
    "grid": _grid,
    "roads": _roads,
    "hubs": lambda n: _attached(n, 2, lambda nodes, below: below(np.minimum(nodes, 3))),
    "path": lambda n: _attached(n, 1, lambda nodes, below: nodes - 1),
    "tree": lambda n: _attached(n, 1, lambda nodes, below: below(nodes)),
    "components": lambda n: _attached(
        n, 2, lambda nodes, below: nodes & ~7 | below(8, size=len(nodes))
    ),
    "dense": lambda n: np.random.default_rng(0).integers(int((20 * n) ** 0.5), size=(5 * n, 2)),
    "acyclic": lambda n: _attached(n, 3, lambda nodes, below: below(nodes)),
    "weighted": lambda n: _attached(n, 5, lambda nodes, below: below(n, size=len(nodes))),
    **{f"arcs-{k}": partial(_random_arcs, k) for k in range(1, 9)},
}


def generated_edges(name):
    kind, n = name.split()
    return GENERATORS[kind](int(n.replace(",", "")))


@cache
def graph_named(name):
    if name.split()[0] not in GENERATORS:
        return network(name)
    stored = ROOT / ".cache" / f"{name}.npy"  # so that generating does not count as peak memory
    if not stored.exists():
        stored.parent.mkdir(exist_ok=True)
        np.save(stored, generated_edges(name))
    edges = np.load(stored)
    kind, options = name.split()[0], {}
    if kind == "weighted":
        options = {"weight": np.random.default_rng(0).lognormal(size=len(edges)), "repeats": "sum"}
    directed = kind in ("acyclic", "weighted") or kind.startswith("arcs")
    graph = Graph.from_edges(edges, nodes=range(edges.max() + 1), directed=directed, **options)
    return giant_component(graph) if kind == "roads" else graph


def edge_positions(graph):
    upper = sparse.triu(graph.adjacency)
    return np.column_stack([upper.row, upper.col]).astype(np.int64)


@cache
def igraph_named(name):
    import igraph

    graph = graph_named(name)
    return igraph.Graph(graph.n_nodes, edge_positions(graph))


@cache
def networkit_named(name):
    import networkit

    graph = graph_named(name)
    result = networkit.Graph(graph.n_nodes)
    result.addEdges(tuple(np.ascontiguousarray(edge_positions(graph).T)))
    return result


@cache
def rustworkx_named(name):
    import rustworkx

    graph, result = graph_named(name), rustworkx.PyGraph()
    result.add_nodes_from(range(graph.n_nodes))
    result.add_edges_from_no_data(list(map(tuple, edge_positions(graph).tolist())))
    return result


@cache
def networkx_named(name):
    return graph_named(name).to_networkx()
