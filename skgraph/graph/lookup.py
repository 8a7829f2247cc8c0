"""From node ids to positions."""

from typing import Any

import numpy as np

from skgraph.graph.export import sides_of
from skgraph.graph.lazy import computed_once
from skgraph.graph.store import Store
from skgraph.graph.values import Array, as_column, factorize, first_true, show

UNKNOWN = -1
_AMBIGUOUS = -2


class NodeIndex:
    """Finds the nodes of one graph. In a bipartite graph, (side, id) names a node too."""

    def __init__(self, store: Store) -> None:
        self._ids, self._sides = store.node_ids(), sides_of(store)

    @computed_once
    def _sorted(self) -> tuple[Array, Array]:
        order = np.argsort(self._ids, kind="stable")
        return self._ids[order], order

    @computed_once
    def _table(self) -> tuple[int, Array | None]:
        """For integers that lie close: the lowest, and positions from one below it to one above."""
        low, high = int(self._ids.min()), int(self._ids.max())
        if high - low > 16 * len(self._ids) or max(-low, high) > 2**62:
            return low, None
        table = np.full(high - low + 3, UNKNOWN)
        table[self._ids - (low - 1)] = np.arange(len(self._ids))
        return low, table

    @computed_once
    def _positions(self) -> dict[Any, int]:
        ids = self._ids.tolist()
        if self._sides is None:
            return dict(zip(ids, range(len(ids))))
        plain: dict[Any, int] = {}
        for position, node in enumerate(ids):
            plain[node] = _AMBIGUOUS if node in plain else position
        return dict(zip(zip(self._sides.tolist(), ids), range(len(ids)))) | plain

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
        codes, distinct = factorize(ids, "node id", f"{name}[{{}}]".format)
        known, nodes = self._positions, distinct.tolist()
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
        ordered, order = self._sorted
        slots = np.minimum(np.searchsorted(ordered, ids), len(order) - 1)
        return np.where(ordered[slots] == ids, order[slots], UNKNOWN)

    def refuse_unknown(
        self, ids: Array, positions: Array, name: str, advice: str = "", suffix: str = ""
    ) -> None:
        if (unknown := positions == UNKNOWN).any():
            row = first_true(unknown)
            examples = ", ".join(map(show, self._ids[:3]))
            raise ValueError(
                f"{name}[{row}{suffix}] is {show(ids[row])}, which is not a node of the graph "
                f"({unknown.sum()} unknown in all; its ids begin {examples}).{advice}"
            )

    def require(self, nodes: Any, name: str) -> Array:
        ids = as_id_column(nodes, name)
        positions = self.find(ids, name)
        self.refuse_unknown(ids, positions, name)
        return positions


def as_id_column(nodes: Any, name: str) -> Array:
    """Ids given as a sequence, or as one column of a table."""
    if isinstance(nodes, str | bytes) or not hasattr(nodes, "__iter__"):
        raise TypeError(
            f"{name} must be a sequence of node ids. For one node, pass [{show(nodes)}]."
        )
    ids = as_column(nodes)
    if len(ids) and isinstance(ids[0], list | np.ndarray) and all(np.shape(r) == (1,) for r in ids):
        ids = as_column([row[0] for row in ids])
    if len(ids) > 2 and isinstance(ids[0], bool | np.bool_):
        raise TypeError("A boolean mask was given for node ids. Pass graph.node_ids[mask].")
    return ids
