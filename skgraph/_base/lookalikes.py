"""Refusing training graphs that differ only in what a kernel does not read."""

import numpy as np
from scipy import sparse

from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array

_FEWEST = 3  # Two graphs may well be compared just to see that they are alike.


def refuse_lookalikes(kernel: str, given: Store, read: Store, counts: sparse.csr_array) -> None:
    """Refuse graphs that all get the same `counts` because they differ only in unread data."""
    sizes = np.diff(given.offsets), np.diff(given.arc_offsets), np.diff(counts.indptr)
    if given.n_graphs < _FEWEST or any(np.ptp(size) for size in sizes):
        return
    if (counts[1:] != counts[:-1]).nnz:
        return
    reads_weights = "weight" in read.arcs or "length" in read.arcs
    if _varies(given, given.arcs.get("weight")) and not reads_weights:
        what = "edge weights"
        remedy = (
            'RandomWalkKernel, ShortestPathKernel(distance="weight") and BagOfNodes over the node '
            'feature "strength" read those. Or keep only the strong edges'
        )
    elif _varies(given, given.nodes.get("attributes")):
        what, remedy = "node attributes", 'BagOfNodes("attributes") reads those'
    elif _varies(given, given.arcs.get("attributes")):
        what, remedy = "edge attributes", "Bin those, and pass them as edge labels"
    elif given.unread_node_keys and "label" not in given.nodes:
        what = f"the node attributes {list(given.unread_node_keys)}, if at all"
        remedy = (
            "GraphCollection(graphs, node_label=...) reads one as categories, and "
            'node_attributes=[...] reads numbers, for BagOfNodes("attributes")'
        )
    else:
        return
    raise ValueError(
        f"All {given.n_graphs:,} graphs look the same to {kernel}, so nothing could be learned. "
        f"They differ in {what}, which it does not read. {remedy}."
    )


def _varies(store: Store, column: Array | None) -> bool:
    """Tell whether enough of these graphs, which have one size, differ in a column's values."""
    if column is None:
        return False
    return len(np.unique(column.reshape(store.n_graphs, -1), axis=0)) >= _FEWEST
