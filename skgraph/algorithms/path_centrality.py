"""Closeness, harmonic and betweenness centrality, from one traversal."""

from collections.abc import Callable

import numpy as np

from skgraph.algorithms.bfs import WIDTH, nearby_order
from skgraph.algorithms.csr import Csr
from skgraph.algorithms.lanes import LANES
from skgraph.algorithms.path_sums import (
    DEPENDENCY,
    DISTANCE,
    INVERSE,
    REACH,
    distance_sums,
    length_sums,
    path_sums,
)
from skgraph.algorithms.scaling import ratio
from skgraph.algorithms.work import BATCH_COST, Runner, balanced_ranges
from skgraph.graph.store import offsets_of
from skgraph.graph.values import Array


def path_centralities(
    graph: Csr,
    lengths: Array | None,
    components: Array,
    *,
    betweenness: bool,
    n_sources: int | None,
    seed: int,
    runner: Runner,
) -> dict[str, Array]:
    """Normalised as in networkx. Distances lead to a node. `components` numbers the weak ones."""
    n_nodes = graph.n_nodes
    sizes = np.bincount(components)
    sources, scale = _choose_sources(components, sizes, n_sources, seed)
    add: Callable[..., Array]
    if lengths is not None:
        add, group, per_node, per_arc = length_sums, 1, 80, 4.0
    elif betweenness:
        add, group, per_node, per_arc = path_sums, LANES, 10, 1.0
    else:
        add, group, per_node, per_arc = distance_sums, WIDTH, 2, 0.25
    slowdown = max(1, (n_nodes / 1e5) ** 0.5)  # once a search no longer fits the cache
    cost = slowdown * (per_node * sizes + per_arc * np.bincount(components, graph.degrees()))
    runner.announce(
        cost[components[sources]].sum(),
        f"{'Betweenness' if betweenness else 'Closeness'} from {len(sources):,} sources",
        "Choose cheaper features (degree, clustering, core_number, pagerank, eigenvector), "
        "estimate it from a sample with n_sources=1000",
    )
    order = np.arange(n_nodes)
    if group > 1 and len(sources) == n_nodes:  # a sample is scattered, whatever its order
        order = nearby_order(graph, group)
        matrix = graph.matrix()[order][:, order]  # neighbours then lie close in memory too
        graph = Csr.of(matrix.indptr, matrix.indices)
    group_costs = np.bincount(np.arange(len(sources)) // group, cost[components[order[sources]]])
    # Each block returns an array over all nodes, so it has to be worth that.
    blocks = balanced_ranges(group_costs, max(8 * BATCH_COST, 1000 * n_nodes))
    more = (
        (lengths, betweenness) if lengths is not None else graph.reversed() if betweenness else ()
    )
    tasks = [(*graph, *more, sources[group * a : group * b]) for a, b in blocks]
    sums = np.empty((n_nodes, 4))
    sums[order] = sum(runner.map(add, tasks, "shortest paths")) * scale[order, None]
    reach, distance = sums[:, REACH], sums[:, DISTANCE] * (n_nodes - 1)
    result = {
        "closeness": ratio(reach**2, distance),
        "harmonic": sums[:, INVERSE].copy(),
    }
    if betweenness:
        result["betweenness"] = sums[:, DEPENDENCY] / max((n_nodes - 1) * (n_nodes - 2), 1)
    return result


def _choose_sources(
    components: Array, sizes: Array, n_sources: int | None, seed: int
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
