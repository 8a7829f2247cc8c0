"""Graphlet degree vectors."""

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.graphlets.orbits import orbit_counts
from skgraph._base.cache import cached
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_option
from skgraph.graph import Graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.values import Array, show
from skgraph.graph.structure import undirected_simple
from skgraph.graph.types import GraphLike, MemoryLike


class GraphletDegreeVector(NodeTransformer):
    """How often each node takes each position, or orbit, in a small induced subgraph.

    Counts are exact integers, in the order of Pržulj 2007. Direction, weights, loops and repeated
    edges are ignored. `X` is ids of nodes of `graph`, a whole graph, or a `Nodes` view.

    Parameters
    ----------
    graph : graph, optional
        The graph that ids in `X` refer to.
    max_size : {3, 4, 5}, default=5
        Graphlets of up to this many nodes: 4, 15 or 73 orbits.
    log_scale : bool, default=False
        Give log(1 + count), which suits linear models and has no upper limit.
    handle_unknown, max_hours, memory, n_jobs, verbose
        As for `NodeFeatureTransformer`.

    Attributes
    ----------
    graph_ : Graph
    features_ : ndarray of shape (n_nodes, n_orbits)
        The counts of all nodes of `graph_`.

    Examples
    --------
    >>> GraphletDegreeVector(max_size=3).fit_transform(Graph.from_edges([(0, 1), (1, 2)]))
    array([[1, 1, 0, 0],
           [2, 0, 1, 0],
           [1, 1, 0, 0]])
    """

    _sees_only_components = True

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        max_size: int = 5,
        log_scale: bool = False,
        handle_unknown: str = "error",
        max_hours: float | None = 1,
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.graph = graph
        self.max_size = max_size
        self.log_scale = log_scale
        self.handle_unknown = handle_unknown
        self.max_hours = max_hours
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _check_parameters(self) -> None:
        check_option(self.max_size, "max_size", (3, 4, 5))
        check_flag(self.log_scale, "log_scale")

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        def count() -> Array:
            simple = Csr.of_store(undirected_simple(store_of(graph)))
            return orbit_counts(simple, int(self.max_size), runner_of(self))

        counts = cached(self, (graph, "graphlets", self.max_size), count)
        if self.log_scale:
            counts = np.log1p(counts.astype(np.float64))
        elif counts.dtype == object:
            node, orbit = np.argwhere(counts >= 2**63)[0]
            raise OverflowError(
                f"Node {show(graph.node_ids[node])} is in orbit {orbit} {counts[node, orbit]:,} "
                "times, which does not fit a 64-bit integer. Pass log_scale=True or a "
                "smaller max_size."
            )
        return counts, [f"orbit_{orbit}" for orbit in range(counts.shape[1])]
