"""The arrays behind `Graph` and `GraphCollection`: a block-diagonal CSR with columns of data."""

from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from skgraph.graph.storage.fingerprint import fingerprint_of
from skgraph.graph.storage.labels import Categories
from skgraph.graph.storage.lazy import computed_once
from skgraph.graph.storage.offsets import offsets_of, ranges, run_at
from skgraph.graph.storage.values import Array, IntArray, Place, show

FORMAT = 2
Columns = dict[str, Array]


def frozen(array: Array) -> Array:
    """A contiguous read-only view. One array type also means one compilation of each loop."""
    if type(array) is not np.ndarray or not array.flags.c_contiguous:
        array = np.ascontiguousarray(array)
    if array.flags.writeable:
        array = array.view()
        array.setflags(write=False)
    return array


def position_in_x(graph: int) -> str:
    return f"X[{graph}]"


def the_graph(graph: int) -> str:
    return "The graph"


@dataclass(frozen=True, eq=False)
class Store:
    """Any number of graphs. Whatever is in a Store has been checked for the compiled loops.

    Graph g owns the rows ``offsets[g]:offsets[g + 1]``, and `indices` counts from its first row,
    so a block can be cut out without renumbering. An undirected edge is two arcs and a loop is
    one. A row is sorted by target, with parallel arcs of one label side by side.
    """

    offsets: IntArray  # int64
    directed: Array  # bool, one a graph
    indptr: IntArray  # int64
    indices: IntArray  # int32
    simple: bool  # True promises no loops and no parallel arcs
    nodes: Columns = field(default_factory=dict)  # id, label, attributes, side
    arcs: Columns = field(default_factory=dict)  # weight, label, attributes, time
    node_categories: Categories = field(default_factory=Categories)
    edge_categories: Categories = field(default_factory=Categories)
    attribute_names: tuple[Any, ...] = ()
    unread_node_keys: tuple[str, ...] = ()  # what the input's nodes carried in place of a label
    ids_by_side: bool = False  # each side of a bipartite graph has ids of its own
    zoned_times: bool | None = None  # whether dates had a time zone. Format 1 did not record it.

    def __post_init__(self) -> None:
        state = vars(self)
        for name in ("offsets", "directed", "indptr", "indices"):
            state[name] = frozen(state[name])
        for name in ("nodes", "arcs"):
            state[name] = {key: frozen(column) for key, column in state[name].items()}

    @property
    def n_graphs(self) -> int:
        return len(self.directed)

    @property
    def n_nodes(self) -> int:
        return len(self.indptr) - 1

    @property
    def arc_offsets(self) -> Array:
        return self.indptr[self.offsets]

    def sources(self) -> Array:
        """The row of each arc."""
        return np.repeat(np.arange(self.n_nodes, dtype=np.int32), np.diff(self.indptr))

    def targets(self) -> Array:
        """The row that each arc points to."""
        if self.n_graphs == 1:
            return self.indices
        firsts = self.offsets[:-1].astype(np.int32)
        return self.indices + np.repeat(firsts, np.diff(self.arc_offsets))

    def weights(self) -> Array:
        """The weight of each arc, 1 where there are none."""
        return self.arcs["weight"] if "weight" in self.arcs else np.ones(len(self.indices))

    def graph_of_nodes(self) -> Array:
        return np.repeat(np.arange(self.n_graphs), np.diff(self.offsets))

    def node_ids(self) -> Array:
        if "id" in self.nodes:
            return self.nodes["id"]
        return np.arange(self.n_nodes) - np.repeat(self.offsets[:-1], np.diff(self.offsets))

    def node_place(self, graph_place: Place) -> Place:
        def place(row: int) -> str:
            graph = run_at(self.offsets, row)
            return f"{graph_place(graph)}, node {show(self.node_ids()[row])}"

        return place

    def arc_place(self, graph_place: Place) -> Place:
        def place(arc: int) -> str:
            row = run_at(self.indptr, arc)
            source, target = self.node_ids()[[row, self.targets()[arc]]]
            return (
                f"{graph_place(run_at(self.offsets, row))}, edge ({show(source)}, {show(target)})"
            )

        return place

    def cut(self, start: int, stop: int) -> Self:
        """Consecutive graphs, as views."""
        if stop - start == self.n_graphs:
            return self
        rows = slice(self.offsets[start], self.offsets[stop])
        arcs = slice(self.indptr[rows.start], self.indptr[rows.stop])
        offsets = self.offsets[start : stop + 1] - rows.start
        indptr = self.indptr[rows.start : rows.stop + 1] - arcs.start
        return self._select(slice(start, stop), rows, arcs, offsets, indptr)

    def take(self, graphs: Array) -> Self:
        """The graphs at these positions."""
        first, last = self.offsets[graphs], self.offsets[graphs + 1]
        rows = ranges(first, last - first)
        arcs = ranges(self.indptr[first], self.indptr[last] - self.indptr[first])
        indptr = offsets_of(self.indptr[1:][rows] - self.indptr[rows])
        return self._select(graphs, rows, arcs, offsets_of(last - first), indptr)

    def keep_arcs(self, mask: Array) -> Self:
        """The same nodes with some of the arcs."""
        everything = slice(None)
        indptr = offsets_of(mask)[self.indptr]
        return self._select(everything, everything, mask, self.offsets, indptr)

    def _select(
        self, graphs: Any, rows: Any, arcs: Any, offsets: IntArray, indptr: IntArray
    ) -> Self:
        return replace(
            self,
            offsets=offsets,
            directed=self.directed[graphs],
            indptr=indptr,
            indices=self.indices[arcs],
            nodes={name: column[rows] for name, column in self.nodes.items()},
            arcs={name: column[arcs] for name, column in self.arcs.items()},
        )

    def with_columns(self, nodes: Columns, arcs: Columns) -> Self:
        """The same structure with other data."""
        return replace(self, nodes=nodes, arcs=arcs)

    def with_structure(self, other: "Store") -> Self:
        """These nodes' data on another store's arcs."""
        parts = "offsets", "directed", "indptr", "indices", "simple", "arcs"
        return replace(self, **{name: getattr(other, name) for name in parts})

    def without(self, nodes: Collection[str] = (), arcs: Collection[str] = ()) -> Self:
        """The same graphs less some columns."""
        return self.with_columns(
            {name: column for name, column in self.nodes.items() if name not in nodes},
            {name: column for name, column in self.arcs.items() if name not in arcs},
        )

    @computed_once
    def facts(self) -> dict[str, float]:
        """Numbers that the layers above have computed from this graph, which never changes."""
        return {}

    @computed_once
    def fingerprint(self) -> str:
        """A digest of the content, whichever input type it came from."""
        return fingerprint_of(self)

    def to_state(self) -> dict[str, Any]:
        """Plain arrays and builtins, for pickles."""
        state = {item.name: getattr(self, item.name) for item in fields(self)}
        for name in ("node_categories", "edge_categories"):
            state[name] = state[name].values
        return {"format": FORMAT, **state}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> Self:
        state = dict(state)
        if (found := state.pop("format")) > FORMAT:
            raise ValueError(
                f"This graph was stored in format {found}; this skgraph reads formats up to "
                f"{FORMAT}. Upgrade skgraph."
            )
        for name in ("node_categories", "edge_categories"):
            state[name] = Categories(state[name])
        return cls(**state)


# The prefix of a column of arcs that is kept only to be handed back to networkx.
EDGE_DATA = "data:"
