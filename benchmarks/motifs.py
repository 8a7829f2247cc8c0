"""Motif counts and tests beside igraph."""

from functools import partial

import numpy as np

from benchmarks import THREADS
from benchmarks.inputs import generated_edges
from benchmarks.runner import Row
from devtools.data import directed_network, tu
from devtools.peers import in_our_motif_order, simple_igraph
from skgraph import Graph, MotifProfile, count_motifs, motif_significance

EMAIL = "email-Eu-core"


def directed(name):
    if name == EMAIL:
        return directed_network(name)
    return Graph.from_edges(
        np.random.default_rng(0).permuted(generated_edges(name), axis=1), directed=True
    )


def our_test(name, size, n_null=100):
    graph = directed(name)
    return lambda: motif_significance(graph, size, n_null=n_null, n_jobs=THREADS).counts


def our_count(name, size):
    graph = directed(name)
    return lambda: list(count_motifs(graph, size, n_jobs=THREADS).values())


def igraph_test(name, size, n_null):
    graph = simple_igraph(directed(name))

    def call():
        for _ in range(n_null):
            null = graph.copy()
            null.rewire(10 * graph.ecount())
            null.motifs_randesu(size)
        return in_our_motif_order(graph.motifs_randesu(size), size, True)

    return call


def profiles(name):
    return partial(MotifProfile(4, n_jobs=THREADS).fit_transform, tu(name)[0])


ROWS = [
    Row(
        f"Motifs: size 3, 100 nulls, {EMAIL}",
        partial(our_test, EMAIL, 3),
        {"igraph": partial(igraph_test, EMAIL, 3, 100)},
        50,
        np.testing.assert_array_equal,
    ),
    *(
        Row(
            f"Motifs: size 4, one count, {name}",
            partial(our_count, name, 4),
            {"igraph": partial(igraph_test, name, 4, 0)},
            target,
            np.testing.assert_array_equal,
        )
        for name, target in ((EMAIL, 10), ("roads 90,000", 2))
    ),
    Row(f"Motifs: size 4, 100 nulls, {EMAIL}", partial(our_test, EMAIL, 4)),
    *(
        Row(f"Motif scale: size 4, {n_null} nulls, {name}", partial(our_test, name, 4, n_null))
        for name, n_null in (
            ("scale-free 10,000", 10),
            ("scale-free 10,000", 100),
            ("scale-free 100,000", 10),
        )
    ),
    Row("Motifs: profiles of size 4, PROTEINS", partial(profiles, "PROTEINS")),
]
