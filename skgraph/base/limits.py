"""Refusing a job before it starts."""

import numpy as np
import psutil

from skgraph.graph.values import Array


def allocate_matrix(n_rows: int, n_columns: int, what: str, advice: str) -> Array:
    """An uninitialised float64 matrix. Linux would grant one too large, and kill us filling it."""
    needed = 8 * n_rows * n_columns
    if needed < 2**26 or needed < psutil.virtual_memory().available:
        try:
            return np.empty((n_rows, n_columns))
        except MemoryError:
            pass
    raise MemoryError(
        f"{what} of {n_rows:,} × {n_columns:,} entries needs {needed / 1e9:,.1f} GB, more memory "
        f"than is available. {advice}"
    )
