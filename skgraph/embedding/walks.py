"""Random walks on a user's graph."""

from typing import Any

import numpy as np

from skgraph._algorithms.core.ranges import BATCH_COST, even_ranges
from skgraph._algorithms.embedding.walker import Walker
from skgraph._base.limits import require_memory
from skgraph._base.parallel import JobRunner
from skgraph._base.parameters import check_integer, check_positive, seed_from
from skgraph.embedding.laplacians import undirected_adjacency
from skgraph.graph import Graph, as_graph
from skgraph.graph.storage.holder import index_of
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike, Seed
from skgraph.graph.validation import checked_adjacency


def walker_of(graph: Graph, directed: bool = True) -> Walker:
    if graph.directed and not directed:
        return Walker.of(undirected_adjacency(graph), True)
    return Walker.of(checked_adjacency(graph), not graph.directed)


def check_walk_parameters(p: Any, q: Any, walk_length: Any, n_walks: Any) -> None:
    check_positive(p, "p")
    check_positive(q, "q")
    check_integer(walk_length, "walk_length", 1)
    check_integer(n_walks, "n_walks", 1)


def random_walks(
    graph: GraphLike,
    *,
    p: float = 1,
    q: float = 1,
    walk_length: int = 80,
    n_walks: int = 10,
    nodes: Any = None,
    n_jobs: int | None = None,
    verbose: int = 0,
    random_state: Seed = None,
) -> Array:
    """Walks that follow arcs in proportion to their weights, with node2vec's bias.

    Parameters
    ----------
    graph : graph
    p, q : float, default=1
        After the step t → v, the arc back to t counts 1/p times its weight, an arc to a successor
        of t once, and any other 1/q times.
    walk_length : int, default=80
        The number of nodes in a walk.
    n_walks : int, default=10
        From each start.
    nodes : sequence of node ids, optional
        The starts. By default all nodes.
    n_jobs, verbose, random_state
        As in scikit-learn. The walks do not depend on `n_jobs`.

    Returns
    -------
    ndarray of int32, of shape (n_walks × the number of starts, walk_length)
        Positions in ``graph.node_ids``, one walk a row, padded with −1 after a dead end. The first
        walk of every start comes first, then the second.

    Examples
    --------
    >>> random_walks(Graph.from_edges([("a", "b")], directed=True), walk_length=3, n_walks=1)
    array([[ 0,  1, -1],
           [ 1, -1, -1]], dtype=int32)
    """
    check_walk_parameters(p, q, walk_length, n_walks)
    graph = as_graph(graph)
    starts = np.arange(graph.n_nodes) if nodes is None else index_of(graph).require(nodes, "nodes")
    shape = len(starts) * int(n_walks), int(walk_length)
    advice = "Take a part of the starts at a time, with nodes=. Node2Vec does not store its walks."
    require_memory(4 * shape[0] * shape[1], f"An array of {shape[0]:,} walks", advice)
    walker, seed, walks = walker_of(graph), seed_from(random_state), np.empty(shape, np.int32)
    walks[:, 0] = np.tile(starts, n_walks)
    JobRunner("random_walks", n_jobs, verbose).fill(
        lambda start, stop: walker.walk(p, q, seed, start, walks[start:stop]),
        even_ranges(len(walks), 30 * walks.size / BATCH_COST),
        "walks",
    )
    return walks
