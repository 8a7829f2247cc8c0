"""The likeliest new links."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._algorithms.pairs.candidates import BLOCK, PairSpace, among
from skgraph._base.parallel import JobRunner
from skgraph._base.parameters import check_flag, check_integer, check_option
from skgraph.graph import Graph, as_graph
from skgraph.graph.facts import links
from skgraph.graph.storage.holder import index_of, links_go_both_ways, store_of
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import undirected_simple
from skgraph.graph.types import GraphLike
from skgraph.graph.views import Pairs
from skgraph.links.pair_features import LinkPairFeaturizer
from skgraph.links.scores import OVERLAPS, cost_per_source


def recommend_links(
    graph: GraphLike,
    scorer: Any = "auto",
    *,
    k: int = 10,
    per_node: bool = False,
    nodes: Any = None,
    candidates: str = "all",
    exclude: Any = None,
    include_isolated: bool = False,
    max_hours: float | None = 1,
    n_jobs: int | None = None,
    verbose: int = 0,
) -> Bunch:
    """Rank the pairs that are not edges of `graph`, a block of candidates at a time.

    Parameters
    ----------
    graph : graph
        Everything that is known. Pairs are scored on it, whichever graph a model was trained on.
        A model with an embedding needs its own graph here, and the other links as `exclude`.
    scorer : feature name or fitted pipeline, default="auto"
        A feature of `LinkPairFeaturizer`, or a binary classifier of pairs. Scores are then its
        decision function, or else its probability. "shortest_path" is negated. "auto" is
        "resource_allocation", or "katz" in a bipartite graph, whose sides share no neighbours.
    k : int, default=10
    per_node : bool, default=False
        The best `k` for each node, in place of the best `k` overall.
    nodes : sequence of ids, optional
        Only links from these nodes.
    candidates : {"all", "near"}, default="all"
        "near" takes only pairs two hops apart, or three in a bipartite graph.
    exclude : pairs of ids, optional
        Further pairs not to propose.
    include_isolated : bool, default=False
        A trained model overrates nodes with no edges: in training, that marks a hidden link.
    max_hours, n_jobs, verbose
        As for `LinkPairFeaturizer`. A pipeline uses its own `n_jobs`.

    Returns
    -------
    Bunch
        `pairs`, ids of shape (n, 2), and `scores`, best first; with `per_node`, node by node.
        Ties go to the earlier nodes.

    Examples
    --------
    >>> recommend_links(Graph.from_edges([("a", "b"), ("b", "c"), ("c", "d")]), k=1).pairs.tolist()
    [['a', 'c']]
    """
    check_integer(k, "k", 1)
    check_flag(per_node, "per_node")
    check_option(candidates, "candidates", ("all", "near"))
    graph = as_graph(graph)
    if isinstance(scorer, str) and scorer == "auto":
        scorer = "katz" if graph.bipartite else "resource_allocation"
    if isinstance(scorer, str) and scorer in OVERLAPS and graph.bipartite:
        raise ValueError(
            f"The sides of a bipartite graph share no neighbours, so {scorer!r} is 0 for every "
            'candidate. Use "katz" or "pagerank".'
        )
    store, score = store_of(graph), _score_function(scorer, graph, n_jobs)
    simple, everyone = undirected_simple(store), np.arange(graph.n_nodes)
    active = (np.diff(simple.indptr) > 0) | bool(include_isolated)
    starts = everyone if nodes is None else np.unique(index_of(graph).require(nodes, "nodes"))
    space = PairSpace(
        store, np.where(active, -1, everyone), both_ways=per_node or nodes is not None
    )
    taken = _taken(space, graph, exclude)
    sizes, blocks = space.sizes[starts], space.all_blocks(starts)
    drops_twins = not (per_node or graph.directed or space.once)  # both ends may be among `nodes`
    if candidates == "near" or (isinstance(scorer, str) and scorer in OVERLAPS):
        near = space.near_sizes(links(simple))[starts]
        if candidates == "near":
            sizes, blocks = near, space.near_blocks(starts, store)
        elif 3 * near.sum() < sizes.sum():  # all other pairs score 0, and tie
            n_first = _n_to_fill_up(space, starts, taken, k, per_node, drops_twins)
            sizes, blocks = near + n_first, space.near_blocks(starts, store, n_first)
    runner = JobRunner("recommend_links", n_jobs, verbose, max_hours)
    runner.refuse_if_too_slow(
        _cost(scorer, graph, sizes),
        f"Scoring up to {sizes.sum():,.0f} candidates",
        'Pass candidates="near" or some nodes=',
    )
    is_start = np.isin(everyone, starts)
    best = [(everyone[:0], everyone[:0], np.empty(0))]
    for numbers in runner.progress(blocks, int(sizes.sum() // BLOCK) + 1, "candidates"):
        u, v = space.pairs(numbers[~among(numbers, taken)])
        if drops_twins:
            u, v = (end[~is_start[v] | (u < v)] for end in (u, v))
        if len(u):
            best.append(_best(u, v, score(Pairs._at(graph, u, v)), k, per_node))
        if not per_node:
            u, v, scores = map(np.concatenate, zip(*best))
            best = [_best(u, v, scores, k, per_node)]
    u, v, scores = map(np.concatenate, zip(*best))
    return Bunch(pairs=Pairs._at(graph, u, v).ids, scores=scores)


def _cost(scorer: Any, graph: Graph, sizes: Array) -> float:
    """Roughly the nanoseconds for scoring this many candidates of each node."""
    store, n_sources = store_of(graph), float(np.count_nonzero(sizes))
    if graph.bipartite and not graph.directed:  # a block is searched from its smaller side
        n_sources = np.minimum(np.square(sizes, dtype=float) / BLOCK, 1).sum()
    if isinstance(scorer, str):
        return 60.0 * sizes.sum() + n_sources * cost_per_source(store, {scorer})
    parts = getattr(scorer, "best_estimator_", scorer).get_params().values()
    featurizers = (part for part in parts if isinstance(part, LinkPairFeaturizer))
    searches = sum(cost_per_source(store, set(part._names())) for part in featurizers)
    return 3000.0 * sizes.sum() + n_sources * searches


def _taken(space: PairSpace, graph: Graph, exclude: Any) -> Array:
    u, v = Pairs(graph, [] if exclude is None else exclude).positions.T
    store = store_of(graph)
    u, v = np.append(store.sources(), u), np.append(store.targets(), v)
    if links_go_both_ways(graph):
        u, v = np.append(u, v), np.append(v, u)
    return space.taken(u, v)


def _n_to_fill_up(
    space: PairSpace, starts: IntArray, taken: Array, k: int, per_node: bool, drops_twins: bool
) -> Array:
    """How many of each start's first pairs surely hold the first `k` that are free."""
    sizes, n_taken = space.sizes[starts], np.diff(np.searchsorted(taken, space.offsets))[starts]
    if per_node:
        return np.minimum(min(k, len(space.sizes)) + n_taken, sizes)
    n_free = np.maximum(sizes - n_taken - drops_twins * np.arange(len(starts)), 0)
    return sizes * (np.cumsum(n_free) - n_free < k)


