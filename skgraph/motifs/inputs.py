"""What motif functions read of a graph, and what they ask of it."""

from typing import Any

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.motifs.skeleton import MUTUAL, Skeleton
from skgraph._base.parameters import check_option
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.structure import simplified


def skeleton_of(store: Store) -> Skeleton:
    """Build the skeleton of the graph without its loops and parallel edges."""
    graph = Csr.of_store(simplified(store.with_columns({}, {})))
    if store.directed.any():
        return Skeleton.of(graph.matrix())
    return Skeleton(*graph, frozen(np.full(len(graph.indices), MUTUAL, np.uint8)))


def check_size(size: Any, directed: bool, store: Store) -> None:
    kind = "directed" if directed else "undirected"
    check_option(size, f"size, for {kind} graphs,", (3, 4) if directed else (3, 4, 5))
    # Every subgraph has a spanning tree, so sums of powers of the degrees bound the counts.
    degrees = np.diff(store.indptr) + directed * np.bincount(
        store.targets(), minlength=store.n_nodes
    )
    if np.sum(degrees.astype(np.float64) ** (size - 1)) >= 2**62:
        raise OverflowError(
            f"With a node of {degrees.max():,} edges, counts of {size} nodes may not fit 64-bit "
            "integers. Lower size."
        )
