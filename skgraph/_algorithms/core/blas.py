"""Setting the number of BLAS threads for a while, from any number of threads at once."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from skgraph._algorithms.core.runner import N_CORES

_LOCK = threading.Lock()
_REQUESTS: list[int] = []
_RESTORE = ExitStack()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def blas_threads(n_threads: int) -> Iterator[None]:
    """A context in which BLAS has at most this many threads.

    The setting belongs to the whole process. If each context restored what it found, overlapping
    ones would restore each other's limits, so only the last one to end restores the user's.
    """
    with _LOCK:
        _REQUESTS.append(n_threads)
        _apply_requests()
    try:
        yield
    finally:
        with _LOCK:
            _REQUESTS.remove(n_threads)
            _apply_requests()


def _apply_requests() -> None:
    _RESTORE.close()
    if _REQUESTS:
        _RESTORE.enter_context(_blas().limit(limits=min(*_REQUESTS, N_CORES)))
