"""Refusing a job before it starts."""

from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil

from skgraph.graph.storage.values import Array

_CGROUP = Path("/sys/fs/cgroup")


def available_memory() -> int:
    """psutil sees the whole machine, but a container is killed at its own limit."""
    available = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # there is no such group, or its limit is "max"
        limit = int((_CGROUP / "memory.max").read_text())
        use = dict(map(str.split, (_CGROUP / "memory.stat").read_text().splitlines()))
        available = min(available, limit - int(use["anon"]) - int(use["shmem"]))
    return available


def require_memory(n_bytes: float, what: str, advice: str) -> None:
    """Linux would grant too large an array, and kill the process that fills it."""
    if n_bytes > 2**26 and (n_bytes > available_memory() or not _is_granted(n_bytes)):
        raise MemoryError(
            f"{what} needs {n_bytes / 1e9:,.1f} GB, more memory than is available. {advice}"
        )


def _is_granted(n_bytes: float) -> bool:
    """Under a cap on the address space. The pages are never touched, so this costs nothing."""
    try:
        np.empty(int(n_bytes), np.uint8)
    except MemoryError:
        return False
    return True


def allocate_matrix(n_rows: int, n_columns: int, what: str, advice: str) -> Array:
    """An uninitialised float64 matrix."""
    require_memory(8 * n_rows * n_columns, f"{what} of {n_rows:,} × {n_columns:,} entries", advice)
    return np.empty((n_rows, n_columns))
