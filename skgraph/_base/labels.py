"""The labels that estimators of whole graphs read, and the checks that they match training's."""

from dataclasses import replace
from typing import Any

import numpy as np

from skgraph._algorithms.core.hashing import mix_array
from skgraph.graph.storage.labels import encode_labels
from skgraph.graph.storage.offsets import run_at
from skgraph.graph.storage.store import Store, position_in_x
from skgraph.graph.storage.values import Array, kind_of
from skgraph.graph.structure import degrees
from skgraph.graph.validation import has_edge_labels, has_node_labels

INITIAL_LABELS = ("auto", "uniform", "degree")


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


def label_kinds(store: Store) -> dict[str, list[str]]:
    """The types, in words, of the labels of nodes and of edges."""
    owners = (
        ("node", store.nodes, store.node_categories),
        ("edge", store.arcs, store.edge_categories),
    )
    return {
        owner: sorted(set(map(kind_of, categories.values)))
        for owner, columns, categories in owners
        if "label" in columns
    }


def require_same_kinds(found: dict[str, list[str]], trained: dict[str, list[str]]) -> None:
    """Refuse labels of another type than in training: "1" is not 1, so nothing would match."""
    for owner in found.keys() & trained.keys():
        if found[owner] and trained[owner] and set(found[owner]).isdisjoint(trained[owner]):
            raise ValueError(
                f"The {owner} labels of X are {' and '.join(found[owner])}, but those in training "
                f"were {' and '.join(trained[owner])}, so none can match. Convert one to the "
                "other's type."
            )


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
