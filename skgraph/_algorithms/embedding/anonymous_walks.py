"""Walks with each node replaced by the order of its first visit (Ivanov and Burnaev 2018).

A walk starts at a uniformly chosen node, and stays where it meets a dead end.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.hashing import below, draw, new_stream
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.embedding.walker import Walker, degree, first_order_arc, weight
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, BoolArray, FloatArray, IntArray

LISTED_PER_SAMPLE = 8  # listing this many walks costs about as much as drawing one


class _Graphs(NamedTuple):
    offsets: IntArray
    is_exact: BoolArray
    seeds: IntArray


class _Path(NamedTuple):
    """The walk in progress. Each array has an entry for each step."""

    children: IntArray  # the table of `_first_children`
    chances: FloatArray
    nodes: IntArray
    symbols: IntArray
    n_symbols: IntArray
    patterns: IntArray  # the number of the pattern so far
    n_tried: IntArray  # the arcs that the enumeration has followed from this step


@cache
def patterns(length: int) -> list[tuple[int, ...]]:
    """List the anonymous walks in lexicographic order. The Bell numbers count them."""
    if length == 1:
        return [(0,)]
    return [(*head, last) for head in patterns(length - 1) for last in range(max(head) + 2)]


@cache
def _first_children(length: int) -> Array:
    """Pattern i of k + 1 nodes, followed by the symbol s, is pattern table[k, i] + s."""
    table = np.zeros((length, len(patterns(length))), np.int64)
    for k in range(length - 1):
        sizes = np.array([max(head) + 2 for head in patterns(k + 1)])
        table[k, : len(sizes)] = np.cumsum(sizes) - sizes
    return frozen(table)


def sample_size(length: int, epsilon: float, delta: float) -> int:
    """Enough for an L1 error below ε with probability 1 − δ (Weissman et al. 2003)."""
    n_subsets = 2 ** len(patterns(length)) - 2
    return math.ceil(2 / epsilon**2 * (math.log(n_subsets) - math.log(delta)))


def count_walks(walker: Walker, offsets: IntArray, length: int) -> Array:
    """The number of walks in each graph."""
    matrix, counts = walker.graph.matrix(), np.ones(len(walker.strengths))
    for _ in range(length - 1):
        counts = np.maximum(matrix @ counts, 1)
    return np.bincount(
        np.repeat(np.arange(len(offsets) - 1), np.diff(offsets)), counts, len(offsets) - 1
    )


def fill_distributions(
    walker: Walker,
    offsets: IntArray,
    is_exact: BoolArray,
    length: int,
    n_samples: int,
    seeds: IntArray,
    shares: FloatArray,
) -> None:
    """Add each graph's distribution to its row of `shares`."""
    path = _Path(_first_children(length), np.empty(length), *np.zeros((5, length), np.int64))
    graphs = _Graphs(frozen(offsets), is_exact, seeds)
    _distributions(walker, graphs, n_samples, path, new_stream(), shares)


@inlined
def _visit(path: _Path, step: int, node: int) -> None:
    """Make `node` the walk's node at `step`, and update its symbol and pattern."""
    symbol = n_symbols = path.n_symbols[step - 1]
    for earlier in range(step):
        symbol = path.symbols[earlier] if path.nodes[earlier] == node else symbol
    path.nodes[step], path.symbols[step] = node, symbol
    path.n_symbols[step] = n_symbols + (symbol == n_symbols)
    path.patterns[step] = path.children[step - 1, path.patterns[step - 1]] + symbol


@helper
def _enumerate_walks(walker: Walker, path: _Path, shares: FloatArray) -> None:
    """Add the probability of every walk from the path's first node, by depth-first search."""
    step, last = 0, len(path.nodes) - 1
    path.n_tried[0] = 0
    while step >= 0:
        node = path.nodes[step]
        n_arcs, tried = degree(walker, node), path.n_tried[step]
        if tried == max(n_arcs, 1):
            step -= 1
            continue
        path.n_tried[step], chance = tried + 1, path.chances[step]
        if n_arcs:
            arc = signed(walker.indptr[node]) + tried
            chance = chance * weight(walker, arc) / walker.strengths[node]
            node = walker.indices[arc]
        _visit(path, step + 1, node)
        if step + 1 == last:
            shares[path.patterns[last]] += chance
        else:
            step += 1
            path.n_tried[step], path.chances[step] = 0, chance


@compiled
def _distributions(
    walker: Walker,
    graphs: _Graphs,
    n_samples: int,
    path: _Path,
    stream: IntArray,
    shares: FloatArray,
) -> None:
    """Add up each graph's patterns, over all of its walks or over `n_samples` random ones."""
    path.n_symbols[0], length = 1, len(path.nodes)
    for graph in range(len(shares)):
        first, last = graphs.offsets[graph], graphs.offsets[graph + 1]
        if graphs.is_exact[graph]:
            for node in range(first, last):
                path.nodes[0], path.chances[0] = node, 1 / (last - first)
                _enumerate_walks(walker, path, shares[graph])
            continue
        stream[0] = graphs.seeds[graph]
        for _ in range(n_samples):
            path.nodes[0] = node = first + below(draw(stream), last - first)
            for step in range(1, length):
                if degree(walker, node):
                    node = signed(walker.indices[first_order_arc(walker, node, stream)])
                _visit(path, step, node)
            shares[graph, path.patterns[length - 1]] += 1 / n_samples
