"""Removing the trees attached to an undirected graph, so that betweenness searches less."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE, signed
from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.jit import compiled
from skgraph.graph.storage.values import Array, FloatArray, IntArray


class Folded(NamedTuple):
    core: Array  # the nodes on or between cycles
    masses: Array  # each node's count of itself and the nodes of its trees
    separated: Array  # ordered pairs that a node separates, with an end in one of its trees


def fold_trees(graph: Csr, component_sizes: IntArray) -> Folded:
    """For a simple graph. `component_sizes` has an entry for each node."""
    degrees, masses, squares = graph.degrees(), np.ones(graph.n_nodes), np.zeros(graph.n_nodes)
    _fold(*graph, degrees, masses, squares)
    separated = (component_sizes - 1.0) ** 2 - (component_sizes - masses) ** 2 - squares
    return Folded(np.flatnonzero(degrees), masses, separated)


@compiled
def _fold(
    indptr: IntArray, indices: IntArray, degrees: IntArray, masses: FloatArray, squares: FloatArray
) -> None:
    """Merge each leaf into its parent. `squares` sums the squared masses of a node's subtrees."""
    for first in range(len(degrees)):
        leaf = first
        while degrees[leaf] == 1:
            arc = indptr[leaf]
            while not degrees[indices[arc]]:
                arc += ONE
            parent = signed(indices[arc])
            degrees[leaf], degrees[parent] = 0, degrees[parent] - 1
            masses[parent] += masses[leaf]
            squares[parent] += masses[leaf] ** 2
            leaf = parent
