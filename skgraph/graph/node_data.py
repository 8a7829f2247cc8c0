"""Ids, labels and attributes that a user hands to a constructor."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from skgraph.graph.labels import MISSING, encode_labels
from skgraph.graph.store import Store, the_graph
from skgraph.graph.values import (
    Array,
    Place,
    as_column,
    as_numbers,
    factorize,
    first_true,
    missing_mask,
    show,
)


def as_ids(values: Any, place: Place) -> Array:
    """A column of node ids. Whole floats, as ``np.loadtxt`` gives them, become integers."""
    ids = as_column(values)
    if (missing := missing_mask(ids)).any():
        row = first_true(missing)
        raise ValueError(f"{place(row)}: the node id is missing ({show(ids[row])}).")
    if ids.dtype.kind == "f" and np.all((np.abs(ids) <= 2**53) & (ids == np.round(ids))):
        return ids.astype(np.int64)
    return ids


def distinct_ids(values: Any, name: str) -> Array:
    """A private copy of ids that must all differ."""
    place = f"{name}[{{}}]".format
    ids = as_ids(values, place)
    codes, distinct = factorize(ids, "node id", place)
    if len(distinct) < len(ids):
        row = first_true(codes != np.arange(len(ids)))
        raise ValueError(f"{place(row)} repeats the id {show(ids[row])} of {place(codes[row])}.")
    return distinct


def with_node_data(store: Store, labels: Any, attributes: Any) -> Store:
    """Add labels and attributes, each a sequence in node order or a mapping from node ids."""
    nodes, place = dict(store.nodes), store.node_place(the_graph)
    if labels is not None:
        column = as_column(in_node_order(labels, store, "node_labels"))
        nodes["label"], categories = encode_labels(column, place)
        for row in np.flatnonzero(nodes["label"] == MISSING):
            if column[row] is not None:
                raise ValueError(
                    f"node_labels[{row}] (node {show(store.node_ids()[row])}) is NaN. Give it a "
                    "category, or None if the label is unknown."
                )
        store = replace(store, node_categories=categories)
    if attributes is not None:
        rows = in_node_order(attributes, store, "node_attributes")
        nodes["attributes"] = as_attribute_block(rows, place)
        store = replace(store, attribute_names=tuple(getattr(attributes, "columns", ())))
    return replace(store, nodes=nodes)


def as_attribute_block(values: Any, place: Place) -> Array:
    """One row of numbers a node."""
    block = as_numbers(
        values.toarray() if hasattr(values, "toarray") else values, "attributes", place
    )
    return block.reshape(len(block), int(np.prod(block.shape[1:])))


def in_node_order(values: Any, store: Store, name: str) -> Any:
    ids = store.node_ids()
    if isinstance(values, str):
        raise TypeError(f"{name} takes one value a node, not a name ({values!r}).")
    if isinstance(values, Mapping):
        _require_all(ids, [node in values for node in ids.tolist()], name)
        return [values[node] for node in ids.tolist()]
    if hasattr(values, "iloc"):
        # pandas data goes by its index when that names the nodes, else by position.
        rows = values.index.get_indexer(ids) if values.index.is_unique else np.full(len(ids), -1)
        if np.all(rows >= 0):
            return values.iloc[rows]
        if np.any(rows >= 0) and not np.array_equal(values.index, np.arange(len(values))):
            _require_all(ids, rows >= 0, name)
    values = values if hasattr(values, "shape") else list(values)
    if (size := values.shape[0] if hasattr(values, "shape") else len(values)) != len(ids):
        raise ValueError(f"{name} has {size} entries, but the graph has {len(ids)} nodes.")
    return values


def _require_all(ids: Array, found: Any, name: str) -> None:
    if not np.all(found):
        raise ValueError(f"{name} has no entry for node {show(ids[int(np.argmin(found))])}.")
