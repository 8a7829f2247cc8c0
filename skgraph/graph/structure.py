"""The forms in which methods see a graph: its degrees, and its simple version."""

from dataclasses import replace

import numpy as np

from skgraph.graph.assembly import repeats_previous
from skgraph.graph.store import Store
from skgraph.graph.values import Array


def degrees(store: Store) -> Array:
    """As in networkx: a loop counts twice, each parallel edge once, and arcs at both ends."""
    if store.simple and not store.directed.any():
        return np.diff(store.indptr)
    targets = store.targets()
    counted = np.repeat(store.directed, np.diff(store.arc_offsets)) | (store.sources() == targets)
    return np.diff(store.indptr) + np.bincount(targets[counted], minlength=store.n_nodes)


def edge_mask(store: Store) -> Array:
    """One arc for each edge."""
    one_way = np.repeat(store.directed, np.diff(store.arc_offsets))
    return one_way | (store.sources() <= store.targets())


def simplified(store: Store, *, by_label: bool = False) -> Store:
    """Without loops and parallel arcs. `by_label` keeps parallel arcs whose labels differ."""
    if store.simple:
        return store
    sources, targets = store.sources(), store.targets()
    labels = store.arcs.get("label") if by_label else None
    keep = (sources != targets) & ~repeats_previous(sources, targets, labels)
    return replace(store.keep_arcs(keep), simple=labels is None)
