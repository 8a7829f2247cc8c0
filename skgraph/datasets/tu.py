"""The TU Dortmund format for graph classification and regression."""

from collections.abc import Collection
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._base.parameters import check_option
from skgraph.datasets.tu_files import OPTIONAL_PARTS, TUFiles, skip_advice
from skgraph.graph import GraphCollection
from skgraph.graph.storage.assembly import assemble, repeats_previous, unmatched_arcs
from skgraph.graph.storage.labels import Categories, encode_labels
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Columns, Store
from skgraph.graph.storage.values import Array, as_column, first_true


def read_tu(
    path: str | PathLike[str],
    *,
    target: str = "auto",
    directed: bool | None = None,
    skip: Collection[str] = (),
    return_X_y: bool = False,
) -> Any:
    """Read a data set in the TU format.

    Parameters
    ----------
    path : path
        A zip file or a folder that holds ``NAME_A.txt`` and its companions.
    target : {"auto", "labels", "attributes"}, default="auto"
        The classes of ``NAME_graph_labels.txt``, or the regression targets of
        ``NAME_graph_attributes.txt``. "auto" takes the classes if there are any. A set with neither
        file has the target None.
    directed : bool, optional
        By default the graphs are undirected if every edge is listed in both directions. False
        also accepts edges that are listed once.
    skip : list of str, default=()
        Optional files not to read, by the end of their names, such as "node_labels".
    return_X_y : bool, default=False
        Return ``(graphs, target)``.

    Returns
    -------
    Bunch
        `graphs` (a `GraphCollection`), `target`, `graph_attributes` (or None), `name`, `DESCR`.
        Each graph numbers its nodes from 0, in the order of the files.
    """
    check_option(target, "target", ("auto", "labels", "attributes"))
    skip = [skip] if isinstance(skip, str) else list(skip)
    for part in skip:
        check_option(part, "Each entry of skip", OPTIONAL_PARTS)
    files = TUFiles(Path(path).expanduser(), skip)
    parts = ["graph_labels", "graph_attributes"]
    target_part = next(filter(files.has, parts), None) if target == "auto" else f"graph_{target}"
    y = attributes = None
    if target_part is None:
        # The indicator alone says how many graphs there are, so a stray number must not count.
        numbers = files.table("graph_indicator")
        n_graphs = int(min(np.nanmax(numbers, initial=0), 10 * len(numbers)))
    else:
        y = files.table(target_part)
        _refuse_nan(files, target_part, y)
        if files.has("graph_attributes"):
            attributes = _companion(files, "graph_attributes", target_part, len(y)).astype(float)
        y = y.astype(np.float64) if target_part == "graph_attributes" else y
        y, n_graphs = y[:, 0] if y.shape[1] == 1 else y, len(y)
    graphs = GraphCollection._of(_read_graphs(files, target_part, n_graphs, directed))
    if return_X_y:
        return graphs, y
    return Bunch(
        graphs=graphs,
        target=y,
        graph_attributes=attributes,
        name=files.name,
        DESCR=files.description(),
    )


def _read_graphs(
    files: TUFiles, target_part: str | None, n_graphs: int, directed: bool | None
) -> Store:
    # Graphs with no nodes never occur in the indicator file, so the targets say how many there are.
    graph_of = _positions(files, "graph_indicator", 1, "graph", n_graphs, target_part)[:, 0]
    ends = _positions(files, "A", 2, "node", len(graph_of), "graph_indicator")
    if (crossing := graph_of[ends[:, 0]] != graph_of[ends[:, 1]]).any():
        row = first_true(crossing)
        first, second = graph_of[ends[row]] + 1
        raise ValueError(f"{files.place('A', row)} joins nodes of graphs {first} and {second}.")
    nodes, node_categories = _columns(files, "node", "graph_indicator", len(graph_of))
    arcs, edge_categories = _columns(files, "edge", "A", len(ends))
    order = np.argsort(graph_of, kind="stable")
    ends = np.argsort(order, kind="stable")[ends]
    store = assemble(
        offsets_of(np.bincount(graph_of, minlength=n_graphs)),
        np.full(n_graphs, directed is None or bool(directed)),
        ends[:, 0],
        ends[:, 1],
        arcs,
        mirror=True,
    )
    store = _without_repeats(store)
    if directed is None and not unmatched_arcs(store)[0].any():
        store = replace(store, directed=np.zeros(n_graphs, dtype=bool))
    return replace(
        store,
        nodes={name: column[order] for name, column in nodes.items()},
        node_categories=node_categories,
        edge_categories=edge_categories,
    )


def _without_repeats(store: Store) -> Store:
    """Drop each line that repeats another: in IMDB-BINARY, they are the same edge."""
    if store.simple:
        return store
    attributes = store.arcs["attributes"].T if "attributes" in store.arcs else ()
    repeated = repeats_previous(
        store.sources(), store.targets(), store.arcs.get("label"), *attributes
    )
    kept = store.keep_arcs(~repeated)
    return assemble(kept.offsets, kept.directed, kept.sources(), kept.targets(), kept.arcs)


def _positions(
    files: TUFiles, part: str, width: int, noun: str, size: int, counted_in: str | None
) -> Array:
    """A table of ids that count from 1, as positions."""
    table = files.table(part)
    if len(table) and table.shape[1] != width:
        raise ValueError(f"{files.place(part, 0)} has {table.shape[1]} values, not {width}.")
    if (bad := (table < 1) | (table > size) | (table != np.rint(table))).any():
        row, column = np.argwhere(bad)[0]
        limit = (
            f"{files.file_name(counted_in)} has {size} lines, for"
            if counted_in
            else "there can be only"
        )
        raise ValueError(
            f"{files.place(part, row)} names {noun} {table[row, column]}, but {limit} the {noun}s "
            f"1 to {size}."
        )
    return table.reshape(-1, width) - 1


def _columns(files: TUFiles, owner: str, counted_in: str, size: int) -> tuple[Columns, Categories]:
    columns, categories = {}, Categories()
    if files.has(part := f"{owner}_labels"):
        labels = _companion(files, part, counted_in, size)
        _refuse_nan(files, part, labels)
        columns["label"], categories = encode_labels(as_column(labels), str)
    if files.has(part := f"{owner}_attributes"):
        columns["attributes"] = _companion(files, part, counted_in, size).astype(np.float64)
    return columns, categories


def _companion(files: TUFiles, part: str, counted_in: str, size: int) -> Array:
    table = files.table(part)
    if len(table) != size:
        raise ValueError(
            f"{files.file_name(part)} has {len(table)} lines, but {files.file_name(counted_in)} "
            f"has {size}. They must agree line by line.{skip_advice(part)}"
        )
    return table


def _refuse_nan(files: TUFiles, part: str, table: Array) -> None:
    if part.endswith("labels") and (missing := np.isnan(table).any(axis=1)).any():
        raise ValueError(f"{files.place(part, first_true(missing))}: the label is NaN.")
