"""Many graphs as one indexable object."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from skgraph.graph.convert.dispatch import apply_options, read_graphs, reader_of
from skgraph.graph.convert.listing import Options
from skgraph.graph.graph import Graph, carried_data, counted
from skgraph.graph.storage.concatenation import without_padding
from skgraph.graph.storage.holder import Stored, store_of
from skgraph.graph.storage.values import Array, column_at, column_names, object_array

KERNEL_GOES_FIRST = (
    "Put a graph kernel such as WLKernel first in the pipeline. A wrapper that wants numbers, such "
    "as OneVsOneClassifier, goes inside the pipeline and round its last step: "
    'make_pipeline(WLKernel(), OneVsOneClassifier(SVC(kernel="precomputed"))).'
)


class GraphCollection(Stored):
    """A sequence of graphs in one block-diagonal matrix: convert once, cross-validate often.

    It indexes like a 1-d array. An integer gives a `Graph`; a slice, positions or a mask give a
    `GraphCollection`.

    Parameters
    ----------
    graphs : list, tuple, object array, generator, Series or one-column dataframe
        Of anything that `as_graph` takes.
    node_label, edge_label, weight, node_attributes
        As for `as_graph`.

    Examples
    --------
    >>> graphs = GraphCollection([{0: [1], 1: [0]}, np.ones((3, 3)) - np.eye(3)])
    >>> graphs[1]
    Graph(3 nodes, 3 edges, undirected)
    """

    ndim = 1
    dtype = np.dtype(object)

    def __init__(
        self,
        graphs: Any,
        *,
        node_label: Hashable | None = "label",
        edge_label: Hashable | None = "label",
        weight: Hashable | None = "weight",
        node_attributes: str | Sequence[Hashable] | None = None,
    ) -> None:
        options = Options(node_label, edge_label, weight, node_attributes)
        if isinstance(graphs, GraphCollection):
            self._hold(apply_options(store_of(graphs), options))
        else:
            self._hold(read_graphs(as_sequence_of_graphs(graphs), options))

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)

    @property
    def offsets(self) -> Array:
        """Graph i has the rows ``offsets[i]:offsets[i + 1]`` of `adjacency`."""
        return self._store.offsets

    def __len__(self) -> int:
        return self._store.n_graphs

    def __iter__(self) -> Iterator[Graph]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, key: Any) -> Any:
        key = one_axis(key)
        if isinstance(key, int | np.integer):
            if not -len(self) <= key < len(self):
                raise IndexError(f"There is no graph {key} among {len(self)}.")
            position = int(key) % len(self)
            return Graph._of(without_padding(self._store.cut(position, position + 1)))
        if isinstance(key, slice) and key.step in (None, 1):
            start, stop, _ = key.indices(len(self))
            return self._of(without_padding(self._store.cut(start, max(start, stop))))
        positions = np.arange(len(self))[key]
        if positions.ndim != 1:
            raise IndexError("A GraphCollection has one axis.")
        return self._of(without_padding(self._store.take(positions)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if dtype is not None and np.dtype(dtype) != object:
            raise TypeError(f"Graphs are not numbers. {KERNEL_GOES_FIRST}")
        return object_array(self)

    def __repr__(self) -> str:
        store = self._store
        facts = [counted(len(self), "graph"), counted(store.n_nodes, "node"), *carried_data(store)]
        return f"GraphCollection({', '.join(facts)})"


def one_axis(key: Any) -> Any:
    """An index without the ``...`` that scikit-learn appends."""
    if not isinstance(key, tuple):
        return key
    if not key or any(axis is not Ellipsis for axis in key[1:]):
        raise IndexError("There is only one axis to index.")
    return key[0]


def single_column(X: Any, what: str) -> Any:
    """The column of a one-column dataframe or array; anything else as it is."""
    if (names := column_names(X)) is not None:
        if len(names) != 1:
            raise ValueError(f"X has the columns {names}. Select the one with the {what}.")
        X = column_at(X, 0)
    if hasattr(X, "to_pylist"):  # an Arrow column iterates as its own scalars
        return X.to_pylist()
    if isinstance(X, np.ndarray) and X.dtype.kind in "OU" and X.ndim == 2:
        if X.shape[1] != 1:
            raise ValueError(f"X has {X.shape[1]} columns. Select the one with the {what}.")
        return X[:, 0]
    return X


def as_sequence_of_graphs(X: Any) -> Any:
    """`X` as something to iterate over. A single graph would iterate as its nodes or rows."""
    X = single_column(X, "graphs")
    if isinstance(X, list | tuple):
        is_single = bool(X) and _is_row_of_numbers(X[0])
    else:
        is_single = reader_of(X) is not None
    if is_single:
        raise ValueError(
            f"X is a single graph or matrix ({type(X).__name__}), but a sequence of graphs is "
            "expected, one for each sample. For one graph, pass [graph]."
        )
    if isinstance(X, str | bytes | set | frozenset) or not hasattr(X, "__iter__"):
        raise TypeError(f"X must be a sequence of graphs, not {type(X).__name__}.")
    return X


def _is_row_of_numbers(item: Any) -> bool:
    is_row = isinstance(item, list | tuple) or (isinstance(item, np.ndarray) and item.ndim == 1)
    return is_row and len(item) > 0 and isinstance(item[0], int | float | np.number)
