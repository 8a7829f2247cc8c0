"""`X` for estimators whose samples are graphs, and the labels that they read from it."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from skgraph.algorithms.hashing import mix_array
from skgraph.base.reuse import ClonesShareWork
from skgraph.graph import GraphCollection
from skgraph.graph.labels import encode_labels
from skgraph.graph.requirements import has_edge_labels, has_node_labels
from skgraph.graph.store import Store, position_in_x, run_at
from skgraph.graph.stored import store_of
from skgraph.graph.structure import degrees
from skgraph.graph.values import Array

INITIAL_LABELS = ("auto", "uniform", "degree")


class GraphEstimator(ClonesShareWork):
    """An estimator whose input is not a table of numbers."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags


class GraphTransformer(TransformerMixin, GraphEstimator):
    """A transformer whose samples are graphs."""


def as_collection(X: Any) -> GraphCollection:
    return X if isinstance(X, GraphCollection) else GraphCollection(X)


def as_store(X: Any, *, fitting: bool = False) -> Store:
    store = store_of(as_collection(X))
    if fitting and not store.n_graphs:
        raise ValueError("X has no graphs: fitting needs at least one.")
    return store


def read_labels(
    store: Store, initial_labels: str, use_edge_labels: bool | str, trained: dict[str, bool]
) -> tuple[Store, dict[str, bool]]:
    """The graphs with just the labels to be read, and whether nodes and edges had any.

    `trained` is that second result for the training graphs, which these must agree with.
    """
    node_remedy, edge_remedy = 'pass initial_labels="uniform"', "pass use_edge_labels=False"
    found = {}
    if initial_labels == "auto":
        found["node"] = has_node_labels(store, position_in_x, node_remedy)
    if use_edge_labels:
        found["edge"] = has_edge_labels(store, position_in_x, edge_remedy)
        if found["edge"] is False and use_edge_labels != "auto":
            raise ValueError('use_edge_labels=True, but no edge of X has a "label".')
    labelled = {owner: has for owner, has in found.items() if has is not None}
    for owner, has in labelled.items():
        if has != trained.get(owner, has):
            first = run_at(store.offsets if owner == "node" else store.arc_offsets, 0)
            raise ValueError(
                f"X[{first}] has {'' if has else 'no '}{owner} labels, but the training graphs had "
                f"{'none' if has else 'them'}. Label both alike, or "
                f"{node_remedy if owner == 'node' else edge_remedy}."
            )
    nodes = {"label": store.nodes["label"]} if labelled.get("node") else {}
    if initial_labels == "degree":
        nodes["label"], categories = encode_labels(degrees(store), str)
        store = replace(store, node_categories=categories)
    arcs = {"label": store.arcs["label"]} if labelled.get("edge") else {}
    return store.with_columns(nodes, arcs), labelled


def initial_colors(store: Store) -> Array:
    """A hash of each node's label, for a store from `read_labels`."""
    if "label" in store.nodes:
        return store.node_categories.hashes[store.nodes["label"]]
    return mix_array(np.zeros(store.n_nodes, dtype=np.uint64))


def number_labels(store: Store, known: tuple[Any, ...]) -> tuple[Array, tuple[Any, ...]]:
    """Each node's position in `known` followed by the new labels, whose order is by hash."""
    codes, categories = store.nodes.get("label", np.empty(0, int)), store.node_categories
    used = np.flatnonzero(np.bincount(codes))
    position = {label: index for index, label in enumerate(known)}
    recode = np.zeros(len(categories.values), dtype=np.int64)
    for code in used[np.argsort(categories.hashes[used])]:
        recode[code] = position.setdefault(categories.values[code], len(position))
    return recode[codes], tuple(position)
