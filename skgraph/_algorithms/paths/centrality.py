"""Closeness, harmonic and betweenness centrality."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.ranges import BATCH_COST, balanced_ranges
from skgraph._algorithms.core.runner import Runner, Trial
from skgraph._algorithms.core.scaling import ratio
from skgraph._algorithms.core.simd import LANES
from skgraph._algorithms.paths.bfs import WIDTH
from skgraph._algorithms.paths.brandes import (
    DEPENDENCY,
    DISTANCE,
    INVERSE,
    REACH,
    dependencies,
    distance_sums,
    length_sums,
)
from skgraph._algorithms.paths.ordering import nearby_order
from skgraph._algorithms.paths.tree_folding import fold_trees
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array, IntArray


class _Method(NamedTuple):
    add: Callable[..., Array]
    width: int  # sources at once
    node_cost: float
    arc_cost: float


_DISTANCES = _Method(distance_sums, WIDTH, 2, 0.25)
_DEPENDENCIES = _Method(dependencies, LANES, 10, 1)
_LENGTHS = _Method(length_sums, 1, 80, 4)


@dataclass
class PathCentralities:
    """The scores are normalised as in networkx, and use the distances towards each node."""

    graph: Csr  # simple
    symmetric: bool
    lengths: Array | None
    components: Array  # each node's weakly connected component
    with_betweenness: bool
    n_sources: int | None
    seed: int
    runner: Runner

    def closeness(self) -> Array:
        sums = self._sums
        return ratio(sums[:, REACH] ** 2, sums[:, DISTANCE] * (self.graph.n_nodes - 1))

    def harmonic(self) -> Array:
        return self._sums[:, INVERSE].copy()

    def betweenness(self) -> Array:
        n_nodes = self.graph.n_nodes
        pairs = self._pairs_by_hops() if self.lengths is None else self._sums[:, DEPENDENCY]
        return pairs / max((n_nodes - 1) * (n_nodes - 2), 1)

    @computed_once
    def _sums(self) -> Array:
        """Where arcs have lengths, one search gives the dependencies too."""
        if self.lengths is None:
            return self._total(_DISTANCES, self.graph, self.components, lambda *_: ())
        more = self.lengths, np.ones(self.graph.n_nodes), self.with_betweenness
        return self._total(_LENGTHS, self.graph, self.components, lambda *_: more)

    def _pairs_by_hops(self) -> Array:
        graph, n_nodes = self.graph, self.graph.n_nodes
        core, masses, pairs = np.arange(n_nodes), np.ones(n_nodes), np.zeros(n_nodes)
        if self.symmetric and self.n_sources is None:
            core, masses, pairs = fold_trees(graph, np.bincount(self.components)[self.components])
            graph = graph.renumbered(core)

        def more(renumbered: Csr, order: IntArray) -> tuple[Array, ...]:
            return *(renumbered if self.symmetric else renumbered.reversed()), masses[core[order]]

        if len(core):
            pairs[core] += self._total(_DEPENDENCIES, graph, self.components[core], more)[:, 0]
        return pairs

    def _total(
        self, method: _Method, graph: Csr, components: IntArray, more: Callable[[Csr, Array], tuple]
    ) -> Array:
        """Sum over all sources. `more` gives the method's other arguments after renumbering."""
        n_nodes, sizes = graph.n_nodes, np.bincount(components)
        sources, scale = _choose_sources(components, sizes, self.n_sources, self.seed)
        cost = method.node_cost * sizes + method.arc_cost * np.bincount(components, graph.degrees())
        cost *= max(1, (n_nodes / 1e5) ** 0.5)  # once a search no longer fits the cache
        order, width = np.arange(n_nodes), method.width
        if width > 1 and len(sources) == n_nodes:  # a sample is scattered, whatever its order
            nearby = nearby_order(graph, width)
            # Neighbours then lie close in memory too, and the end of a row is predictable.
            by_degree = np.argsort(graph.degrees()[nearby], kind="stable")
            order, sources = nearby[by_degree], np.argsort(by_degree).astype(np.uint32)
            graph = graph.renumbered(order)
        costs = np.bincount(np.arange(len(sources)) // width, cost[components[order[sources]]])
        # Each block returns an array over all nodes, so it has to be worth that.
        blocks = balanced_ranges(costs, max(8 * BATCH_COST, 1000 * n_nodes))
        # Tasks take bare arrays: Dask sends a large array only once, but a tuple with every task.
        arguments = *graph, *more(graph, order)
        batches = np.unique(np.linspace(0, len(costs) - 1, 4 if width > 1 else 16).astype(int))
        some = np.concatenate([sources[width * batch : width * (batch + 1)] for batch in batches])
        job = "Betweenness" if self.with_betweenness else "Closeness"
        self.runner.refuse_if_too_slow(
            costs.sum(),
            f"{job} from {len(sources):,} sources",
            "Choose cheaper features (degree, clustering, core_number, pagerank, eigenvector), "
            "estimate it from a sample with n_sources=1000",
            Trial(lambda: method.add(*arguments, some), costs[batches].sum()),
        )
        tasks = [(*arguments, sources[width * a : width * b]) for a, b in blocks]
        sums = np.asarray(sum(self.runner.map(method.add, tasks, "shortest paths")))
        return sums[np.argsort(order)] * scale[:, None]


def _choose_sources(
    components: IntArray, sizes: IntArray, n_sources: int | None, seed: int
) -> tuple[Array, Array]:
    """Up to `n_sources` nodes of each component, and what scales each node's sums up to all."""
    n_nodes = len(components)
    if n_sources is None:
        return np.arange(n_nodes, dtype=np.uint32), np.ones(n_nodes)
    shuffled = np.random.default_rng(seed).permutation(n_nodes)
    shuffled = shuffled[np.argsort(components[shuffled], kind="stable")]
    is_source = np.zeros(n_nodes, dtype=bool)
    is_source[shuffled] = np.arange(n_nodes) - np.repeat(offsets_of(sizes)[:-1], sizes) < n_sources
    others = np.minimum(sizes, n_sources)[components] - is_source
    scale = (sizes[components] - 1) / np.maximum(others, 1)
    return np.flatnonzero(is_source).astype(np.uint32), scale
