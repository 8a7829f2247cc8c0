"""Pair features beside NetworKit, igraph and scipy."""

from functools import cache, partial

import numpy as np
from scipy.stats import spearmanr

from benchmarks import THREADS
from benchmarks.inputs import edge_positions, graph_named, igraph_named, networkit_named
from benchmarks.runner import Row, assert_close
from devtools.data import SEAL
from skgraph import LinkPairFeaturizer
from skgraph.links.scores import FEATURES
from skgraph.model_selection import sample_pairs

OVERLAPS = ["common_neighbors", "jaccard", "adamic_adar"]
LOCAL, KATZ_BETA = list(FEATURES)[:9], 0.003


@cache
def random_pairs(name, size, edge_share=0.0):
    """Positions, which are also the ids of these graphs. Some pairs are edges by chance."""
    graph, rng = graph_named(name), np.random.default_rng(0)
    u = rng.integers(graph.n_nodes, size=size)
    pairs = np.column_stack([u, (u + rng.integers(1, graph.n_nodes, size)) % graph.n_nodes])
    if n_edges := int(size * edge_share):
        pairs[:n_edges] = rng.choice(edge_positions(graph), n_edges, replace=False)
    return pairs


def ours(name, size, features, edge_share=0.0, **options):
    featurizer = LinkPairFeaturizer(graph_named(name), features=features, n_jobs=THREADS, **options)
    return partial(featurizer.fit_transform, random_pairs(name, size, edge_share))


def ours_on_all_edges(name):
    graph = graph_named(name)
    X, _ = sample_pairs(graph, random_state=0)
    return partial(LinkPairFeaturizer(graph, n_jobs=THREADS).fit_transform, X)


def networkit(name, size, indices, *arguments):
    from networkit import linkprediction

    graph, pairs = networkit_named(name), list(map(tuple, random_pairs(name, size).tolist()))
    return lambda: [getattr(linkprediction, i)(graph, *arguments).runOn(pairs) for i in indices]


def assert_same_as_networkit(name, size, ours, theirs):
    """It returns ((u, v), score) items, sorted by pair."""
    order = np.lexsort(random_pairs(name, size).T[::-1])
    assert_close(ours[order].T, [[score for _, score in items] for items in theirs])


def assert_same_ranking(name, size, ours, theirs):
    """NetworKit's Katz index is not the series, so only rough agreement can be asked for."""
    order = np.lexsort(random_pairs(name, size).T[::-1])
    assert spearmanr(ours[order, 0], [score for _, score in theirs[0]])[0] > 0.5


def igraph_jaccard(name, size):
    pairs = list(map(tuple, random_pairs(name, size).tolist()))
    return partial(igraph_named(name).similarity_jaccard, pairs=pairs, loops=False)


def scipy_squares(name, size):
    matrix, (u, v) = graph_named(name).adjacency, random_pairs(name, size).T

    def call():
        degrees = matrix.sum(axis=1)
        common = (matrix @ matrix).toarray()[u, v]
        by_log = ((matrix / np.log(np.maximum(degrees, 2))).tocsr() @ matrix).toarray()[u, v]
        return np.column_stack([common, common / (degrees[u] + degrees[v] - common), by_log])

    return call


MILLION = "Facebook", 1_000_000
INDICES = "CommonNeighborsIndex", "JaccardIndex", "AdamicAdarIndex"
ROWS = [
    Row(
        "Links: three overlaps, 1M Facebook pairs",
        partial(ours, *MILLION, OVERLAPS, hide_edges=False),
        {"NetworKit": partial(networkit, *MILLION, INDICES)},
        10,
        partial(assert_same_as_networkit, *MILLION),
    ),
    Row(
        "Links: three overlaps beside A @ A, 1M Facebook pairs",
        partial(ours, *MILLION, OVERLAPS, hide_edges=False),
        {"scipy": partial(scipy_squares, *MILLION)},
    ),
    Row(
        "Links: three overlaps with edges hidden, 1M Facebook pairs",
        partial(ours, *MILLION, OVERLAPS),
    ),
    Row(
        "Links: Jaccard, 1M Facebook pairs",
        partial(ours, *MILLION, ["jaccard"], hide_edges=False),
        {"igraph": partial(igraph_jaccard, *MILLION)},
        2,
        lambda ours, theirs: assert_close(ours[:, 0], theirs),
    ),
    Row(
        "Links: Jaccard with edges hidden, 1M Facebook pairs",
        partial(ours, *MILLION, ["jaccard"]),
        {"igraph": partial(igraph_jaccard, *MILLION)},
        2,
        lambda ours, theirs: np.testing.assert_allclose(ours[:, 0].mean(), np.mean(theirs), 0.05),
    ),
    *(
        Row(
            f"Links: Katz{' with edges hidden' * hide}, 10,000 Facebook pairs",
            partial(ours, "Facebook", 10_000, ["katz"], katz_beta=KATZ_BETA, hide_edges=hide),
            {"NetworKit": partial(networkit, "Facebook", 10_000, ["KatzIndex"], 5, KATZ_BETA)},
            20,
            partial(assert_same_ranking, "Facebook", 10_000),
        )
        for hide in (False, True)
    ),
    *(
        Row(
            f"Links: all features, every edge and as many non-edges, {n}",
            partial(ours_on_all_edges, n),
        )
        for n in SEAL
    ),
    *(
        Row(
            f"Link scale: {title} features, {size:,} pairs, {name}",
            partial(ours, name, size, features, 0.5),
        )
        for title, features, size, name in (
            ("local", LOCAL, 1_000_000, "scale-free 100,000"),
            ("local", LOCAL, 10_000_000, "scale-free 1,000,000"),
            ("all", list(FEATURES), 100_000, "scale-free 100,000"),
        )
    ),
]
