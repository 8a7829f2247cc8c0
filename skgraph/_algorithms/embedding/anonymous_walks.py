"""Walks with each node replaced by the order of its first visit (Ivanov and Burnaev 2018).

A walk starts at a uniformly chosen node, and stays where it meets a dead end.
"""

import math
from functools import cache

import numpy as np

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.hashing import below, draw, new_stream
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.embedding.walker import Walker, degree, first_order_arc, weight
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array

LISTED_PER_SAMPLE = 8  # listing this many walks costs about as much as drawing one


@cache
def patterns(length: int) -> list[tuple[int, ...]]:
    """In lexicographic order. There are as many as the Bell number of `length`."""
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


def count_walks(walker: Walker, offsets: Array, length: int) -> Array:
    """The number of walks in each graph."""
    matrix, counts = walker.graph.matrix(), np.ones(len(walker.strengths))
    for _ in range(length - 1):
        counts = np.maximum(matrix @ counts, 1)
    return np.bincount(
        np.repeat(np.arange(len(offsets) - 1), np.diff(offsets)), counts, len(offsets) - 1
    )


def fill_distributions(
    walker: Walker,
    offsets: Array,
    is_exact: Array,
    length: int,
    n_samples: int,
    seeds: Array,
    shares: Array,
) -> None:
    """Add each graph's distribution to its row of `shares`."""
    path, chances = np.zeros((6, length), np.int64), np.empty(length)
    arrays = frozen(offsets), is_exact, seeds, _first_children(length), path, chances, new_stream()
    _distributions(walker, *arrays, n_samples, shares)


# Rows of `path`, with a column for each step.
_NODE, _SYMBOL, _N_SYMBOLS, _PATTERN, _N_TRIED = range(5)


@inlined
def _visit(path: Array, children: Array, step: int, node: int) -> None:
    symbol = n_symbols = path[_N_SYMBOLS, step - 1]
    for earlier in range(step):
        symbol = path[_SYMBOL, earlier] if path[_NODE, earlier] == node else symbol
    path[_NODE, step], path[_SYMBOL, step] = node, symbol
    path[_N_SYMBOLS, step] = n_symbols + (symbol == n_symbols)
    path[_PATTERN, step] = children[step - 1, path[_PATTERN, step - 1]] + symbol


@helper
def _list_from(walker: Walker, children: Array, path: Array, chances: Array, shares: Array) -> None:
    step, last = 0, len(chances) - 1
    path[_N_TRIED, 0] = 0
    while step >= 0:
        node = path[_NODE, step]
        n_arcs, tried = degree(walker, node), path[_N_TRIED, step]
        if tried == max(n_arcs, 1):
            step -= 1
            continue
        path[_N_TRIED, step], chance = tried + 1, chances[step]
        if n_arcs:
            arc = signed(walker.indptr[node]) + tried
            node, chance = (
                walker.indices[arc],
                chance * weight(walker, arc) / walker.strengths[node],
            )
        _visit(path, children, step + 1, node)
        if step + 1 == last:
            shares[path[_PATTERN, last]] += chance
        else:
            step += 1
            path[_N_TRIED, step], chances[step] = 0, chance


@compiled
def _distributions(
    walker: Walker,
    offsets: Array,
    is_exact: Array,
    seeds: Array,
    children: Array,
    path: Array,
    chances: Array,
    stream: Array,
    n_samples: int,
    shares: Array,
) -> None:
    path[_N_SYMBOLS, 0] = 1
    for graph in range(len(shares)):
        first, last = offsets[graph], offsets[graph + 1]
        if is_exact[graph]:
            for node in range(first, last):
                path[_NODE, 0], chances[0] = node, 1 / (last - first)
                _list_from(walker, children, path, chances, shares[graph])
            continue
        stream[0] = seeds[graph]
        for _ in range(n_samples):
            path[_NODE, 0] = node = first + below(draw(stream), last - first)
            for step in range(1, len(chances)):
                if degree(walker, node):
                    node = signed(walker.indices[first_order_arc(walker, node, stream)])
                _visit(path, children, step, node)
            shares[graph, path[_PATTERN, len(chances) - 1]] += 1 / n_samples
