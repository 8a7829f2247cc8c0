"""The named node features. Each is a function of a `Measures`, which holds what they share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.orbits import orbit_counts
from skgraph._algorithms.graphlets.triangles import triangles_at_nodes
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph._algorithms.linalg.perron import eigenvector_centrality, spectral_radius
from skgraph._algorithms.linalg.series import katz, pagerank
from skgraph._algorithms.paths.centrality import PathCentralities
from skgraph._algorithms.paths.k_cores import core_numbers
from skgraph._base.katz import check_attenuation
from skgraph.graph.facts import component_labels
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.store import Store, the_graph
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import (
    both_ways,
    degrees,
    reversed_arcs,
    row_sums,
    shortest_arcs,
    simplified,
    undirected_simple,
)
from skgraph.graph.validation import checked_lengths, checked_weights


@dataclass
class Measures:
    store: Store
    runner: Runner
    with_betweenness: bool
    distance: str
    n_sources: int | None
    seed: int
    damping: float
    katz_beta: float | str
    graphlet_size: int

    @property
    def directed(self) -> bool:
        return bool(self.store.directed[0])

    @computed_once
    def simple(self) -> Store:
        return simplified(self.store.with_columns({}, {}))

    @computed_once
    def undirected(self) -> Csr:
        return Csr.of_store(undirected_simple(self.simple))

    @computed_once
    def both_ways(self) -> Csr:
        """The simple graph's neighbours in either direction, mutual ones twice."""
        return Csr.of_store(both_ways(self.simple)) if self.directed else self.undirected

    @computed_once
    def weights(self) -> Array | None:
        return checked_weights(self.store, the_graph)

    @computed_once
    def incoming(self) -> Matrix:
        """The transposed adjacency matrix."""
        arcs = {} if self.weights is None else {"weight": self.weights}
        store = reversed_arcs(self.store.with_columns({}, arcs))
        return Matrix(Csr.of_store(store), store.arcs.get("weight"), not self.directed, self.runner)

    @computed_once
    def radius(self) -> float:
        return spectral_radius(self.incoming)

    @computed_once
    def components(self) -> Array:
        return component_labels(self.simple)

    @computed_once
    def triangles(self) -> Array:
        return triangles_at_nodes(self.undirected, self.runner)

    @computed_once
    def paths(self) -> PathCentralities:
        store, lengths = self.simple, None
        if self.distance != "hops":
            lengths = checked_lengths(
                self.store, self.distance, the_graph, positive=self.with_betweenness
            )
            store, lengths = shortest_arcs(self.store, lengths)
        graph, sampling = (Csr.of_store(store), not self.directed), (self.n_sources, self.seed)
        return PathCentralities(
            *graph, lengths, self.components, self.with_betweenness, *sampling, self.runner
        )


def _clustering(m: Measures) -> Array:
    """Divide closed by possible triangles. For directed graphs this follows Fagiolo 2007."""
    total = m.both_ways.degrees()
    if m.directed:
        closed = triangles_at_nodes(m.undirected, m.runner, Csr.of_store(m.simple))
        possible = total * (total - 1) - 2 * (total - m.undirected.degrees())
    else:
        closed, possible = m.triangles, total * (total - 1) // 2
    return closed / np.maximum(possible, 1)


def _pagerank(m: Measures) -> Array:
    return pagerank(m.incoming, row_sums(m.store, m.weights).astype(np.float64), m.damping)


def _katz(m: Measures) -> Array:
    if not isinstance(m.katz_beta, str):
        _check_katz(m)
        return katz(m.incoming, m.katz_beta)
    # In an acyclic graph λ = 0, and the largest weight sets the scale.
    scale = m.radius or float(m.store.weights().max(initial=0)) or 1
    # With tiny weights, the usual 0.1 would leave the differences below the solver's tolerance.
    is_usual = 1e-4 < scale < (9 if m.radius else 1e4)
    return katz(m.incoming, 0.1 if is_usual else 0.9 / scale)


def _check_katz(m: Measures) -> None:
    _weights(m)
    if not isinstance(m.katz_beta, str):
        check_attenuation(m.katz_beta, "katz_beta", m.radius)


def _attributes(m: Measures) -> Array:
    if "attributes" not in m.store.nodes:
        raise ValueError(
            'The feature "attributes" needs a graph that has some. Name them with '
            "as_graph(G, node_attributes=[...]), or pass node_attributes= to Graph."
        )
    return m.store.nodes["attributes"]


class Feature(NamedTuple):
    compute: Callable[[Measures], Array]
    settings: tuple[str, ...] = ()  # the fields of Measures that change its values
    check: Callable[[Measures], object] = lambda m: None  # raises if the graph lacks what it reads


def _weights(m: Measures) -> Array | None:
    return m.weights


_PATH_SETTINGS = ("distance", "n_sources", "seed")

FEATURES = {
    "degree": Feature(lambda m: degrees(m.store)),
    "in_degree": Feature(lambda m: degrees(m.store, "in")),
    "out_degree": Feature(lambda m: degrees(m.store, "out")),
    "strength": Feature(lambda m: degrees(m.store, "both", m.weights), check=_weights),
    "in_strength": Feature(lambda m: degrees(m.store, "in", m.weights), check=_weights),
    "out_strength": Feature(lambda m: degrees(m.store, "out", m.weights), check=_weights),
    "triangles": Feature(lambda m: m.triangles),
    "clustering": Feature(_clustering),
    "core_number": Feature(lambda m: core_numbers(m.both_ways)),
    "component_size": Feature(lambda m: np.bincount(m.components)[m.components]),
    "eigenvector": Feature(lambda m: eigenvector_centrality(m.incoming), check=_weights),
    "pagerank": Feature(_pagerank, ("damping",), _weights),
    "katz": Feature(_katz, ("katz_beta",), _check_katz),
    "closeness": Feature(lambda m: m.paths.closeness(), _PATH_SETTINGS),
    "harmonic": Feature(lambda m: m.paths.harmonic(), _PATH_SETTINGS),
    "betweenness": Feature(lambda m: m.paths.betweenness(), _PATH_SETTINGS),
    "graphlets": Feature(
        lambda m: orbit_counts(m.undirected, m.graphlet_size, m.runner), ("graphlet_size",)
    ),
    "attributes": Feature(_attributes, check=_attributes),
}

# These are normalised over the whole graph, or draw a sample from it.
WHOLE_GRAPH = {"eigenvector", "pagerank", "katz", "closeness", "harmonic", "betweenness"}
