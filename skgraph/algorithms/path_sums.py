"""For a block of sources, what their shortest paths add to each node."""

import numpy as np

from skgraph.algorithms.bfs import WIDTH, advance, arrival, begin, finish, search_state
from skgraph.algorithms.bits import popcount
from skgraph.algorithms.compiled import compiled, helper
from skgraph.algorithms.csr import Csr
from skgraph.algorithms.dijkstra import TIE, dijkstra, heap_for
from skgraph.graph.store import frozen
from skgraph.graph.values import Array

# Per node: the sources that reach it, their distances, the inverses of those, and its share of
# their shortest paths.
REACH, DISTANCE, INVERSE, DEPENDENCY = range(4)


def path_sums(
    indptr: Array, indices: Array, lengths: Array | None, sources: Array, betweenness: bool
) -> Array:
    """An array of shape (n_nodes, 4), for a simple graph."""
    graph, sources = Csr.of(indptr, indices), frozen(sources)
    n_nodes = graph.n_nodes
    sums = np.zeros((n_nodes, 4))
    if lengths is None and not betweenness:
        _hop_sums(*graph, sources, *search_state(n_nodes), sums)
        return sums
    order, steps = np.empty(n_nodes + 1, np.uint32), np.empty((len(indices) + 1, 2), np.uint32)
    work = order, steps, np.zeros((n_nodes, 2)), sums
    if lengths is None:
        _hop_paths(*graph, sources, np.full(n_nodes, n_nodes, dtype=np.uint32), *work)
    else:
        state = np.full(n_nodes, np.inf), np.empty(n_nodes, np.uint32), *heap_for(len(indices))
        _length_paths(*graph, frozen(lengths), sources, betweenness, *state, *work)
    return sums


@compiled
def _hop_sums(
    indptr: Array, indices: Array, sources: Array, bits: Array, lists: Array, sums: Array
) -> None:
    for first in range(0, len(sources), WIDTH):
        size = n_seen = begin(sources[first : first + WIDTH], bits, lists)
        distance = 0.0
        while size:
            size, n_seen = advance(indptr, indices, bits, lists, size, n_seen)
            distance += 1
            inverse = 1 / distance
            for position in range(size):
                node, word = arrival(bits, lists, position)
                _add_distance(sums, node, popcount(word), distance, inverse)
        finish(bits, lists, n_seen)


@helper
def _add_distance(sums: Array, node: int, count: int, distance: float, inverse: float) -> None:
    sums[node, REACH] += count
    sums[node, DISTANCE] += count * distance
    sums[node, INVERSE] += count * inverse


@compiled
def _hop_paths(
    indptr: Array,
    indices: Array,
    sources: Array,
    hops: Array,
    order: Array,
    steps: Array,
    paths: Array,
    sums: Array,
) -> None:
    # Counting paths needs a search per source. Unreached nodes are n hops away.
    unreached, one = np.uint32(len(hops)), np.uint64(1)
    for source in sources:
        order[0], hops[source] = source, 0
        head, n_reached, n_steps = np.uint64(0), np.uint64(1), np.uint64(0)
        while head < n_reached:
            node = order[head]
            head += one
            onward = np.uint32(hops[node] + 1)
            for arc in range(indptr[node], indptr[node + 1]):
                neighbor = indices[arc]
                known = hops[neighbor]
                # Written always and kept sometimes: no branch to mispredict.
                hops[neighbor] = min(known, onward)
                order[n_reached] = steps[n_steps, 1] = neighbor
                steps[n_steps, 0] = node
                n_reached += np.uint64(known == unreached)
                n_steps += np.uint64(known >= onward)
        _add_dependencies(order[:n_reached], steps[:n_steps], paths, sums)
        for node in order[1:n_reached]:
            _add_distance(sums, node, 1, np.float64(hops[node]), 1 / hops[node])
            hops[node] = unreached
        hops[source] = unreached


@compiled
def _length_paths(
    indptr: Array,
    indices: Array,
    lengths: Array,
    sources: Array,
    betweenness: bool,
    distances: Array,
    ranks: Array,
    keys: Array,
    items: Array,
    order: Array,
    steps: Array,
    paths: Array,
    sums: Array,
) -> None:
    for source in sources:
        reached = order[: dijkstra(indptr, indices, lengths, source, distances, order, keys, items)]
        if betweenness:
            for rank in range(len(reached)):
                ranks[reached[rank]] = rank
            n_steps = 0
            for node in reached:
                for arc in range(indptr[node], indptr[node + 1]):
                    neighbor = indices[arc]
                    is_tight = distances[node] + lengths[arc] <= distances[neighbor] * (1 + TIE)
                    steps[n_steps, 0], steps[n_steps, 1] = node, neighbor
                    n_steps += is_tight & (ranks[node] < ranks[neighbor])
            _add_dependencies(reached, steps[:n_steps], paths, sums)
        for node in reached[1:]:
            distance = distances[node]
            _add_distance(sums, node, 1, distance, 1 / distance if distance else 0.0)
            distances[node] = np.inf
        distances[source] = np.inf


_COUNT, _SHARE = range(2)


@helper
def _add_dependencies(reached: Array, steps: Array, paths: Array, sums: Array) -> None:
    """Brandes 2001, over the steps of shortest paths in order. `paths` is zero before and after.

    With σ paths to a node and dependency δ, the share (1 + δ)/σ is 1/σ plus its successors' shares.
    """
    paths[reached[0], _COUNT] = 1
    for step in range(len(steps)):
        paths[steps[step, 1], _COUNT] += paths[steps[step, 0], _COUNT]
    largest = 0.0
    for node in reached:
        largest = max(largest, paths[node, _COUNT])
        paths[node, _SHARE] = 1 / paths[node, _COUNT]
    if largest < 1e300:
        for step in range(len(steps) - 1, -1, -1):
            paths[steps[step, 0], _SHARE] += paths[steps[step, 1], _SHARE]
        for node in reached[1:]:
            count = paths[node, _COUNT]
            sums[node, DEPENDENCY] += (paths[node, _SHARE] - 1 / count) * count
    else:
        _add_dependencies_in_logs(reached, steps, paths, sums)
    for node in reached:
        paths[node, _COUNT] = 0


@helper
def _add_dependencies_in_logs(reached: Array, steps: Array, paths: Array, sums: Array) -> None:
    """For more paths than a float holds. The second column is then δ itself."""
    for node in reached:
        paths[node, _COUNT], paths[node, _SHARE] = -np.inf, 0
    paths[reached[0], _COUNT] = 0
    for step in range(len(steps)):
        node, successor = steps[step, 0], steps[step, 1]
        paths[successor, _COUNT] = np.logaddexp(paths[successor, _COUNT], paths[node, _COUNT])
    for step in range(len(steps) - 1, -1, -1):
        node, successor = steps[step, 0], steps[step, 1]
        ratio = np.exp(paths[node, _COUNT] - paths[successor, _COUNT])
        paths[node, _SHARE] += ratio * (1 + paths[successor, _SHARE])
    for node in reached[1:]:
        sums[node, DEPENDENCY] += paths[node, _SHARE]
