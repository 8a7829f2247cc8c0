"""Spectral clustering of a graph's nodes."""

from typing import Any, Self

import numpy as np
from sklearn.base import ClusterMixin
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from skgraph._algorithms.core.blas import blas_threads
from skgraph._algorithms.linalg.laplacian import cluster_spectra
from skgraph._base.cache import cached
from skgraph._base.node_embedding import other_graph_error
from skgraph._base.node_input import known_nodes
from skgraph._base.one_graph import OneGraphEstimator
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_integer, check_real, seed_from
from skgraph.embedding.components import large_components
from skgraph.embedding.laplacians import (
    checked_min_size,
    require_room_for_eigenvectors,
    undirected_adjacency,
)
from skgraph.graph import Graph
from skgraph.graph.storage.lookup import UNKNOWN
from skgraph.graph.storage.values import Array, factorize
from skgraph.graph.types import GraphLike, MemoryLike, NodeSamples, Seed, Targets
from skgraph.graph.views import Nodes

NO_CLUSTER = -1


class SpectralCommunities(ClusterMixin, OneGraphEstimator):
    """Communities, by k-means on the directions of the nodes in a spectral embedding.

    This is the method of Ng, Jordan and Weiss 2002, regularised as in Qin and Rohe 2013. `X` is
    ids of nodes of `graph`, a whole graph, or a `Nodes` view. Any other graph is refused.

    Parameters
    ----------
    graph : graph, optional
    n_clusters : int, default=8
    regularization : float, default=1
        This many times the mean strength is added to every node's, so that chains of nodes that
        dangle from the graph do not become clusters. 0 is the classical method.
    min_component_size : int or "auto", default="auto"
        Nodes of smaller components get the label −1, and use up no cluster. "auto" is an eighth
        of the largest. No cluster spans components, so at most `n_clusters` others fit.
    handle_unknown : {"error", "zero"}, default="error"
        "zero" gives an unknown id the label −1.
    memory, n_jobs, verbose, random_state
        As for `Node2Vec`.

    Attributes
    ----------
    graph_ : Graph
    labels_ : ndarray of shape (n_nodes,)
        Of all nodes of `graph_`. Clusters are numbered in the order of their first nodes.

    Examples
    --------
    >>> bow = Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)])
    >>> SpectralCommunities(n_clusters=2).fit_predict(bow)
    array([0, 0, 0, 1, 1, 1])
    """

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        n_clusters: int = 8,
        regularization: float = 1,
        min_component_size: int | str = "auto",
        handle_unknown: str = "error",
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.graph = graph
        self.n_clusters = n_clusters
        self.regularization = regularization
        self.min_component_size = min_component_size
        self.handle_unknown = handle_unknown
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def fit(self, X: NodeSamples | None = None, y: Targets = None) -> Self:
        """Cluster all nodes of the graph of `X`. `y` is ignored."""
        self.fit_predict(X)
        return self

    def fit_predict(self, X: NodeSamples | None = None, y: Targets = None) -> Array:
        """`fit`, and the label of each node of `X`."""
        return self._labels(self._fit_view(X, self._nodes))

    def predict(self, X: NodeSamples) -> Array:
        """The label of each node of `X`."""
        self._require_fit("labels_")
        nodes = self._nodes(X, self._current_graph)
        if nodes.graph != self.graph_:
            raise other_graph_error(self, nodes.graph)
        return self._labels(nodes)

    def _graph_parameter(self) -> Any:
        if isinstance(self.graph, int):
            raise TypeError(f"The first parameter is the graph. Write n_clusters={self.graph}.")
        return self.graph

    def _nodes(self, X: Any, own_graph: Any) -> Nodes:
        return known_nodes(X, own_graph, self.handle_unknown)

    def _labels(self, nodes: Nodes) -> Array:
        return np.where(nodes.positions == UNKNOWN, NO_CLUSTER, self.labels_[nodes.positions])

    def _fit_to(self, graph: Graph) -> None:
        from sklearn.cluster import KMeans  # slow to import

        check_integer(self.n_clusters, "n_clusters", 1)
        check_real(self.regularization, "regularization", 0, 1e6)
        matrix, min_size = undirected_adjacency(graph), checked_min_size(self.min_component_size)
        parts = large_components(matrix, min_size)
        if len(parts) > self.n_clusters:
            raise ValueError(
                f"n_clusters={self.n_clusters}, but the graph has {len(parts):,} large components, "
                "and no community spans two. Raise n_clusters or min_component_size, or number the "
                "components with connected_components."
            )
        if (n_usable := sum(map(len, parts))) < self.n_clusters:
            raise ValueError(
                f"n_clusters={self.n_clusters}, but only {n_usable} nodes are in components that "
                "are large enough. Lower n_clusters or min_component_size."
            )
        require_room_for_eigenvectors(graph, self.n_clusters)
        key = int(self.n_clusters), float(self.regularization)
        spectra = cached(
            self,
            (graph, "communities", *key, min_size),
            lambda: cluster_spectra(matrix, parts, *key, runner_of(self)),
        )
        labels, seed = np.full(graph.n_nodes, NO_CLUSTER), seed_from(self.random_state)
        # OpenMP's threads do not survive a fork, and k-means would wait for them for ever. It
        # also sets BLAS's threads, and on two threads at once would restore the wrong number.
        with blas_threads(1, wait=True), threadpool_limits(1, "openmp"):
            for nodes, values, vectors in spectra:
                means = KMeans(len(values), n_init=10, random_state=seed)
                labels[nodes] = labels.max() + 1 + means.fit_predict(normalize(vectors))
        labelled = labels != NO_CLUSTER
        labels[labelled] = factorize(labels[labelled], "cluster", str)[0]
        self.labels_ = labels
