"""Setting the number of BLAS threads for a while, from any number of threads at once."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

from skgraph._algorithms.core.runner import N_CORES

_OWNER = threading.RLock()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def blas_threads(n_threads: int, wait: bool = False) -> Iterator[None]:
    """A context in which BLAS has this many threads, unless another thread has set their number.

    The setting belongs to the whole process, and overlapping contexts would restore each other's
    limits. So one thread at a time changes it. The others leave it alone, or `wait` their turn.
    """
    with ExitStack() as stack:
        if _OWNER.acquire(blocking=wait):
            stack.callback(_OWNER.release)
            stack.enter_context(_blas().limit(limits=min(n_threads, N_CORES)))
        yield
