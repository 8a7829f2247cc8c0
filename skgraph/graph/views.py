"""Samples that carry their graph, so that a model can move from one graph to another."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from skgraph.graph.collection import one_axis
from skgraph.graph.convert import as_graph
from skgraph.graph.graph import counted
from skgraph.graph.lookup import as_id_column
from skgraph.graph.stored import index_of
from skgraph.graph.values import Array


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

    __module__ = "skgraph"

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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        # Bare ids would be looked up in whichever graph the estimator was fitted on.
        raise TypeError(
            "Nodes cannot become an array without losing its graph. Put the node estimator first "
            "in the pipeline, or use .ids."
        )

    def __repr__(self) -> str:
        return f"Nodes({counted(len(self), 'node')} of {self.graph!r})"
