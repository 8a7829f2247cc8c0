"""From node ids to positions."""

from typing import Any

import numpy as np
import pandas as pd

from skgraph.graph.storage.fingerprint import id_spelling
from skgraph.graph.storage.labels import Categories
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.sides import sides_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import (
    Array,
    IntArray,
    as_column,
    column_names,
    factorize,
    first_true,
    is_missing,
    kind_of,
    lookup_keys,
    refuse_rounded_ids,
    show,
)

UNKNOWN = -1
_AMBIGUOUS = -2


class NodeIndex:
    """Finds the nodes of one graph. In a bipartite graph, (side, id) names a node too."""

    def __init__(self, store: Store) -> None:
        self._ids, self._sides = store.node_ids(), sides_of(store)

    @computed_once
    def _hashed(self) -> Any:
        return pd.Index(self._ids)

    @computed_once
    def _table(self) -> tuple[int, Array | None]:
        """Tabulate the positions of close integer ids, with an UNKNOWN at each end for the rest."""
        low, high = int(self._ids.min()), int(self._ids.max())
        if high - low > 16 * len(self._ids) or max(-low, high) > 2**62:
            return low, None
        table = np.full(high - low + 3, UNKNOWN)
        table[self._ids - (low - 1)] = np.arange(len(self._ids))
        return low, table

    @computed_once
    def _positions(self) -> dict[Any, int]:
        ids = lookup_keys(self._ids)
        if self._sides is None:
            return dict(zip(ids, range(len(ids))))
        plain: dict[Any, int] = {}
        for position, node in enumerate(ids):
            plain[node] = _AMBIGUOUS if node in plain else position
        return dict(zip(zip(self._sides.tolist(), ids), range(len(ids)))) | plain

    @computed_once
    def plain_hashes(self) -> Array | None:
        """Return `hashes` if all ids are text, numbers or tuples of these, and otherwise None."""
        if self._ids.dtype == np.int64:
            return self._ids.view(np.uint64)
        try:
            return Categories(tuple(self._ids)).hashes
        except TypeError:
            return None

    @computed_once
    def hashes(self) -> Array:
        """64 bits for each node, which depend on its id and not on the process."""
        if self.plain_hashes is not None:
            return self.plain_hashes
        spellings = tuple(map(id_spelling, lookup_keys(self._ids)))
        if any(" at 0x" in spelling for spelling in spellings):  # an address says nothing lasting
            return np.arange(len(self._ids), dtype=np.uint64)
        return Categories(spellings).hashes

    @computed_once
    def sides_share_ids(self) -> bool:
        return self._sides is not None and _AMBIGUOUS in self._positions.values()

    @computed_once
    def has_tuples(self) -> bool:
        is_object = self._ids.dtype == object
        return self._sides is not None or (is_object and tuple in set(map(type, self._ids)))

    def find(self, ids: Array, name: str, side: int | None = None) -> Array:
        """Each id's position, or UNKNOWN. An id on both sides is taken from `side`.

        `name` is the argument that the ids came from.
        """
        if self._sides is None and ids.dtype == self._ids.dtype == np.int64 and len(self._ids):
            return self._find_integers(ids)
        refuse_rounded_ids(ids, place := f"{name}[{{}}]".format)
        codes, distinct = factorize(ids, "node id", place)
        known, nodes = self._positions, lookup_keys(distinct)
        found = np.array([known.get(node, UNKNOWN) for node in nodes], dtype=np.int64)
        if side is not None:
            for code in np.flatnonzero(found == _AMBIGUOUS):
                found[code] = known[side, nodes[code]]
        found = found[codes]
        if (ambiguous := found == _AMBIGUOUS).any():
            row = first_true(ambiguous)
            node = show(ids[row])
            raise ValueError(
                f"{name}[{row}] is {node}, which is an id on both sides of the bipartite graph. "
                f"Write (0, {node}) or (1, {node})."
            )
        return found

    def _find_integers(self, ids: Array) -> Array:
        low, table = self._table
        if table is not None:
            return table.take(np.clip(ids, low - 1, low + len(table) - 2) - (low - 1))
        return self._hashed.get_indexer(ids)

    def refuse_unknown(
        self, ids: Array, positions: IntArray, name: str, advice: str = "", suffix: str = ""
    ) -> None:
        if (unknown := positions == UNKNOWN).any():
            row = first_true(unknown)
            examples = ", ".join(map(show, self._ids[:3]))
            raise ValueError(
                f"{name}[{row}{suffix}] is {show(ids[row])}, which is not a node of the graph "
                f"({unknown.sum()} unknown in all; its ids begin {examples}).{advice}"
            )

    def refuse_other_kind(self, ids: Array, positions: IntArray, name: str) -> None:
        """Ids that are unknown because of their type, such as "7" for 7, are no new nodes."""
        rows = np.flatnonzero(positions == UNKNOWN)
        strangers = ids[rows].tolist() if ids.dtype == object else ids[rows[:100]].tolist()
        foreign = [
            (row, node)
            for row, node in zip(rows, strangers)
            if not is_missing(node) and kind_of(node) not in self._kinds
        ]
        none_fits = len(rows) == len(ids) > 1 and len(foreign) == len(strangers)
        for row, node in foreign:
            if (none_fits and self._kinds) or str(node).removesuffix(".0") in self._spellings:
                raise ValueError(
                    f"{name}[{row}] is {show(node)}. The ids given are {kind_of(node)}, but those "
                    f"of the graph are {' and '.join(sorted(self._kinds))}, so they cannot match. "
                    "Convert one to the other's type."
                )

    @computed_once
    def _kinds(self) -> set[str]:
        return set(map(kind_of, self._ids if self._ids.dtype == object else self._ids[:1]))

    @computed_once
    def _spellings(self) -> set[str]:
        return set(map(str, self._ids.tolist()))

    def require(self, nodes: Any, name: str) -> Array:
        ids = as_id_column(nodes, name)
        positions = self.find(ids, name)
        self.refuse_unknown(ids, positions, name)
        return positions


def as_id_column(nodes: Any, name: str) -> Array:
    """Ids given as a sequence, or as one column of a table."""
    if isinstance(nodes, str | bytes) or not (hasattr(nodes, "__iter__") or column_names(nodes)):
        raise TypeError(
            f"{name} must be a sequence of node ids. For one node, pass [{show(nodes)}]."
        )
    ids = as_column(nodes)
    if len(ids) and isinstance(ids[0], list | np.ndarray) and all(np.shape(r) == (1,) for r in ids):
        ids = as_column([row[0] for row in ids])
    if len(ids) > 2 and isinstance(ids[0], bool | np.bool_):
        raise TypeError("A boolean mask was given for node ids. Pass graph.node_ids[mask].")
    return ids
