"""Ids, labels and attributes that a user hands to a constructor."""

from dataclasses import replace
from typing import Any

import numpy as np

from skgraph.graph.convert.matching import in_node_order
from skgraph.graph.storage.labels import MISSING, encode_labels
from skgraph.graph.storage.store import Store, the_graph
from skgraph.graph.storage.values import (
    Array,
    Place,
    as_column,
    as_numbers,
    column_names,
    factorize,
    first_true,
    missing_mask,
    refuse_rounded_ids,
    show,
)


def as_ids(values: Any, place: Place) -> Array:
    """A column of node ids. Whole floats, as ``np.loadtxt`` gives them, become integers."""
    ids = as_column(values)
    if (missing := missing_mask(ids)).any():
        row = first_true(missing)
        raise ValueError(f"{place(row)}: the node id is missing ({show(ids[row])}).")
    refuse_rounded_ids(ids, place)
    if ids.dtype.kind == "f" and np.all(ids == np.round(ids)):
        return ids.astype(np.int64)
    return ids


def distinct_ids(values: Any, name: str, place: Place | None = None) -> Array:
    """A private copy of ids that must all differ."""
    place = place or f"{name}[{{}}]".format
    ids = as_ids(values, place)
    codes, distinct = factorize(ids, "node id", place)
    if len(distinct) < len(ids):
        row = first_true(codes != np.arange(len(ids)))
        raise ValueError(f"{place(row)} repeats the id {show(ids[row])} of {place(codes[row])}.")
    return distinct


def with_node_data(store: Store, labels: Any, attributes: Any, order: Any) -> Store:
    """Add labels and attributes. `order` is as for `in_node_order`."""
    nodes, place = dict(store.nodes), store.node_place(the_graph)
    if labels is not None:
        column = as_column(in_node_order(labels, store, "node_labels", order))
        nodes["label"], categories = encode_labels(column, place)
        for row in np.flatnonzero(nodes["label"] == MISSING):
            if column[row] is not None:
                raise ValueError(
                    f"node_labels[{row}] (node {show(store.node_ids()[row])}) is NaN. Give it a "
                    "category, or None if the label is unknown."
                )
        store = replace(store, node_categories=categories)
    if attributes is not None:
        rows = in_node_order(attributes, store, "node_attributes", order)
        nodes["attributes"] = as_attribute_block(rows, place)
        store = replace(store, attribute_names=tuple(column_names(attributes) or ()))
    return replace(store, nodes=nodes)


def as_attribute_block(values: Any, place: Place) -> Array:
    """One row of numbers a node."""
    block = as_numbers(
        values.toarray() if hasattr(values, "toarray") else values, "attributes", place
    )
    return block.reshape(len(block), int(np.prod(block.shape[1:])))
