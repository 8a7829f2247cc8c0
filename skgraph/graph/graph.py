"""One graph."""

from dataclasses import replace
from typing import Any, NoReturn, Self

import numpy as np

from skgraph.graph.convert import export
from skgraph.graph.convert.edge_list import read_edges
from skgraph.graph.convert.edge_table import EdgeTable
from skgraph.graph.convert.matrices import read_matrices
from skgraph.graph.convert.node_data import distinct_ids, with_node_data
from skgraph.graph.storage.holder import Stored
from skgraph.graph.storage.labels import MISSING, Categories
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.sides import sides_of
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array, IntArray
from skgraph.graph.structure import edge_mask, has_parallel_edges


class Graph(Stored):
    """An immutable graph, held as arrays.

    Estimators take networkx, igraph, RDKit and matrix input as it is. A `Graph` saves converting
    it on every call; `as_graph` makes one from any of these.

    Parameters
    ----------
    adjacency : square sparse matrix, array or dataframe
        A nonzero entry (i, j) is an edge from i to j, and its value is the weight.
    directed : bool, optional
        By default the graph is undirected if the matrix is symmetric.
    node_ids : sequence of hashable, optional
        By default 0 … n − 1, or a dataframe's index.
    node_labels : sequence or mapping from node ids, optional
        Categories: strings, bytes, numbers or tuples of these. None marks an unknown label.
    node_attributes : array of shape (n_nodes, n_attributes), dataframe or mapping, optional
        Numbers.

    Examples
    --------
    >>> Graph([[0, 1], [1, 0]], node_ids=["a", "b"], node_labels=["C", "O"])
    Graph(2 nodes, 1 edge, undirected, node labels)
    """

    def __init__(
        self,
        adjacency: Any,
        *,
        directed: bool | None = None,
        node_ids: Any = None,
        node_labels: Any = None,
        node_attributes: Any = None,
    ) -> None:
        is_matrix = hasattr(adjacency, "shape") or isinstance(adjacency, list | tuple)
        if not is_matrix or isinstance(adjacency, Stored):
            raise TypeError(
                f"Graph takes an adjacency matrix, not {type(adjacency).__name__}. Use as_graph "
                "for another library's graph, and Graph.from_edges for a list of edges."
            )
        store = read_matrices([adjacency], lambda _: "adjacency", directed)
        if node_ids is not None:
            ids = distinct_ids(node_ids, "node_ids")
            if len(ids) != store.n_nodes:
                raise ValueError(
                    f"node_ids has {len(ids)} entries, but the graph has {store.n_nodes} nodes."
                )
            store = replace(store, nodes={"id": ids})
        order = range(store.n_nodes) if node_ids is None else node_ids
        self._hold(with_node_data(store, node_labels, node_attributes, order))

    @classmethod
    def from_edges(
        cls,
        edges: Any,
        *,
        directed: bool | None = None,
        bipartite: bool = False,
        nodes: Any = None,
        source: Any = None,
        target: Any = None,
        weight: Any = None,
        label: Any = None,
        time: Any = None,
        repeats: str = "auto",
        node_labels: Any = None,
        node_attributes: Any = None,
    ) -> Self:
        """Build a graph from (source, target) rows or a dataframe.

        Parameters
        ----------
        edges : rows, array of shape (m, 2), or pandas, polars or Arrow table
            Rows may end in networkx's dict of edge data.
        directed : bool, optional
            By default False, unless Gephi's column "Type" says "Directed".
        bipartite : bool
            Sources are one side and targets the other, even where they share an id.
        nodes : sequence, optional
            All node ids in the order wanted, isolated ones included; for a bipartite graph, a
            pair of sequences. By default nodes come in order of first appearance.
        source, target, weight, label, time : column name, position or values, optional
            By default the usual names are recognised, such as "from", "to", "weight", "type" and
            "date"; pass False to ignore such a column. Without names, the ends are the two columns
            that are left. Times are numbers or dates.
        repeats : {"auto", "sum", "count", "merge", "keep"}
            What rows with the same ends and label become. "auto" keeps every timed event, makes
            one edge of unweighted rows and of a weighted edge listed once in each direction, and
            refuses other weighted repeats. "sum" adds their weights, "count" counts them, "merge"
            makes one edge of their mean weight, and "keep" makes a multigraph.
        node_labels, node_attributes : optional
            A dict, or a Series or dataframe indexed by id. A list or an array goes by position, so
            it needs `nodes` to say the order.

        Examples
        --------
        >>> Graph.from_edges([("a", "b", 100), ("a", "b", 50)], weight=2, repeats="sum").weights
        array([150.])
        """
        given = {"source": source, "target": target, "weight": weight, "label": label, "time": time}
        store = read_edges(
            EdgeTable(edges).with_dicts_unpacked(),
            given,
            directed=directed,
            bipartite=bipartite,
            nodes=nodes,
            repeats=repeats,
        )
        is_ordered = not bipartite or nodes is None or all(side is not None for side in nodes)
        order = nodes if is_ordered else None
        return cls._of(with_node_data(store, node_labels, node_attributes, order))

    @property
    def n_nodes(self) -> int:
        return self._store.n_nodes

    @computed_once
    def n_edges(self) -> int:
        """Each loop and each parallel edge counts once."""
        return int(np.count_nonzero(edge_mask(self._store)))

    @property
    def directed(self) -> bool:
        return bool(self._store.directed[0])

    @property
    def multigraph(self) -> bool:
        """Whether some pair of nodes has several edges."""
        return has_parallel_edges(self._store)

    @property
    def bipartite(self) -> bool:
        """Whether the graph was given with two sides."""
        return self.sides is not None

    @property
    def sides(self) -> Array | None:
        """Each node's side in a bipartite graph, 0 or 1."""
        return sides_of(self._store)

    @computed_once
    def node_ids(self) -> Array:
        """The ids, in the order that the input gave them."""
        return frozen(self._store.node_ids())

    @property
    def node_labels(self) -> Array | None:
        return _decoded(self._store.nodes.get("label"), self._store.node_categories)

    @property
    def node_attributes(self) -> Array | None:
        """An array of shape (n_nodes, n_attributes)."""
        return self._store.nodes.get("attributes")

    @computed_once
    def _edges(self) -> Store:
        return self._store.keep_arcs(edge_mask(self._store))

    @property
    def edges(self) -> Array:
        """Id pairs, of shape (n_edges, 2). The other edge properties follow this order."""
        ends = np.column_stack([self._edges.sources(), self._edges.targets()])
        if (sides := self.sides) is not None and not self.directed:
            ends = np.where(sides[ends[:, :1]] == 0, ends, ends[:, ::-1])
        return self.node_ids[ends]

    @property
    def weights(self) -> Array | None:
        return self._edges.arcs.get("weight")

    @property
    def edge_labels(self) -> Array | None:
        return _decoded(self._edges.arcs.get("label"), self._store.edge_categories)

    @property
    def edge_attributes(self) -> Array | None:
        return self._edges.arcs.get("attributes")

    @property
    def edge_times(self) -> Array | None:
        return self._edges.arcs.get("time")

    def to_networkx(self) -> Any:
        """A networkx copy, with "weight", "label", "time" and "bipartite" where there are any.

        If the sides of a bipartite graph share an id, its nodes become (side, id) pairs.
        """
        return export.to_networkx(self._store)

    @property
    def shape(self) -> tuple[int, int]:
        """That of `adjacency`."""
        return self.n_nodes, self.n_nodes

    def __getitem__(self, key: Any) -> NoReturn:
        raise TypeError(
            "A Graph cannot be sliced. To cross-validate over the nodes of G, pass Nodes(G) as X; "
            "for a part of it, use subgraph."
        )

    __iter__ = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return self is other or self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        facts = [
            counted(self.n_nodes, "node"),
            counted(self.n_edges, "edge"),
            "directed" if self.directed else "undirected",
            *(["bipartite"] if self.bipartite else []),
            *carried_data(self._store),
        ]
        return f"Graph({', '.join(facts)})"


def _decoded(codes: IntArray | None, categories: Categories) -> Array | None:
    return None if codes is None or np.all(codes == MISSING) else categories.decode(codes)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def carried_data(store: Store) -> list[str]:
    """What the graphs carry, in words."""
    words = {"label": "labels", "attributes": "attributes", "weight": "weights", "time": "times"}
    return [
        f"{owner} {word}"
        for owner, columns in (("node", store.nodes), ("edge", store.arcs))
        for name, word in words.items()
        if name in columns
    ]
