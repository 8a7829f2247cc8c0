"""The local and egonet features that ReFeX starts from. Each is defined on every graph."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.triangles import triangles_at_nodes
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.roles.egonets import weight_between_neighbors
from skgraph.graph import Graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import simplified, undirected_simple
from skgraph.graph.validation import checked_adjacency


class Flows(NamedTuple):
    """For each node. In an undirected graph, what arrives is what leaves."""

    leaving: Array
    arriving: Array
    inside: Array  # its egonet
    ego_leaving: Array
    ego_arriving: Array
    among: Array  # its neighbours


# name: (which edges, which of their flows)
PLAIN = {
    "degree": ("edges", "leaving"),
    "ego_edges": ("edges", "inside"),
    "ego_boundary": ("edges", "ego_leaving"),
    "triangles": ("edges", "among"),
}
DIRECTED = {
    "out_degree": ("arcs", "leaving"),
    "in_degree": ("arcs", "arriving"),
    "ego_arcs": ("arcs", "inside"),
    "ego_out": ("arcs", "ego_leaving"),
    "ego_in": ("arcs", "ego_arriving"),
}
WEIGHTED = {
    "strength": ("weights", "leaving"),
    "ego_weight": ("weights", "inside"),
    "ego_boundary_weight": ("weights", "ego_leaving"),
}
DIRECTED_WEIGHTED = {
    "out_strength": ("weights", "leaving"),
    "in_strength": ("weights", "arriving"),
    "ego_weight": ("weights", "inside"),
    "ego_out_weight": ("weights", "ego_leaving"),
    "ego_in_weight": ("weights", "ego_arriving"),
}


def base_names(directed: bool, weighted: bool) -> list[str]:
    weights = (DIRECTED_WEIGHTED if directed else WEIGHTED) if weighted else {}
    return [*PLAIN, *(DIRECTED if directed else ()), *weights]


class Egonets:
    def __init__(self, graph: Graph, runner: Runner) -> None:
        self.graph, self.runner = graph, runner
        self.neighbors = Matrix(
            Csr.of_store(undirected_simple(store_of(graph))), None, True, runner
        )

    def feature(self, name: str) -> Array:
        source, flow = (PLAIN | DIRECTED | WEIGHTED | DIRECTED_WEIGHTED)[name]
        return getattr(getattr(self, source), flow)

    @computed_once
    def edges(self) -> Flows:
        degrees = self.neighbors.graph.degrees().astype(np.float64)
        among = triangles_at_nodes(self.neighbors.graph, self.runner).astype(np.float64)
        return self._flows(degrees, degrees, degrees + among, among, 2)

    @computed_once
    def arcs(self) -> Flows:
        return self._weighted(Csr.of_store(simplified(store_of(self.graph))).matrix().astype(float))

    @computed_once
    def weights(self) -> Flows:
        matrix = checked_adjacency(self.graph)
        return self._weighted(matrix - sparse.diags_array(matrix.diagonal(), shape=matrix.shape))

    def _weighted(self, matrix: sparse.csr_array) -> Flows:
        pairs = (matrix + matrix.T).tocsr() if self.graph.directed else matrix
        among = weight_between_neighbors(self.neighbors.graph, pairs, self.runner)
        sums = matrix.sum(axis=1), matrix.sum(axis=0), pairs.sum(axis=1) + among, among
        return self._flows(*sums, 1 if self.graph.directed else 2)

    def _flows(
        self, leaving: Array, arriving: Array, inside: Array, among: Array, ends_inside: int
    ) -> Flows:
        def crossing(sums: Array) -> Array:
            rest = sums + self.neighbors @ sums - ends_inside * inside
            return np.where(rest > 1e-12 * inside, rest, 0)  # rounding must not split the zeros

        return Flows(leaving, arriving, inside, crossing(leaving), crossing(arriving), among)
