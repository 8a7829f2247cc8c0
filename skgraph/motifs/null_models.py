"""Random graphs with the degrees of a given one."""

import numpy as np

from skgraph._algorithms.motifs.configuration import paired_at_random
from skgraph._algorithms.motifs.switching import Switcher
from skgraph._base.parameters import check_flag, check_positive, seed_from
from skgraph.graph import Graph, as_graph
from skgraph.graph.storage.assembly import assemble
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import simplified
from skgraph.graph.types import GraphLike, Seed
from skgraph.motifs.inputs import skeleton_of


def switch_edges(graph: GraphLike, *, n_switches: float = 10, random_state: Seed = None) -> Graph:
    """A uniformly random simple graph in which each node keeps its in-, out- and mutual degree.

    The start is the simple graph, without loops, repeats or edge data. Nodes keep their data, and
    a bipartite graph its sides. Where no switch is possible, the edges come back as they are.

    Parameters
    ----------
    graph : graph
    n_switches : float, default=10
        Moves tried for each edge, and at least 500 in all. Raise it for very dense graphs, where
        most moves fail.
    random_state : int or RandomState, optional

    Examples
    --------
    >>> switch_edges(Graph.from_edges([(0, 1), (2, 3), (3, 4)])).adjacency.sum(axis=1)
    array([1., 1., 1., 2., 1.])
    """
    check_positive(n_switches, "n_switches", 1e6)
    graph = as_graph(graph)
    switcher = Switcher(skeleton_of(store_of(graph)), graph.sides, n_switches)
    arcs = switcher.sample(seed_from(random_state), 0, 1)[0].arcs()
    return Graph._of(_with_edges(store_of(graph), *arcs, mirror=False))


def configuration_model(
    graph: GraphLike, *, simple: bool = True, random_state: Seed = None
) -> Graph:
    """The graph with the ends of its edges paired anew, at random.

    The start is the simple graph, as for `switch_edges`. Mutual pairs are not kept.

    Parameters
    ----------
    graph : graph
    simple : bool, default=True
        Erase the loops and repeated edges that arise, which lowers the degrees of hubs. With
        False they stay, in a multigraph with exactly the same in- and out-degrees.
    random_state : int or RandomState, optional

    Examples
    --------
    >>> configuration_model(Graph.from_edges([(0, 1), (1, 2), (2, 0)]), simple=False).n_edges
    3
    """
    check_flag(simple, "simple")
    graph, rng = as_graph(graph), np.random.default_rng(seed_from(random_state))
    ends = paired_at_random(skeleton_of(store_of(graph)), graph.directed, graph.sides, rng)
    store = _with_edges(store_of(graph), *ends, mirror=True)
    return Graph._of(simplified(store) if simple else store)


def _with_edges(store: Store, sources: IntArray, targets: Array, mirror: bool) -> Store:
    return store.with_structure(
        assemble(store.offsets, store.directed, sources, targets, {}, mirror=mirror)
    )
