"""The one rule for matching a user's data to nodes.

Data goes by id where it has ids, by position only where the user gave the order of the nodes, and
is otherwise refused.
"""

from collections.abc import ItemsView, Mapping, Set
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from skgraph.graph.storage.lookup import UNKNOWN, NodeIndex
from skgraph.graph.storage.sides import unique_ids
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, as_column, first_true, show


def in_node_order(values: Any, store: Store, name: str, order: Any) -> Any:
    """One entry of `values` for each node.

    `order` is the object in which the user listed the nodes, or None if the order is our own.
    """
    if isinstance(values, str):
        raise TypeError(f"{name} takes one value a node, not a name ({values!r}).")
    if isinstance(values, ItemsView) or type(values).__module__.startswith("networkx."):
        values = dict(values)  # views such as G.degree iterate as (id, value) pairs
    if isinstance(values, Mapping) and not sparse.issparse(values):
        entries = list(values.values())
        return [entries[row] for row in _rows_by_id(as_column(list(values)), store, name, order)]
    if hasattr(values, "iloc") and _index_holds_ids(values.index, store, name, order):
        return values.iloc[_rows_by_id(as_column(values.index), store, name, order)]
    if isinstance(values, Set):
        raise TypeError(f"{name} is a set, which has no order. Pass a dict by node id.")
    values = values.to_pylist() if isinstance(values, pa.Array | pa.ChunkedArray) else values
    values = values if hasattr(values, "shape") else list(values)
    if (size := values.shape[0] if hasattr(values, "shape") else len(values)) != store.n_nodes:
        advice = " List all nodes, isolated ones included, in nodes=." * (order is None)
        raise ValueError(
            f"{name} has {size} entries, but the graph has {store.n_nodes} nodes.{advice}"
        )
    if (order is None or isinstance(order, set | frozenset)) and not _is_numbered(store):
        raise ValueError(
            f"{name} has no ids, and nothing says which node each entry belongs to. List the nodes "
            "in the same order in nodes=, which is nodes=range(n) if entry i is for node i, or "
            "pass a dict or a Series indexed by id."
        )
    return values


def _is_numbered(store: Store) -> bool:
    """Whether each node's id is its position, so that both readings agree."""
    ids = store.node_ids()
    return ids.dtype == np.int64 and np.array_equal(ids, np.arange(len(ids)))


def _index_holds_ids(index: Any, store: Store, name: str, order: Any) -> bool:
    """Tell whether a pandas index names the nodes, or merely numbers the rows of a table."""
    if order is None:
        return True
    is_column = hasattr(order, "iloc") and getattr(order, "name", "") is not None
    if is_column and order.index.identical(index):  # two columns of one table
        return False
    is_default = type(index).__name__ == "RangeIndex" and (index.start, index.step) == (0, 1)
    if not is_default or index.name is not None:
        return True
    ids = store.node_ids()
    could_be_ids = ids.dtype == np.int64 and bool(np.all((ids >= 0) & (ids < len(index))))
    if could_be_ids and (is_column or len(index) == len(ids)) and not _is_numbered(store):
        raise ValueError(
            f"The index of {name} is 0, 1, 2, …, which could be node ids or just row numbers, and "
            "the nodes are in another order. For rows in the order of the nodes, pass "
            '.to_numpy(). For ids, name the index, as .rename_axis("id") does.'
        )
    return could_be_ids and not _is_numbered(store)


def _rows_by_id(keys: Array, store: Store, name: str, order: Any) -> Array:
    index, n_nodes = NodeIndex(store), store.n_nodes
    positions = index.find(keys, f"The ids of {name}")
    known = np.flatnonzero(positions != UNKNOWN)
    counts = np.bincount(positions[known], minlength=n_nodes)
    if (counts != 1).any():
        node = first_true(counts != 1)
        raise ValueError(
            f"{name} has {'several entries' if counts[node] else 'no entry'} for node "
            f"{show(unique_ids(store)[node])}. Its ids begin {', '.join(map(show, keys[:3]))}. If "
            "its entries are in the order of the nodes, pass them without ids, as an array."
        )
    # Where the user listed the nodes, further entries are a larger table to look them up in.
    if len(known) < len(keys) and (
        order is None or (isinstance(order, range) and "id" not in store.nodes)
    ):
        raise ValueError(
            f"{name} has an entry for {show(keys[first_true(positions == UNKNOWN)])}, which is no "
            f"node of the graph ({len(keys) - len(known):,} such in all). To keep them as isolated "
            "nodes, list all ids in nodes=. To leave them out, list only those that you want."
        )
    rows = np.empty(n_nodes, np.int64)
    rows[positions[known]] = known
    return rows
