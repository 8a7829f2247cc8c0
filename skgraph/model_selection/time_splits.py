"""Links that appear later."""

from datetime import date
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._algorithms.pairs.candidates import PairSpace, among
from skgraph.graph import Graph, as_graph
from skgraph.graph.convert.times import as_times
from skgraph.graph.derived import induced
from skgraph.graph.storage.assembly import repeats_previous
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import degrees, edge_mask
from skgraph.graph.types import GraphLike, Seed
from skgraph.model_selection.edge_splits import as_split
from skgraph.model_selection.sampling import PairSampler, edge_numbers, share_of


def split_edges_by_time(
    graph: GraphLike,
    test_size: float = 0.1,
    *,
    train_size: float = 0.2,
    cutoff: Any = None,
    train_start: Any = None,
    test_end: Any = None,
    negative_ratio: float = 1.0,
    negatives: str = "uniform",
    random_state: Seed = None,
) -> Bunch:
    """Split events into a past, a training window, and from the cut-off on a test window.

    A window's links are the pairs that first meet in it, between nodes that had an edge before it.
    Its negatives are other pairs of those nodes that have not met by its end. So a training
    negative may become a link later: ruling that out would use the future.

    Parameters
    ----------
    graph : Graph
        With edge times, from ``Graph.from_edges(..., time=...)``.
    test_size : float or int, default=0.1
        Without `cutoff`: the share, or number, of links that first appear from it on.
    train_size : float or int, default=0.2
        Without `train_start`: the same for the links before the cut-off.
    cutoff, train_start, test_end : time, optional
        Each window includes its start and not its end. ISO strings stand for dates.
    negative_ratio, negatives, random_state
        As for `sample_pairs`.

    Returns
    -------
    Bunch
        `graph`, the events before the training window; `X_train`, `y_train`, `X_test`, `y_test`;
        `known_graph`, the events before the cut-off; `train_start` and `cutoff`; and
        `n_unseen`, the test window's links that are left out because a node is new. Both graphs
        have just the nodes seen before the cut-off.
    """
    graph, sampler = as_graph(graph), PairSampler(negative_ratio, negatives, random_state)
    store = store_of(graph)
    if "time" not in store.arcs:
        raise ValueError(
            "The graph has no edge times. Build it with Graph.from_edges(..., time=...)."
        )
    if test_end is not None:
        store = _before(store, _as_time(test_end, "test_end", store))
    cutoff = _window_start(store, cutoff, "cutoff", test_size, "test_size")
    known = _before(store, cutoff)
    known_graph = induced(Graph._of(known), np.flatnonzero(degrees(known)))
    train_start = _window_start(known, train_start, "train_start", train_size, "train_size")
    # Drawn first, and from the known graph alone, so that the future cannot change it.
    training, _ = _window(sampler, store_of(known_graph), train_start, "training")
    testing, n_unseen = _window(sampler, store, cutoff, "test")
    split = as_split(
        Graph._of(_before(store_of(known_graph), train_start)), known_graph, training, testing
    )
    split.update(train_start=train_start, cutoff=cutoff, n_unseen=n_unseen)
    return split


def _before(store: Store, time: Any) -> Store:
    return store.keep_arcs(store.arcs["time"] < time)


def _first_meetings(store: Store) -> Array:
    edges = store.keep_arcs(edge_mask(store) & (store.sources() != store.targets()))
    firsts = np.flatnonzero(~repeats_previous(edges.sources(), edges.targets()))
    return np.sort(np.minimum.reduceat(edges.arcs["time"], firsts))


def _as_time(value: Any, name: str, store: Store) -> Any:
    has_dates = store.arcs["time"].dtype.kind == "M"
    if isinstance(value, str | date | np.datetime64) != has_dates:
        raise ValueError(
            f"{name} is {value!r}, but the edge times are {'dates' if has_dates else 'numbers'}."
        )
    times, zoned = as_times([value], lambda _: name)
    if has_dates and store.zoned_times not in (None, zoned):
        raise ValueError(
            f"{name} is {value!r}, with {'a' if zoned else 'no'} time zone, but the edge times had "
            f"{'none' if zoned else 'one'}. Give both a zone, as in "
            'pandas.Timestamp("2024-12-31", tz="UTC"), or neither. edge_times are in UTC.'
        )
    return times[0]


def _window_start(store: Store, given: Any, name: str, size: float, size_name: str) -> Any:
    if given is not None:
        return _as_time(given, name, store)
    times = _first_meetings(store)
    count = share_of(size, size_name, len(times))
    if not 0 < count < len(times):
        raise ValueError(
            f"{size_name}={size} asks for {count:,} of the {len(times):,} links that are left."
        )
    return times[-count]


def _window(
    sampler: PairSampler, store: Store, start: Any, name: str
) -> tuple[tuple[Array, Array], int]:
    """The pairs for the events of `store` from `start` on, and the links that need a new node."""
    past, nodes = _before(store, start), np.arange(store.n_nodes)
    space = PairSpace(past, np.where(degrees(past) > 0, -1, nodes))
    links, taken = edge_numbers(space, store)
    new = links[~among(links, edge_numbers(space, past)[0])]
    if not len(new):
        raise ValueError(
            f"The {name} window, from {start} on, has no new link between nodes seen before it. "
            "Move cutoff or train_start."
        )
    pairs = sampler.labelled_pairs(Graph._of(store), space, [new], taken, past)[0]
    return pairs, len(_first_meetings(store)) - len(links)
