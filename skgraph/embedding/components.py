"""Which connected components a spectral method serves. An eigenvector serves only one."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from skgraph.graph import Graph
from skgraph.graph.facts import component_labels
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array

_SMALL = 1 / 8  # of the largest component
_LARGE_NODES = 100
_FEW_SERVED = 0.2  # of the nodes that have an edge


def large_components(matrix: sparse.csr_array, min_size: int | None) -> list[Array]:
    """The nodes of each component that is large enough, from the largest."""
    labels = connected_components(matrix, connection="strong")[1]
    sizes, nodes = np.bincount(labels), np.argsort(labels, kind="stable")
    is_large = sizes >= max(2, _SMALL * sizes.max(initial=0) if min_size is None else min_size)
    if min_size is None:
        _require_enough(sizes, is_large, "Set min_component_size, or pass giant_component(G)")
    starts = offsets_of(sizes)
    order = np.lexsort([nodes[starts[:-1]], -sizes])[: np.count_nonzero(is_large)]
    return [nodes[starts[label] : starts[label + 1]] for label in order]


def require_most_components_served(graph: Graph, vectors: Array) -> None:
    has_vector = np.count_nonzero(vectors, axis=1) > 0
    if has_vector.any() and not has_vector.all():
        labels = component_labels(store_of(graph))
        is_served = np.bincount(labels, has_vector) > 0
        sizes, advice = np.bincount(labels), "Raise n_components, or use LaplacianEmbedding"
        _require_enough(sizes, is_served, advice)
        is_large = sizes >= max(_SMALL * sizes.max(), _LARGE_NODES)
        _require_enough(sizes[is_large], is_served[is_large], advice, 1)


def _require_enough(
    sizes: Array, is_served: Array, advice: str, share: float = _FEW_SERVED
) -> None:
    n_served, n_linked = sizes[is_served].sum(), sizes[sizes > 1].sum()
    if n_served < share * n_linked:
        raise ValueError(
            f"The graph has {np.count_nonzero(sizes > 1):,} components, and only {n_served:,} of "
            f"their {n_linked:,} nodes would get a result. {advice}. Node2Vec and ReFeX "
            "serve any number of components."
        )
