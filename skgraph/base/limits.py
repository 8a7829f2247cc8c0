"""Refusing a job before it starts."""

import numpy as np
import psutil

from skgraph.graph.values import Array


def require_memory(n_bytes: float, what: str, advice: str) -> None:
    """Linux would grant too large an array, and kill the process that fills it."""
    if n_bytes > 2**26 and n_bytes > psutil.virtual_memory().available:
        raise _refusal(n_bytes, what, advice)


def allocate_matrix(n_rows: int, n_columns: int, what: str, advice: str) -> Array:
    """An uninitialised float64 matrix."""
    problem = 8 * n_rows * n_columns, f"{what} of {n_rows:,} × {n_columns:,} entries", advice
    require_memory(*problem)
    try:
        return np.empty((n_rows, n_columns))
    except MemoryError:
        raise _refusal(*problem) from None


def _refusal(n_bytes: float, what: str, advice: str) -> MemoryError:
    return MemoryError(
        f"{what} needs {n_bytes / 1e9:,.1f} GB, more memory than is available. {advice}"
    )
