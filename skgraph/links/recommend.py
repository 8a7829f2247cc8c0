"""The likeliest new links."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph.algorithms.candidates import BLOCK, PairSpace, among
from skgraph.base.parallel import EstimatorRunner
from skgraph.base.parameters import check_flag, check_integer, check_option
from skgraph.graph import Graph, as_graph
from skgraph.graph.facts import links
from skgraph.graph.stored import index_of, store_of
from skgraph.graph.structure import undirected_simple
from skgraph.graph.values import Array
from skgraph.graph.views import Pairs
from skgraph.links.pair_features import LinkPairFeaturizer


def recommend_links(
    graph: Any,
    scorer: Any = "resource_allocation",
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
    scorer : feature name or fitted pipeline, default="resource_allocation"
        A feature of `LinkPairFeaturizer`, or a binary classifier of pairs. Scores are then its
        decision function, or else its probability. "shortest_path" is negated.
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
    store, score = store_of(graph), _score_function(scorer, graph, n_jobs)
    simple, everyone = undirected_simple(store), np.arange(graph.n_nodes)
    active = (np.diff(simple.indptr) > 0) | bool(include_isolated)
    starts = everyone if nodes is None else np.unique(index_of(graph).require(nodes, "nodes"))
    space = PairSpace(
        store, np.where(active, -1, everyone), both_ways=per_node or nodes is not None
    )
    taken = _taken(space, graph, exclude)
    sizes = space.sizes if candidates == "all" else space.near_sizes(links(simple))
    runner = EstimatorRunner(
        SimpleNamespace(n_jobs=n_jobs, verbose=verbose, max_hours=max_hours), "recommend_links"
    )
    runner.announce(
        float(sizes[starts].sum()) * (300 if isinstance(scorer, str) else 3000),
        f"Scoring up to {sizes[starts].sum():,.0f} candidates",
        'Pass candidates="near" or some nodes=',
    )
    blocks = space.all_blocks(starts) if candidates == "all" else space.near_blocks(starts, store)
    is_start = np.isin(everyone, starts)
    best = [(everyone[:0], everyone[:0], np.empty(0))]
    for numbers in runner.counting(blocks, int(sizes[starts].sum() // BLOCK) + 1, "candidates"):
        u, v = space.pairs(numbers[~among(numbers, taken)])
        if not (per_node or graph.directed or space.once):  # both ends may be among `nodes`
            u, v = (end[~is_start[v] | (u < v)] for end in (u, v))
        if len(u):
            best.append(_best(u, v, score(Pairs._at(graph, u, v)), k, per_node))
        if not per_node:
            u, v, scores = map(np.concatenate, zip(*best))
            best = [_best(u, v, scores, k, per_node)]
    u, v, scores = map(np.concatenate, zip(*best))
    return Bunch(pairs=Pairs._at(graph, u, v).ids, scores=scores)


def _taken(space: PairSpace, graph: Graph, exclude: Any) -> Array:
    u, v = Pairs(graph, [] if exclude is None else exclude).positions.T
    if not graph.directed:
        u, v = np.append(u, v), np.append(v, u)
    store = store_of(graph)
    return space.taken(np.append(store.sources(), u), np.append(store.targets(), v))


def _score_function(scorer: Any, graph: Graph, n_jobs: int | None) -> Callable[[Pairs], Array]:
    if isinstance(scorer, str):
        featurizer = LinkPairFeaturizer(
            graph, features=[scorer], hide_edges=False, n_jobs=n_jobs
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


def _best(u: Array, v: Array, scores: Array, k: int, per_node: bool) -> tuple[Array, Array, Array]:
    """With `per_node`, the input is sorted by u."""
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