def _score_function(scorer: Any, graph: Graph, n_jobs: int | None) -> Callable[[Pairs], Array]:
    if isinstance(scorer, str):
        featurizer = LinkPairFeaturizer(
            graph, features=[scorer], hide_edges=False, max_hours=None, n_jobs=n_jobs
        ).fit()
        sign = -1 if scorer == "shortest_path" else 1
        return lambda pairs: sign * np.asarray(featurizer.transform(pairs))[:, 0]
    if len(getattr(scorer, "classes_", ())) != 2:
        raise TypeError(
            "scorer must be a feature's name, or a pipeline fitted on pairs with two classes."
        )
    if hasattr(scorer, "decision_function"):
        return scorer.decision_function
    return lambda pairs: scorer.predict_proba(pairs)[:, 1]


def _best(
    u: IntArray, v: IntArray, scores: Array, k: int, per_node: bool
) -> tuple[Array, Array, Array]:
    """Keep the k best pairs, overall or for each u. With `per_node`, u must be sorted."""
    firsts = np.flatnonzero(np.diff(u, prepend=-1))[1:] if per_node else u[:0]
    chosen = []
    for first, part in zip([0, *firsts], np.split(scores, firsts)):
        good = (
            np.flatnonzero(part >= np.partition(part, -k)[-k])
            if len(part) > k
            else np.arange(len(part))
        )
        chosen.append(first + good[np.argsort(-part[good], kind="stable")[:k]])
    rows = np.concatenate(chosen)
    return u[rows], v[rows], scores[rows]
