"""Samples that carry their graph, so that a model can move from one graph to another."""

from collections.abc import Iterator, Set
from typing import Any

import numpy as np
from scipy import sparse

from skgraph.graph.collection import one_axis
from skgraph.graph.convert.dispatch import as_graph, reader_of
from skgraph.graph.convert.edge_columns import named_ends
from skgraph.graph.convert.edge_table import EdgeTable
from skgraph.graph.graph import Graph, counted
from skgraph.graph.storage.holder import index_of, store_of
from skgraph.graph.storage.lookup import as_id_column
from skgraph.graph.storage.pickling import reduce_by_public_name
from skgraph.graph.storage.sides import ids_with_sides
from skgraph.graph.storage.values import Array, IntArray, as_column, first_true, show

# Bare ids would be looked up in whichever graph the estimator was fitted on.
_NO_ARRAY = (
    "{} cannot become an array without losing its graph. Put the graph estimator first in the "
    "pipeline, with any wrapper such as OneVsOneClassifier round the last step, or use .ids."
)


def is_graph(X: Any) -> bool:
    """Whether `X` can only be a whole graph, and no table of samples."""
    is_table = isinstance(X, Set | list | tuple) or (
        hasattr(X, "__array__") and not sparse.issparse(X)
    )
    return not is_table and reader_of(X) is not None


class Nodes:
    """Nodes of a graph as `X`. Cross-validation slices the nodes and keeps the graph whole.

    Parameters
    ----------
    graph : graph
        Anything that `as_graph` takes.
    ids : sequence of node ids, optional
        By default all nodes, in order.

    Examples
    --------
    >>> Nodes({"a": ["b"], "b": ["c"]})[1:].ids.tolist()
    ['b', 'c']
    """

    __reduce_ex__ = reduce_by_public_name

    ndim = 1

    def __init__(self, graph: Any, ids: Any = None) -> None:
        self.graph = as_graph(graph)
        if ids is None:
            self.ids, self.positions = self.graph.node_ids, np.arange(self.graph.n_nodes)
        else:
            self.ids = as_id_column(ids, "ids").copy()
            self.positions = index_of(self.graph).find(self.ids, "ids")

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.ids.tolist())

    def __getitem__(self, key: Any) -> Any:
        key = one_axis(key)
        if isinstance(key, int | np.integer):
            return self.ids[key]
        part = object.__new__(type(self))
        part.graph, part.ids, part.positions = self.graph, self.ids[key], self.positions[key]
        return part

    def __sizeof__(self) -> int:
        return self.graph.__sizeof__() + self.positions.nbytes

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        raise TypeError(_NO_ARRAY.format("Nodes"))

    def __repr__(self) -> str:
        return f"Nodes({counted(len(self), 'node')} of {self.graph!r})"


class Pairs:
    """Pairs of nodes of a graph as `X`: train on last month's graph, and score on today's.

    Parameters
    ----------
    graph : graph
        Anything that `as_graph` takes.
    pairs : rows, array of shape (n, 2), or dataframe with two columns
        In a bipartite graph whose sides have ids of their own, the first column is looked up on
        side 0 and the second on side 1. Write (side, id) for any other node.

    Examples
    --------
    >>> Pairs({"a": ["b"], "b": ["c"]}, [("a", "c"), ("c", "b")])[1]
    ('c', 'b')
    """

    __reduce_ex__ = reduce_by_public_name

    ndim = 2

    def __init__(self, graph: Any, pairs: Any) -> None:
        self.graph = as_graph(graph)
        table, index = (
            EdgeTable(pairs.ids if isinstance(pairs, Pairs) else pairs, "X"),
            index_of(self.graph),
        )
        if table.width != 2:
            raise ValueError(f"X has {table.width} columns, but a pair is two node ids.")
        ids = [as_column(table.values_at(column)) for column in named_ends(table)]
        columns = [index.find(ids[side], "X", side) for side in (0, 1)]
        for side in (0, 1):
            index.refuse_unknown(ids[side], columns[side], "X", suffix=f", {side}")
        self._refuse_wrong_side(ids, columns)
        self.positions = np.array(columns, dtype=np.int32).T
        if (same := columns[0] == columns[1]).any():
            row = first_true(same)
            raise ValueError(
                f"X[{row}] pairs the node {self[row][0]!r} with itself. Drop such rows."
            )

    def _off_side(self, positions: IntArray) -> Array | None:
        """Which ends, of shape (n, 2), could not be found from their plain ids."""
        sides, shares_ids = self.graph.sides, index_of(self.graph).sides_share_ids
        if sides is None or not (shares_ids or store_of(self.graph).ids_by_side):
            return None
        is_off = sides[positions] != (0, 1)
        # If no id is on both sides, a pair that is the other way round is still clear.
        return is_off if shares_ids else is_off & ~is_off.all(axis=1, keepdims=True)

    def _refuse_wrong_side(self, ids: list[Array], columns: list[Array]) -> None:
        if not self.graph.bipartite or (is_off := self._off_side(np.array(columns).T)) is None:
            return
        for row, side in np.argwhere(is_off):
            node, found = ids[side][row], self.graph.node_ids[columns[side][row]]
            if not isinstance(node, tuple) or (isinstance(found, tuple) and node == found):
                raise ValueError(
                    f"X[{row}, {side}] is {show(node)}, which is not a node of side {side} of the "
                    f"bipartite graph. If you mean the node of side {1 - side}, write "
                    f"({1 - side}, {show(node)})."
                )

    @classmethod
    def _at(cls, graph: Graph, u: IntArray, v: IntArray) -> "Pairs":
        """Make pairs from positions that are known to be valid, without checking them."""
        pairs = object.__new__(cls)
        pairs.graph, pairs.positions = graph, np.array([u, v], dtype=np.int32).T
        return pairs

    @property
    def ids(self) -> Array:
        """Of shape (n, 2). Ids are written (side, id) if plain ones would name other nodes."""
        ids, is_off = self.graph.node_ids, self._off_side(self.positions)
        if is_off is not None and is_off.any():
            ids = ids_with_sides(store_of(self.graph))
        return ids[self.positions]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), 2

    def __len__(self) -> int:
        return len(self.positions)

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return map(tuple, self.ids.tolist())

    def __getitem__(self, key: Any) -> Any:
        key = one_axis(key)
        if isinstance(key, int | np.integer):
            return tuple(self.graph.node_ids[self.positions[key]].tolist())
        return self._at(self.graph, *self.positions[key].T)

    def __sizeof__(self) -> int:
        return self.graph.__sizeof__() + self.positions.nbytes

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        raise TypeError(_NO_ARRAY.format("Pairs"))

    def __repr__(self) -> str:
        return f"Pairs({counted(len(self), 'pair')} of {self.graph!r})"
