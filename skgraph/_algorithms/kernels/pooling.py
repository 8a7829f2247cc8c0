"""Pooling the rows of each graph or set into one row. An empty set gets zeros."""

import numpy as np

from skgraph.graph.storage.values import Array, FloatArray, IntArray

POOLINGS = ("mean", "sum", "max", "min", "std")


def pool(rows: FloatArray, offsets: IntArray, pooling: str) -> Array:
    sizes = np.diff(offsets)
    if pooling == "std":
        centred = rows - np.repeat(pool(rows, offsets, "mean"), sizes, axis=0)
        return np.sqrt(pool(np.square(centred), offsets, "mean"))
    reduction: np.ufunc = {"max": np.maximum, "min": np.minimum}.get(pooling, np.add)
    pooled = np.zeros((len(sizes), rows.shape[1]))
    pooled[sizes > 0] = reduction.reduceat(rows, offsets[:-1][sizes > 0])
    return pooled / np.maximum(sizes, 1)[:, None] if pooling == "mean" else pooled


def pool_indicators(bins: list[Array], widths: list[int], offsets: IntArray, pooling: str) -> Array:
    """`pool` of the one-hot codes of each column of bins, without forming them."""
    sizes = np.diff(offsets)
    run = np.repeat(np.arange(len(sizes)), sizes)
    counts = np.hstack(
        [
            np.bincount(run * width + column, minlength=len(sizes) * width).reshape(-1, width)
            for column, width in zip(bins, widths)
        ],
        dtype=np.float64,
    )
    if pooling == "sum":
        return counts
    shares = counts / np.maximum(sizes, 1)[:, None]
    if pooling == "std":
        return np.sqrt(shares * (1 - shares))
    return shares if pooling == "mean" else (np.ceil if pooling == "max" else np.floor)(shares)


def bin_edges(values: FloatArray, n_bins: int) -> Array:
    """Edges near the quantiles, midway between values, so that rounding never splits a tie."""
    ordered = np.sort(values)
    gaps = np.flatnonzero(
        np.diff(ordered)
        > 1e-9 * np.maximum(np.abs(ordered[1:]), np.abs(ordered[:-1]))
        + 1e-12 * np.abs(ordered).max(initial=0)
    )
    if len(gaps) >= n_bins:
        wanted = np.arange(1, n_bins) * len(values) / n_bins - 1
        gaps = np.unique(gaps[np.searchsorted((gaps[1:] + gaps[:-1]) / 2, wanted)])
    return (ordered[gaps] + ordered[gaps + 1]) / 2
