"""The graphs that every estimator meets."""

import igraph
import networkx as nx
import numpy as np
from scipy import sparse

from skgraph import as_graph


def awkward_graphs():
    """By name. None carries labels."""
    looped = nx.path_graph(4)
    looped.add_edges_from([(0, 0), (2, 2)])
    weighted = nx.cycle_graph(5)
    nx.set_edge_attributes(weighted, dict(zip(weighted.edges, [0.5, 2, 3, 1, 7])), "weight")
    return {
        "no nodes": nx.Graph(),
        "one node": nx.empty_graph(1),
        "no edges": nx.empty_graph(4),
        "one edge": nx.path_graph(2),
        "only a loop": nx.Graph([(0, 0)]),
        "loops": looped,
        "star": nx.star_graph(9),
        "complete": nx.complete_graph(7),
        "long path": nx.path_graph(40),
        "components": nx.disjoint_union_all(
            [nx.cycle_graph(3), nx.path_graph(4), nx.empty_graph(2)]
        ),
        "twin components": nx.disjoint_union(nx.cycle_graph(4), nx.cycle_graph(4)),
        "bipartite": nx.Graph(nx.complete_bipartite_graph(2, 3).edges),
        "tuple ids": nx.grid_2d_graph(3, 4),
        "mixed ids": nx.Graph([("b", 7), (7, "7"), ("7", (1, 2)), (10**12, "b")]),
        "weighted": weighted,
        "multigraph": nx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 0), (2, 2), (2, 2), (2, 3)]),
        "acyclic": nx.DiGraph([(0, 1), (0, 2), (1, 3), (2, 3), (4, 3)]),
        "directed cycle": nx.cycle_graph(5, nx.DiGraph),
        "directed multigraph": nx.MultiDiGraph([(0, 1), (0, 1), (1, 0), (1, 2), (2, 2), (2, 0)]),
    }


def random_graph(seed, kind=nx.Graph, *, n=None, m=None, labels=0, edge_labels=0, weights=False):
    """Loops and, in multigraphs, parallel edges included."""
    rng = np.random.default_rng(seed)
    n = n or int(rng.integers(3, 12))
    graph = kind()
    for node in range(n):
        graph.add_node(node, **({"label": f"L{rng.integers(labels)}"} if labels else {}))
    for u, v in rng.integers(n, size=(m or int(rng.integers(n, 3 * n)), 2)).tolist():
        data = {"label": int(rng.integers(edge_labels))} if edge_labels else {}
        graph.add_edge(u, v, **data, **({"weight": int(rng.integers(1, 5))} if weights else {}))
    return graph


NETWORKX_CLASSES = nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph


def shuffled(graph, seed=0):
    """The same graph with its nodes and edges in another order."""
    rng = np.random.default_rng(seed)
    nodes, edges = list(graph.nodes(data=True)), list(graph.edges(data=True))
    result = type(graph)()
    result.add_nodes_from(nodes[i] for i in rng.permutation(len(nodes)))
    result.add_edges_from(edges[i] for i in rng.permutation(len(edges)))
    return result


# From a simple, unlabelled networkx graph on the nodes 0 … n − 1.
INPUT_TYPES = {
    "Graph": as_graph,
    "multigraph": nx.MultiGraph,
    "dense": nx.to_numpy_array,
    "csr": nx.to_scipy_sparse_array,
    "coo matrix": lambda graph: sparse.coo_matrix(nx.to_scipy_sparse_array(graph)),
    "dict": nx.to_dict_of_lists,
    "igraph": lambda graph: igraph.Graph(len(graph), list(graph.edges)),
}
