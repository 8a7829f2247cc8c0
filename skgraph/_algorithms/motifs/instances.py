"""Listing the places where a motif is induced."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import signed
from skgraph._algorithms.core.csr import find_arc
from skgraph._algorithms.core.jit import compiled, inlined
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.graphlets.catalog import Edges
from skgraph._algorithms.motifs.skeleton import IN, MUTUAL, OUT, Skeleton
from skgraph.graph.storage.values import Array, BoolArray, IntArray


class _Pattern(NamedTuple):
    kinds: IntArray  # [i, j] is the kind of the motif's edge from i to j, or 0
    rises: BoolArray  # see `_must_rise`


def list_instances(graph: Skeleton, edges: Edges, directed: bool, count: int) -> Array:
    """List `count` distinct instances, which must exist. Column i holds the motif's node i."""
    size = np.max(edges) + 1
    kinds = np.zeros((size, size), np.uint8)
    for u, v in edges:
        kinds[u, v] |= OUT if directed else MUTUAL
        kinds[v, u] |= IN if directed else MUTUAL
    order = _search_order(kinds > 0)
    kinds = np.ascontiguousarray(kinds[order][:, order])
    pattern = _Pattern(kinds, _must_rise(kinds))
    found, n_found, stack = np.empty((count, size), np.int64), 0, np.empty((3, size), np.int64)
    for start, stop in even_ranges(graph.graph.n_nodes, min(graph.graph.n_nodes, 1000)):
        n_found = _search(graph, pattern, start, stop, stack, found, n_found)
    return found[:, np.argsort(order)]


def _search_order(joined: BoolArray) -> list[int]:
    """Each next node is joined to as many earlier ones as possible, which prunes soonest."""
    order: list[int] = []
    while len(order) < len(joined):
        left = [node for node in range(len(joined)) if node not in order]
        order.append(max(left, key=lambda node: (joined[node, order].sum(), joined[node].sum())))
    return order


def _must_rise(kinds: IntArray) -> Array:
    """Entry [i, j] requires node j to have a higher number than node i, so no instance repeats.

    These conditions break the motif's symmetries (Grochow and Kellis 2007).
    """
    rises = np.zeros(kinds.shape, bool)
    for order in map(list, permutations(range(len(kinds)))):
        moved = [node for node, image in enumerate(order) if node != image]
        if moved and np.array_equal(kinds[order][:, order], kinds):
            rises[moved[0], order[moved[0]]] = True
    return rises


@inlined
def _fits(graph: Skeleton, pattern: _Pattern, nodes: IntArray, depth: int) -> bool:
    """Check that the node at `depth` is joined to the earlier ones just as in the motif."""
    (indptr, neighbors, kinds), (wanted, rises) = graph, pattern
    node = nodes[depth]
    for earlier in range(depth):
        if node == nodes[earlier] or (rises[earlier, depth] and node < nodes[earlier]):
            return False
        stub = find_arc(indptr, neighbors, node, nodes[earlier])
        if (kinds[stub] if stub >= 0 else 0) != wanted[depth, earlier]:
            return False
    return True


@inlined
def _least_joined(indptr: IntArray, wanted: IntArray, nodes: IntArray, depth: int) -> int:
    """Of the earlier nodes that the next must be joined to, the one with the shortest row."""
    best, least = 0, len(indptr)
    for earlier in range(depth):
        degree = signed(indptr[nodes[earlier] + 1] - indptr[nodes[earlier]])
        if wanted[earlier, depth] and degree < least:
            best, least = earlier, degree
    return best


@compiled
def _search(
    graph: Skeleton,
    pattern: _Pattern,
    start: int,
    stop: int,
    stack: IntArray,
    found: IntArray,
    n_found: int,
) -> int:
    """Append the instances rooted in a range of nodes by backtracking, and return the new count."""
    (indptr, neighbors, kinds), wanted = graph, pattern.kinds
    # The candidates at each depth are the neighbours of an earlier node, called its parent.
    nodes, parents, cursors = stack[0], stack[1], stack[2]
    for root in range(start, stop):
        nodes[0], parents[1], cursors[1], depth = root, 0, indptr[root], 1
        while depth and n_found < len(found):
            stub, parent = cursors[depth], parents[depth]
            if stub == signed(indptr[nodes[parent] + 1]):
                depth -= 1
                continue
            nodes[depth], cursors[depth] = neighbors[stub], stub + 1
            if kinds[stub] != wanted[parent, depth] or not _fits(graph, pattern, nodes, depth):
                continue
            if depth + 1 < len(nodes):
                depth += 1
                parents[depth] = _least_joined(indptr, wanted, nodes, depth)
                cursors[depth] = indptr[nodes[parents[depth]]]
            else:
                for column in range(len(nodes)):
                    found[n_found, column] = nodes[column]
                n_found += 1
    return n_found
