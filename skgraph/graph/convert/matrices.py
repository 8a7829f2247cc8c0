"""Adjacency matrices, sparse or dense."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from skgraph.graph.convert.node_data import distinct_ids
from skgraph.graph.storage.assembly import assemble, check_node_count, read_symmetry
from skgraph.graph.storage.offsets import offsets_of, run_at
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, Place, first_true, join_columns, show


def read_matrices(matrices: list[Any], place: Place, directed: bool | None = None) -> Store:
    """Nonzero entries are edges. With ``directed=None`` each matrix's symmetry decides."""
    sizes, rows, columns, entries = zip(
        *(_entries(matrix, place(position)) for position, matrix in enumerate(matrices))
    )
    offsets = offsets_of(sizes)
    check_node_count(offsets[-1])
    counts = [len(values) for values in entries]
    sources, targets = np.concatenate(rows), np.concatenate(columns)
    limits = np.repeat(np.array(sizes, dtype=np.int32), counts)
    outside = (np.minimum(sources, targets) < 0) | (np.maximum(sources, targets) >= limits)
    if outside.any():
        at = first_true(outside)
        raise ValueError(
            f"{place(run_at(offsets_of(counts), at))} is a corrupt sparse matrix: "
            f"it has an entry at ({sources[at]}, {targets[at]}), outside its shape."
        )
    shifts = np.repeat(offsets[:-1].astype(np.int32), counts)
    weights = np.concatenate(entries, dtype=np.float64)
    # scipy's meaning of a matrix: duplicates add up, and a stored zero is no entry.
    union = sparse.csr_array((weights, (sources + shifts, targets + shifts)), (offsets[-1],) * 2)
    del sources, targets, limits, shifts, weights
    union.eliminate_zeros()
    store = assemble(
        offsets,
        np.ones(len(matrices), dtype=bool),
        np.repeat(np.arange(offsets[-1], dtype=np.int32), np.diff(union.indptr)),
        union.indices,
        {} if np.all(union.data == 1) else {"weight": union.data},
    )
    if any(hasattr(matrix, "iloc") for matrix in matrices):
        ids = [_ids(matrix, size) for matrix, size in zip(matrices, sizes)]
        store = replace(store, nodes={"id": join_columns(ids)})
    if directed:
        return store
    # np.corrcoef and the like are symmetric only up to rounding.
    precisions = [np.finfo(kind).eps for kind in {v.dtype for v in entries} if kind.kind == "f"]
    store = read_symmetry(store, 8 * float(max(precisions, default=0)))
    if directed is not None and store.directed.any():
        row, column = (int(axis[0]) for axis in (union != union.T).nonzero())
        raise ValueError(
            f"directed=False needs a symmetric matrix, but entry ({row}, {column}) is "
            f"{union[row, column]:g} and entry ({column}, {row}) is {union[column, row]:g}. "
            "Pass directed=True, or symmetrise it, for example as A.maximum(A.T)."
        )
    return store


def _ids(matrix: Any, size: int) -> Array:
    return distinct_ids(matrix.index, "index") if hasattr(matrix, "iloc") else np.arange(size)


def _entries(matrix: Any, name: str) -> tuple[int, Array, Array, Array]:
    is_sparse = sparse.issparse(matrix)
    if not is_sparse:
        matrix = _dense(matrix, name)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(
            f"{name} is not a square matrix: its shape is {matrix.shape}. For a list of edges, "
            "use Graph.from_edges."
        )
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"{name} is a matrix of {matrix.dtype}, not of real numbers.")
    size = matrix.shape[0]
    if not is_sparse:
        rows, columns = np.nonzero(matrix)
        return size, rows, columns, matrix[rows, columns]
    if matrix.format not in ("csr", "csc"):
        matrix = matrix.tocoo()
        return size, matrix.row, matrix.col, matrix.data
    # scipy's own conversions trust indptr, and crash on a corrupt one.
    indptr = matrix.indptr
    lengths = indptr[1:] - indptr[:-1]
    if (
        len(lengths) != size
        or indptr[0] != 0
        or lengths.min(initial=0) < 0
        or indptr[-1] > min(len(matrix.indices), len(matrix.data))
    ):
        raise ValueError(f"{name} is a corrupt sparse matrix: its indptr does not fit its entries.")
    major = np.arange(size, dtype=indptr.dtype).repeat(lengths)
    minor = matrix.indices[: len(major)]
    rows, columns = (major, minor) if matrix.format == "csr" else (minor, major)
    return size, rows, columns, matrix.data[: len(major)]


def _dense(matrix: Any, name: str) -> Array:
    if hasattr(matrix, "iloc") and matrix.ndim == 2 and matrix.shape[0] == matrix.shape[1]:
        if set(matrix.index) == set(matrix.columns):
            matrix = matrix[matrix.index]
        elif list(map(str, matrix.index)) != list(map(str, matrix.columns)):
            stray = next((node for node in matrix.index if node not in matrix.columns), None)
            raise ValueError(
                f"{name} is a dataframe whose rows and columns name different nodes (first: "
                f"{show(stray)}). For a list of edges, use Graph.from_edges."
            )
    if isinstance(matrix, list) and 2 <= len(matrix) <= 3 and set(map(type, matrix)) == {tuple}:
        raise ValueError(
            f"{name} is a list of tuples, which may be edges or the rows of a matrix. Pass it to "
            "Graph.from_edges or to np.array first."
        )
    if (
        hasattr(matrix, "iloc")
        and matrix.ndim == 2
        and all(t.kind in "biuf" for t in matrix.dtypes)
    ):
        # numpy would hold nullable and Arrow numbers as objects.
        is_plain = len(set(matrix.dtypes)) == 1 and isinstance(matrix.dtypes.iloc[0], np.dtype)
        return matrix.to_numpy() if is_plain else matrix.to_numpy(np.float64, na_value=np.nan)
    try:
        return np.asarray(matrix)
    except ValueError:
        raise ValueError(f"{name} is not a square matrix: its rows differ in length.") from None
