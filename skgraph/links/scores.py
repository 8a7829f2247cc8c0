"""The named pair features. Each is a function of a `PairScores`, which holds what they share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.scaling import inverse, ratio
from skgraph._algorithms.core.simd import LANES
from skgraph._algorithms.linalg.series import Series, walk_steps
from skgraph._algorithms.pairs.distances import distance_batch_cost, pair_distances
from skgraph._algorithms.pairs.katz import walk_batch_cost, walk_sums_between
from skgraph._algorithms.pairs.overlap import shared_neighbors
from skgraph._algorithms.paths.bfs import WIDTH
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import row_sums, simplified, undirected_simple


class Overlap(NamedTuple):
    size: Array
    adamic_adar: Array = np.empty(0)
    resource_allocation: Array = np.empty(0)


@dataclass
class PairScores:
    """Pairs u → v, on the graph that is left once their fold's edges are hidden."""

    store: Store  # with checked weights, or none
    u: IntArray
    v: IntArray
    runner: Runner
    weighs_neighbors: bool
    damping: float
    beta: float
    lhn_scale: float

    @property
    def symmetric(self) -> bool:
        return not self.store.directed[0]

    @computed_once
    def out(self) -> Csr:
        return Csr.of_store(simplified(self.store))

    @computed_once
    def into(self) -> Csr:
        return self.out if self.symmetric else self.out.reversed()

    @computed_once
    def degrees(self) -> tuple[Array, Array]:
        leaving, arriving = (graph.degrees().astype(float) for graph in (self.out, self.into))
        return leaving.take(self.u), arriving.take(self.v)

    @computed_once
    def overlap(self) -> Overlap:
        degrees = None
        if self.weighs_neighbors:
            degrees = (
                self.out.degrees()
                if self.symmetric
                else np.diff(undirected_simple(self.store).indptr)
            )
        return Overlap(*shared_neighbors(self.out, self.into, self.u, self.v, degrees, self.runner))

    @computed_once
    def weights(self) -> Array:
        return self.store.weights()

    @computed_once
    def strengths(self) -> tuple[Array, Array]:
        """The adjacency matrix's row and column sums."""
        rows = row_sums(self.store, self.weights)
        return rows, rows if self.symmetric else np.bincount(
            self.store.indices, self.weights, len(rows)
        )

    def matrix(self, entries: Array) -> sparse.csr_array:
        return Csr.of_store(self.store).matrix(entries)

    @computed_once
    def katz(self) -> Array:
        return walk_sums_between(
            self.matrix(self.beta * self.weights), self.u, self.v, self.symmetric, self.runner
        )


def _pagerank(s: PairScores) -> Array:
    """Add the chance that a walk which restarts at u is at v, and the same from v to u."""
    strength, rows = s.strengths[0], s.store.sources()
    if s.symmetric:
        # The walk matrix is similar to a symmetric one, so one solve gives both directions.
        scale = inverse(np.sqrt(strength))
        matrix = s.matrix(s.damping * s.weights * (scale[rows] * scale[s.store.indices]))
        visits = walk_sums_between(matrix, s.u, s.v, True, s.runner)
        return (
            (1 - s.damping) * visits * (strength[s.u] + strength[s.v]) * (scale[s.u] * scale[s.v])
        )
    matrix = walk_steps(s.matrix(s.weights), s.damping)
    starts, ends = np.append(s.u, s.v), np.append(s.v, s.u)
    all_visits = Series(matrix).times(np.ones(len(strength)))
    shares = walk_sums_between(matrix, starts, ends, False, s.runner) / all_visits[starts]
    return shares.reshape(2, -1).sum(axis=0)


FEATURES: dict[str, Callable[[PairScores], Array]] = {
    "common_neighbors": lambda s: s.overlap.size,
    "jaccard": lambda s: ratio(s.overlap.size, np.add(*s.degrees) - s.overlap.size),
    "sorensen": lambda s: ratio(2 * s.overlap.size, np.add(*s.degrees)),
    "salton": lambda s: ratio(s.overlap.size, np.sqrt(np.multiply(*s.degrees))),
    "adamic_adar": lambda s: s.overlap.adamic_adar,
    "resource_allocation": lambda s: s.overlap.resource_allocation,
    "preferential_attachment": lambda s: np.multiply(*s.degrees),
    "min_degree": lambda s: np.minimum(*s.degrees),
    "max_degree": lambda s: np.maximum(*s.degrees),
    "shortest_path": lambda s: pair_distances(s.out, s.u, s.v, s.symmetric, s.runner),
    "katz": lambda s: s.katz,
    "lhn": lambda s: (
        s.katz * (ratio(s.lhn_scale, s.strengths[0][s.u]) * ratio(s.lhn_scale, s.strengths[1][s.v]))
    ),
    "pagerank": _pagerank,
}
WEIGH_NEIGHBORS = {"adamic_adar", "resource_allocation"}
OVERLAPS = {"common_neighbors", "jaccard", "sorensen", "salton", *WEIGH_NEIGHBORS}
USE_BETA = {"katz", "lhn"}
USE_WEIGHTS = {*USE_BETA, "pagerank"}


def cost_per_source(store: Store, names: set[str]) -> float:
    """Roughly the nanoseconds of the searches over the whole graph that one source needs."""
    n_solves = bool(names & USE_BETA) + ("pagerank" in names)
    cost = (
        n_solves * walk_batch_cost(store.n_nodes, len(store.indices), not store.directed[0]) / LANES
    )
    return cost + ("shortest_path" in names) * distance_batch_cost(Csr.of_store(store)) / WIDTH
