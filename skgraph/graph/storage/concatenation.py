"""Several Stores as one."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from skgraph.graph.storage.assembly import check_node_count
from skgraph.graph.storage.fingerprint import FILLERS
from skgraph.graph.storage.labels import MISSING, Categories
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Columns, Store
from skgraph.graph.storage.values import Array, IntArray, as_column, join_columns


def concatenate(stores: list[Store], first: int = 0) -> Store:
    """The graphs of all the stores in order. `first` is the position in X of the first graph."""
    if len(stores) == 1:
        return stores[0]
    if not stores:
        start = np.zeros(1, dtype=np.int64)
        return Store(start, np.empty(0, dtype=bool), start, np.empty(0, dtype=np.int32), True)
    n_nodes = [store.n_nodes for store in stores]
    n_arcs = [len(store.indices) for store in stores]
    check_node_count(sum(n_nodes))
    positions = first + offsets_of([store.n_graphs for store in stores])
    nodes, node_categories = _join(
        [store.nodes for store in stores],
        [store.node_categories for store in stores],
        n_nodes,
        positions,
        "node",
        lambda part: stores[part].node_ids(),
    )
    arcs, edge_categories = _join(
        [store.arcs for store in stores],
        [store.edge_categories for store in stores],
        n_arcs,
        positions,
        "edge",
    )
    return Store(
        _join_offsets([store.offsets for store in stores], n_nodes),
        np.concatenate([store.directed for store in stores]),
        _join_offsets([store.indptr for store in stores], n_arcs),
        np.concatenate([store.indices for store in stores]),
        all(store.simple for store in stores),
        nodes,
        arcs,
        node_categories,
        edge_categories,
        _common_attribute_names(stores, positions),
        tuple(sorted({key for store in stores for key in store.unread_node_keys})),
    )


def _join_offsets(parts: list[Array], totals: list[int]) -> Array:
    joined = np.concatenate([[0], *(part[1:] for part in parts)])
    joined[1:] += np.repeat(offsets_of(totals)[:-1], [len(part) - 1 for part in parts])
    return joined


def _join(
    tables: list[Columns],
    categories: list[Categories],
    sizes: list[int],
    positions: IntArray,
    owner: str,
    default_ids: Callable[[int], Array] = np.arange,
) -> tuple[Columns, Categories]:
    merged, recodings = _merge_categories(categories)
    joined = {}
    for name in dict.fromkeys(chain.from_iterable(tables)):
        holders = [part for part, table in enumerate(tables) if name in table]
        holder = next((part for part in holders if sizes[part]), holders[0])
        model = tables[holder][name]
        columns = [model[:0]]
        for part, (table, size) in enumerate(zip(tables, sizes)):
            if not size:
                continue
            column = table.get(name)
            if name == "attributes" and (column is None or column.shape[1] != model.shape[1]):
                raise ValueError(
                    f"X[{positions[part]}] has {0 if column is None else column.shape[1]} {owner} "
                    f"attributes, but X[{positions[holder]}] has {model.shape[1]}."
                )
            if column is None and name == "id":
                column = default_ids(part)
            elif column is None:
                column = np.full(
                    size, FILLERS.get(name, 1), object if name == "time" else model.dtype
                )
            elif name == "label" and recodings:
                column = recodings[categories[part]][column]
            columns.append(column)
        joined[name] = join_columns(columns)
    return joined, merged


def _merge_categories(parts: list[Categories]) -> tuple[Categories, dict[Categories, Array]]:
    distinct = dict.fromkeys(parts)
    if len(distinct) == 1:
        return parts[0], {}
    values = tuple(dict.fromkeys(chain.from_iterable(part.values for part in distinct)))
    code_of = {value: code for code, value in enumerate(values)}
    return Categories(values), {
        part: np.array([*map(code_of.__getitem__, part.values), MISSING], dtype=np.int32)
        for part in distinct
    }


def _common_attribute_names(stores: list[Store], positions: IntArray) -> tuple[object, ...]:
    names: tuple[object, ...] = ()
    for store, position in zip(stores, positions):
        if names and store.n_nodes and store.attribute_names not in ((), names):
            raise ValueError(
                f"X[{position}] has the node attributes {list(store.attribute_names)}, but the "
                f"graphs before it have {list(names)}."
            )
        names = names or store.attribute_names
    return names


def without_padding(store: Store) -> Store:
    """Undo for some graphs of a collection what `concatenate` did to fit them to the others."""
    tables = []
    for columns, categories in (
        (store.nodes, store.node_categories),
        (store.arcs, store.edge_categories),
    ):
        table = {}
        for name, column in columns.items():
            # With no categories at all, the labels were NaN: that is for methods to refuse.
            can_be_padding = name in FILLERS and (name != "label" or categories.values)
            if can_be_padding and _all_equal(column, FILLERS[name]):
                continue
            if column.dtype == object and name == "time":
                column = np.array(column.tolist())
            elif column.dtype == object and not (len(column) and isinstance(column[0], str)):
                column = as_column(column)
            table[name] = column
        tables.append(table)
    return store.with_columns(*tables)


def _all_equal(column: Array, value: object) -> bool:
    return not len(column) or bool(column[0] == value and np.all(column == value))
