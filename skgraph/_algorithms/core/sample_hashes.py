"""Hashes of whole samples, to seed them and to recognise them."""

import numpy as np

from skgraph._algorithms.core.hashing import mix_array
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import simplified


def run_hashes(items: IntArray, offsets: IntArray) -> Array:
    """Hash each run ``items[offsets[i]:offsets[i + 1]]`` of 64-bit items, ignoring their order."""
    running = np.zeros(len(items) + 1, np.uint64)
    np.cumsum(mix_array(items.view(np.uint64)), out=running[1:])
    return mix_array(np.diff(running[offsets]))


def graph_hashes(store: Store) -> Array:
    """Hash each graph's arcs, their weights and its nodes' sides. Node order matters."""
    places = np.arange(store.n_nodes) - np.repeat(store.offsets[:-1], np.diff(store.offsets))
    arcs = np.repeat(places << 32, np.diff(store.indptr)) + store.indices
    arcs = mix_array(arcs.view(np.uint64)) ^ store.weights().view(np.uint64)
    nodes = 4 * places + store.nodes.get("side", -1)
    return run_hashes(arcs, store.arc_offsets) ^ mix_array(run_hashes(nodes, store.offsets))


def graph_seeds(store: Store, seed: int) -> Array:
    """Seed each graph from its simple structure, so that its batch does not change its result."""
    hashes = graph_hashes(simplified(store.with_columns({}, {})))
    return mix_array(hashes + np.uint64(seed)) >> np.uint64(2)
