"""Kernels written the slow way, on networkx graphs."""

from collections import Counter

import numpy as np
from sklearn.base import clone

from tests.kit.contract import assert_same
from tests.kit.graphs import NETWORKX_CLASSES, random_graph


def mixed_graphs(**options):
    return [random_graph(seed, NETWORKX_CLASSES[seed % 4], **options) for seed in range(40)]


def assert_kernel(kernel, graphs, expected):
    """The Gram matrix is as expected and semidefinite, and `transform` gives its blocks."""
    split = 2 * len(graphs) // 3
    for normalize, gram in ((False, expected), (True, normalized(expected))):
        kernel = clone(kernel).set_params(normalize=normalize)
        actual = kernel.fit_transform(graphs)
        assert_same(actual, gram)
        assert np.linalg.eigvalsh(actual).min() >= -1e-10 * actual.max()
        assert_same(kernel.fit(graphs[:split]).transform(graphs[split:]), gram[split:, :split])


def initial_labels(graph, rule):
    if rule == "degree":
        return dict(graph.degree)
    return {
        node: data.get("label") if rule == "auto" else 0 for node, data in graph.nodes(data=True)
    }


def wl_colors(graph, n_iter, rule="auto", edge_labels=True):
    """For each round, each node's colour as a nested value."""
    arcs = {
        (u, v, data.get("label") if edge_labels else None)
        for u, v, data in graph.to_directed().edges(data=True)
        if u != v
    }

    def multiset(items):
        return frozenset(Counter(items).items())

    rounds = [{node: (0, label) for node, label in initial_labels(graph, rule).items()}]
    for _ in range(n_iter):
        color = rounds[-1]
        rounds.append(
            {
                node: (
                    color[node],
                    multiset((label, color[v]) for u, v, label in arcs if u == node),
                    multiset((label, color[u]) for u, v, label in arcs if v == node),
                )
                for node in graph
            }
        )
    return rounds


def wl_bag(graph, *arguments):
    return Counter(color for colors in wl_colors(graph, *arguments) for color in colors.values())


def gram_of(bags, combine=np.multiply):
    return np.array(
        [[sum(combine(a[key], b[key]) for key in a) for b in bags] for a in bags], float
    )


def normalized(gram):
    norms = np.sqrt(np.outer(np.diag(gram), np.diag(gram)))
    return np.divide(gram, norms, out=np.zeros_like(gram), where=norms > 0)
