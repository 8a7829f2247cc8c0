"""What a method demands of the data that it reads. Methods that ignore it demand nothing."""

import warnings

import numpy as np
from scipy import sparse

from skgraph.graph.graph import Graph, counted
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.labels import MISSING
from skgraph.graph.storage.offsets import run_at
from skgraph.graph.storage.store import Store, the_graph
from skgraph.graph.storage.values import Array, Place, first_true, show
from skgraph.graph.structure import edge_mask


def has_node_labels(store: Store, place: Place, remedy: str) -> bool | None:
    """Whether all nodes are labelled or none is; None without nodes. A mixture is an error."""
    if not store.n_nodes:
        return None
    if "label" not in store.nodes:
        if store.unread_node_keys:
            found = list(store.unread_node_keys)
            warnings.warn(
                f'The nodes carry the attributes {found} but no "label", so they count as '
                f"unlabelled. Choose one with GraphCollection(graphs, node_label={found[0]!r}), "
                f"or {remedy}.",
                UserWarning,
                stacklevel=2,
            )
        return False
    if store.nodes["label"].min() > MISSING:
        return True
    missing = store.nodes["label"] == MISSING
    row = first_true(missing)
    graph = run_at(store.offsets, row)
    count = int(missing[row : store.offsets[graph + 1]].sum())
    raise ValueError(
        f'{place(graph)} has {counted(count, "node")} whose "label" is missing or NaN (first: '
        f"{show(store.node_ids()[row])}). Label every node of every graph, or {remedy}."
    )


def has_edge_labels(store: Store, place: Place, remedy: str) -> bool | None:
    """Whether all edges are labelled or none is; None without edges. A mixture is an error."""
    if not len(store.indices):
        return None
    if "label" not in store.arcs:
        return False
    if store.arcs["label"].min() > MISSING:
        return True
    missing = (store.arcs["label"] == MISSING) & edge_mask(store)
    raise ValueError(
        f'{store.arc_place(place)(first_true(missing))}: the "label" is missing or NaN, as on '
        f"{counted(int(np.sum(missing)), 'edge')} in all. Label every edge of every graph, or "
        f"{remedy}."
    )


def checked_weights(store: Store, place: Place) -> Array | None:
    """Each arc's weight, or None if there are none."""
    weights = store.arcs.get("weight")
    if weights is not None and (bad := ~(np.isfinite(weights) & (weights >= 0))).any():
        arc = first_true(bad)
        raise ValueError(
            f"{store.arc_place(place)(arc)}: the weight is {weights[arc]:g}, but weights must be "
            "finite and not negative. Mend them, or convert the graph with weight=None."
        )
    return weights


def checked_adjacency(graph: Graph) -> sparse.csr_array:
    checked_weights(store_of(graph), the_graph)
    return graph.adjacency


DISTANCES = ("hops", "weight", "inverse_weight")


def checked_lengths(store: Store, distance: str, place: Place, *, positive: bool) -> Array:
    """Each arc's length under a rule other than "hops". Infinite means that it cannot be used."""
    weights = checked_weights(store, place)
    if weights is None:
        return np.ones(len(store.indices))
    if distance == "inverse_weight":
        with np.errstate(divide="ignore"):
            return 1 / np.abs(weights)
    if positive and (zero := (weights == 0) & (store.sources() != store.targets())).any():
        raise ValueError(
            f"{store.arc_place(place)(first_true(zero))} has length 0, so the number of shortest "
            'paths is not defined. Merge its ends, or pass distance="hops".'
        )
    return weights
