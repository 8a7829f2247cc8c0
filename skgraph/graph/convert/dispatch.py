"""Any supported object as a graph."""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice
from os import PathLike
from typing import Any

import numpy as np
from scipy import sparse

from skgraph.graph.convert.igraph_graphs import read_igraph
from skgraph.graph.convert.listing import Options
from skgraph.graph.convert.matrices import read_matrices
from skgraph.graph.convert.molecules import read_molecules
from skgraph.graph.convert.networkx_graphs import read_dicts, read_networkx
from skgraph.graph.graph import Graph
from skgraph.graph.storage.concatenation import concatenate
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store, position_in_x, the_graph
from skgraph.graph.storage.values import Place
from skgraph.graph.types import GraphLike

Reader = Callable[[list[Any], Options, Place], Store]

# Enough graphs to spread numpy's overhead, and few enough that a generator never piles up.
_BATCH_SIZE = 512


def as_graph(
    obj: GraphLike,
    *,
    node_label: Hashable | None = "label",
    edge_label: Hashable | None = "label",
    weight: Hashable | None = "weight",
    node_attributes: str | Sequence[Hashable] | None = None,
) -> Graph:
    """Convert a graph of any supported type to a `Graph`.

    Parameters
    ----------
    obj : Graph, networkx or igraph graph, RDKit Mol, square matrix, or dict of neighbours
    node_label, edge_label, weight : name or None
        The attributes that hold these. None leaves one out. An edge with no weight has weight 1.
    node_attributes : name or list of names, optional
        Numeric node attributes to keep, each a number or a vector. No others are read.

    Examples
    --------
    >>> as_graph({"a": ["b"], "b": ["c"]})
    Graph(3 nodes, 2 edges, directed)
    """
    return read_graph(obj, Options(node_label, edge_label, weight, node_attributes))


def read_graph(obj: Any, options: Options) -> Graph:
    if isinstance(obj, Graph) and replace(options, edge_data=()) == Options():
        return obj
    reader = reader_of(obj) or _refuse(obj, "The graph")
    return Graph._of(apply_options(reader([obj], options, the_graph), options))


def read_graphs(graphs: Iterable[Any], options: Options) -> Store:
    """Convert a sequence of graphs, a batch of one type at a time."""
    stores, start = [], 0
    for reader, batch in _batches(graphs):
        if reader is None:
            _refuse(batch[0], position_in_x(start))
        elif reader is _read_graph:
            stores.append(concatenate(list(map(store_of, batch)), start))
        else:
            stores.append(reader(batch, options, _shifted(start)))
        start += len(batch)
    return apply_options(concatenate(stores), options)


def _batches(graphs: Iterable[Any]) -> Iterator[tuple[Reader | None, list[Any]]]:
    for reader, run in groupby(graphs, reader_of):
        while batch := list(islice(run, _BATCH_SIZE)):
            yield reader, batch


def _shifted(start: int) -> Place:
    return lambda graph: position_in_x(start + graph)


def reader_of(obj: Any) -> Reader | None:
    """The reader for this object, if it is a graph."""
    if isinstance(obj, Graph):
        return _read_graph
    for module, name, reader in _FOREIGN:
        # An instance of a library's class means that the library is already imported.
        if isinstance(obj, getattr(sys.modules.get(module), name, ())):
            return reader
    if isinstance(obj, Mapping) and not sparse.issparse(obj):  # a DOK matrix is a dict too
        return read_dicts
    if sparse.issparse(obj) or (getattr(obj, "ndim", 0) == 2 and hasattr(obj, "__array__")):
        return _read_matrices
    if isinstance(obj, list | tuple) and obj and isinstance(obj[0], list | tuple | np.ndarray):
        return _read_matrices
    return None


def _read_graph(graphs: list[Any], options: Options, place: Place) -> Store:
    return store_of(graphs[0])


def _read_matrices(matrices: list[Any], options: Options, place: Place) -> Store:
    return read_matrices(matrices, place)


_FOREIGN: tuple[tuple[str, str, Reader], ...] = (
    ("networkx", "Graph", read_networkx),
    ("igraph", "Graph", read_igraph),
    ("rdkit.Chem", "Mol", read_molecules),
)


def _refuse(obj: Any, name: str) -> Reader:
    if isinstance(obj, str | PathLike):
        advice = (
            "For SMILES, put skgraph.datasets.SmilesToGraphs() first in the pipeline. For a file, "
            "use skgraph.datasets.read_edgelist or read_tu."
        )
    elif obj is None:
        advice = "RDKit returns None for a molecule that it cannot read."
    else:
        advice = (
            "A graph is a Graph, a networkx or igraph graph, an RDKit Mol, a square matrix or a "
            "dict of neighbour lists. For a list of edges, use Graph.from_edges."
        )
    raise TypeError(f"{name} is not a graph: it is {obj!r:.60} ({type(obj).__name__}). {advice}")


def apply_options(store: Store, options: Options) -> Store:
    """Drop what was declined, and refuse a chosen name that matched nothing: it is a typo."""
    defaults = Options()
    for option, columns, column, size in (
        ("node_label", store.nodes, "label", store.n_nodes),
        ("node_attributes", store.nodes, "attributes", store.n_nodes),
        ("edge_label", store.arcs, "label", len(store.indices)),
        ("weight", store.arcs, "weight", len(store.indices)),
    ):
        key = getattr(options, option)
        if key not in (None, [], (), getattr(defaults, option)) and size and column not in columns:
            owner = "node" if columns is store.nodes else "edge"
            found = store.unread_node_keys if owner == "node" else ()
            raise ValueError(
                f"{option}={key!r}, but no {owner} has such an attribute."
                + (f" The nodes carry: {list(found)}." if found else "")
            )
    if options.node_label is None:
        store = replace(store.without(nodes=["label"]), unread_node_keys=())
    if options.edge_label is None:
        store = store.without(arcs=["label"])
    return store.without(arcs=["weight"]) if options.weight is None else store
