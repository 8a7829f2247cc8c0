"""Weisfeiler–Lehman colour refinement, with each colour a hash of what it stands for."""

from itertools import pairwise

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.hashing import mix
from skgraph._algorithms.core.jit import compiled
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray


def wl_colors(store: Store, initial: IntArray, n_iter: int) -> Array:
    """Colours of shape (n_iter + 1, n_nodes). Edge labels count if the store has them."""
    colors = np.empty((n_iter + 1, store.n_nodes), dtype=np.uint64)
    colors[0] = initial
    labels = store.arcs.get("label")
    edge_colors = np.empty(0, np.uint64) if labels is None else store.edge_categories.hashes[labels]
    graph = Csr.of_store(store)
    running = np.zeros(len(graph.indices) + 1, dtype=np.uint64)
    incoming = np.empty(store.n_nodes if store.directed.any() else 0, dtype=np.uint64)
    for before, after in pairwise(colors):
        if len(incoming):
            incoming[:] = 0
            _sum_incoming(graph, edge_colors, before, incoming)
        _refine(graph, edge_colors, before, incoming, running, after)
    return colors


@compiled
def _refine(
    graph: Csr,
    edge_colors: IntArray,
    colors: IntArray,
    incoming: IntArray,
    running: IntArray,
    refined: IntArray,
) -> None:
    """Hash each node's colour with the multiset of its neighbours' colours: one WL iteration."""
    # A multiset of hashes is identified by its sum, so nothing is sorted. Sums come as
    # differences of one running total, which has no branch per node to mispredict.
    (indptr, targets), total = graph, np.uint64(0)
    for arc in range(len(targets)):
        color = colors[targets[arc]]
        total += mix(color ^ edge_colors[arc]) if len(edge_colors) else color
        running[arc + 1] = total
    for node in range(len(colors)):
        outgoing = running[indptr[node + 1]] - running[indptr[node]]
        color = mix(mix(colors[node]) + outgoing)
        # Where both directions agree, the colour is that of the undirected graph, so a graph's
        # colours do not depend on whether its batch holds a directed one.
        if len(incoming) and incoming[node] != outgoing:
            color = mix(color ^ mix(incoming[node]))
        refined[node] = color


@compiled
def _sum_incoming(graph: Csr, edge_colors: IntArray, colors: IntArray, incoming: IntArray) -> None:
    """Add up the colours that reach each node over its incoming arcs."""
    indptr, targets = graph
    for node in range(len(colors)):
        color = colors[node]
        for arc in range(indptr[node], indptr[node + 1]):
            incoming[targets[arc]] += mix(color ^ edge_colors[arc]) if len(edge_colors) else color
