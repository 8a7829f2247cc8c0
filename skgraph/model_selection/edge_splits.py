"""Links that are missing at random."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree
from sklearn.utils import Bunch

from skgraph._algorithms.pairs.candidates import PairSpace
from skgraph.graph import Graph, as_graph
from skgraph.graph.facts import component_labels
from skgraph.graph.normalization import normalization_of, normalized
from skgraph.graph.storage.holder import links_go_both_ways, store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import undirected_simple, without_pairs
from skgraph.graph.types import GraphLike, Seed
from skgraph.model_selection.sampling import PairSampler, edge_numbers, share_of


def sample_pairs(
    graph: GraphLike,
    negative_ratio: float = 1.0,
    *,
    negatives: str = "uniform",
    random_state: Seed = None,
) -> tuple[Array, Array]:
    """Every edge, and sampled non-edges, in random order: training data for `LinkPairFeaturizer`.

    Parameters
    ----------
    graph : graph
        Loops are left out, and parallel edges are one link. So are an arc and its reverse, where
        nearly every arc has one.
    negative_ratio : float, default=1.0
        Non-edges for each edge. They are distinct, and in a bipartite graph cross the sides.
    negatives : {"uniform", "hard"}, default="uniform"
        "hard" keeps to pairs two hops apart, or three in a bipartite graph. That goes for the
        edges too: otherwise being far apart would give a link away.
    random_state : int or RandomState, optional

    Returns
    -------
    X : ndarray of ids, of shape (n, 2)
    y : ndarray, 1 for an edge and 0 for a non-edge
    """
    graph, sampler = as_graph(graph), PairSampler(negative_ratio, negatives, random_state)
    store = _links_of(graph)
    space = PairSpace(store, np.zeros(graph.n_nodes))
    links, taken = edge_numbers(space, store)
    return sampler.labelled_pairs(graph, space, [links], taken, store)[0]


def split_edges(
    graph: GraphLike,
    test_size: float = 0.1,
    *,
    train_size: float = 0.05,
    negative_ratio: float = 1.0,
    negatives: str = "uniform",
    keep_connected: bool = False,
    random_state: Seed = None,
) -> Bunch:
    """Take random links out of a graph, some to train on and some to test on.

    No pair that is returned is an edge of the returned `graph`, so any feature of it is safe.

    Parameters
    ----------
    graph : graph
        A link goes with all its parallel edges. In a directed graph its reverse may stay,
        unless nearly every arc has one.
    test_size, train_size : float or int, default=0.1 and 0.05
        A share of the links, or their number.
    negative_ratio, negatives, random_state
        As for `sample_pairs`. Negatives are not edges of the whole graph.
    keep_connected : bool, default=False
        Spare a random spanning forest. Negatives then lie within components, as the links do.

    Returns
    -------
    Bunch
        `graph`, which has all nodes; `X_train`, `y_train`, `X_test`, `y_test`; and `known_graph`,
        which lacks only the test links.

    Examples
    --------
    >>> split = split_edges(Graph.from_edges([(i, i + 1) for i in range(20)]), random_state=0)
    >>> split.graph.n_edges, split.known_graph.n_edges, split.X_test.shape
    (17, 18, (4, 2))
    """
    graph, sampler = as_graph(graph), PairSampler(negative_ratio, negatives, random_state)
    store = _links_of(graph)
    space = PairSpace(store, component_labels(store) if keep_connected else np.zeros(graph.n_nodes))
    links, taken = edge_numbers(space, store)
    n_test, n_train = (
        share_of(test_size, "test_size", len(links)),
        share_of(train_size, "train_size", len(links)),
    )
    links = sampler.rng.permutation(links)
    removable = _outside_a_forest(space, links, sampler.rng) if keep_connected else links
    if not 0 < n_test <= len(removable) - n_train:
        raise ValueError(
            f"{n_test:,} test and {n_train:,} training links are asked for. There must be a test "
            f"link, and only {len(removable):,} links can be taken out"
            f"{' without splitting a component' * keep_connected}."
        )
    test, train = removable[:n_test], removable[n_test : n_test + n_train]
    known = without_pairs(store_of(graph), *space.pairs(test), reverses=not store.directed[0])
    rest = without_pairs(known, *space.pairs(train), reverses=not store.directed[0])
    visible = rest if store is store_of(graph) else undirected_simple(rest)
    training, testing = sampler.labelled_pairs(graph, space, [train, test], taken, visible)
    rule = normalization_of(store_of(graph))
    graphs = [Graph._of(normalized(part, rule)) for part in (rest, known)]
    return as_split(graphs[0], graphs[1], training, testing)


def _links_of(graph: Graph) -> Store:
    """Where an arc would give its reverse away, the two are one undirected link."""
    store = store_of(graph)
    return undirected_simple(store) if graph.directed and links_go_both_ways(graph) else store


def as_split(
    graph: Graph, known: Graph, training: tuple[Array, Array], testing: tuple[Array, Array]
) -> Bunch:
    names = "X_train", "y_train", "X_test", "y_test"
    return Bunch(graph=graph, known_graph=known, **dict(zip(names, (*training, *testing))))


def _outside_a_forest(space: PairSpace, links: Array, rng: np.random.Generator) -> Array:
    """Find the links outside a spanning forest, which their random order makes random."""
    ends = [end.astype(np.int32) for end in space.pairs(links)]
    matrix = sparse.csr_array((np.arange(1.0, len(links) + 1), ends), shape=(len(space.sizes),) * 2)
    in_forest = minimum_spanning_tree(matrix).data.astype(np.int64) - 1
    return rng.permutation(np.delete(links, in_forest))
