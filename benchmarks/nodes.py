"""Node features beside igraph, NetworKit, rustworkx and EVOKE."""

import os
from functools import partial

import numpy as np

from benchmarks import THREADS
from benchmarks.inputs import (
    graph_named,
    igraph_named,
    networkit_named,
    networkx_named,
    rustworkx_named,
)
from benchmarks.runner import Row
from devtools.peers import evoke_call
from skgraph import GraphletDegreeVector, NodeFeatureTransformer

IGRAPH = {
    "closeness": lambda g: g.closeness(),
    "betweenness": lambda g: g.betweenness(),
    "clustering": lambda g: g.transitivity_local_undirected(mode="zero"),
    "core_number": lambda g: g.coreness(),
    "pagerank": lambda g: g.pagerank(),
    "eigenvector": lambda g: g.eigenvector_centrality(),
}
NETWORKIT = {
    "closeness": lambda c, g: c.Closeness(g, True, c.ClosenessVariant.GENERALIZED),
    "betweenness": lambda c, g: c.Betweenness(g),
    "clustering": lambda c, g: c.LocalClusteringCoefficient(g, turbo=True),
    "core_number": lambda c, g: c.CoreDecomposition(g),
    "pagerank": lambda c, g: c.PageRank(g, tol=1e-10),
    "eigenvector": lambda c, g: c.EigenvectorCentrality(g, tol=1e-9),
}


def ours(features, name, source=graph_named, **options):
    transformer = NodeFeatureTransformer(features=features, n_jobs=THREADS, **options)
    return partial(transformer.fit_transform, source(name))


def igraph(feature, name):
    return partial(IGRAPH[feature], igraph_named(name))


def igraph_from_networkx(feature, name):
    from igraph import Graph

    graph = networkx_named(name)
    return lambda: IGRAPH[feature](Graph.from_networkx(graph))


def networkit(feature, name):
    from networkit import centrality

    graph = networkit_named(name)
    return lambda: NETWORKIT[feature](centrality, graph).run().scores()


def rustworkx(feature, name):
    import rustworkx

    graph = rustworkx_named(name)
    return lambda: list(getattr(rustworkx, f"{feature}_centrality")(graph).values())


def assert_proportional(ours, theirs):
    """The peers normalise differently, and NetworKit's iterations stop early."""
    ours, theirs = np.ravel(ours), np.asarray(theirs)
    np.testing.assert_allclose(ours / (ours.max() or 1), theirs / (theirs.max() or 1), atol=1e-4)


def feature_row(feature, name, target, peers=(igraph, networkit)):
    names = {igraph: "igraph", networkit: "NetworKit", rustworkx: "rustworkx"}
    sides = {names[peer]: partial(peer, feature, name) for peer in peers}
    return Row(
        f"Nodes: {feature}, {name}",
        partial(ours, [feature], name),
        sides,
        target,
        assert_proportional,
    )


def our_orbits(size, name):
    return partial(
        GraphletDegreeVector(max_size=size, n_jobs=THREADS).fit_transform, graph_named(name)
    )


def evoke(size, name):
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # it prints its own timings
    return evoke_call(graph_named(name), size)


def assert_same_orbits(ours, theirs):
    from orbitsi.orbit.orbit_converter import OrbitMatrixConverter

    np.testing.assert_array_equal(ours, OrbitMatrixConverter().noninduced_to_induced(theirs))


ALL_PEERS = igraph, networkit, rustworkx
ROWS = [
    feature_row("closeness", "scale-free 10,000", 20, ALL_PEERS),
    *(feature_row("closeness", name, 2, ALL_PEERS) for name in ("grid 10,000", "roads 10,000")),
    *(
        feature_row("betweenness", name, 4, ALL_PEERS)
        for name in ("scale-free 10,000", "grid 10,000", "roads 10,000")
    ),
    *(
        feature_row(feature, name, 2)
        for name in ("scale-free 1,000,000", "roads 1,000,000")
        for feature in ("clustering", "core_number", "pagerank")
        if (feature, name[:5]) != ("clustering", "roads")  # a grid has no triangles
    ),
    feature_row("eigenvector", "scale-free 1,000,000", 2),
    feature_row("eigenvector", "roads 90,000", 2, [igraph]),
    feature_row("eigenvector", "grid 90,000", 2, [igraph]),
    Row(
        "Nodes: pagerank from networkx, Facebook",
        partial(ours, ["pagerank"], "Facebook", networkx_named),
        {"igraph": partial(igraph_from_networkx, "pagerank", "Facebook")},
        check=assert_proportional,
    ),
    *(
        Row(
            f"Nodes: {n_orbits} orbits, {name}",
            partial(our_orbits, size, name),
            {"EVOKE": partial(evoke, size, name)},
            2,
            assert_same_orbits,
        )
        for size, n_orbits in ((5, 73), (4, 15))
        for name in (
            "CA-GrQc",
            "email-Eu-core",
            "USA airports",
            "scale-free 20,000",
            "roads 90,000",
        )
    ),
    *(
        Row(
            f"Scale: five node features, {name}",
            partial(ours, ["degree", "clustering", "core_number", "pagerank", "eigenvector"], name),
        )
        for name in ("scale-free 100,000", "scale-free 1,000,000")
    ),
]
