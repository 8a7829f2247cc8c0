"""What an algorithm may ask of whoever runs it. The runner here does it all on one thread."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Generic, TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from skgraph.graph.values import Array

T = TypeVar("T")
Range = tuple[int, int]

# Costs are in nanoseconds, roughly. Batches of this cost hide Python's overhead.
BATCH_COST = 4e6
N_CORES = os.cpu_count() or 1


class Runner:
    def __init__(self, max_hours: float | None = None, n_workers: int = 1) -> None:
        self.max_hours, self.n_workers = max_hours, n_workers

    def fill(
        self, fill: Callable[[int, int], None], ranges: Sequence[Range], stage: str = ""
    ) -> None:
        """Call ``fill(start, stop)``, which writes into shared arrays, for each range."""
        for start, stop in ranges:
            fill(start, stop)

    def map(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], stage: str = ""
    ) -> Iterator[T]:
        """``function(*task)`` for each task, in order. They may run in other processes."""
        return (function(*task) for task in tasks)

    def counting(self, items: Iterable[T], total: int | None, stage: str) -> Iterable[T]:
        """The same items, perhaps with a progress bar."""
        return items

    def even_shares(self, costs: Array) -> list[Range]:
        """A range for each worker, or just one if the job is brief. For a job that is repeated."""
        n_parts = self.n_workers if costs.sum() > BATCH_COST / 4 else 1
        return balanced_ranges(costs, costs.sum() / n_parts + 1)

    def announce(self, cost: float, job: str, advice: str) -> None:
        """Say what a job will cost before starting it, so that it can be refused."""
        hours = cost / 3.6e12 / self.n_workers
        if self.max_hours is not None and hours > self.max_hours:
            raise ValueError(
                f"{job} would take about {hours:,.3g} hours, more than max_hours={self.max_hours}. "
                f"{advice}, or lift the limit with max_hours=None."
            )


class PerThread(Generic[T]):
    """Scratch or totals that each thread makes for itself on first use."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._made: dict[int, T] = {}

    def get(self) -> T:
        thread = threading.get_ident()
        if thread not in self._made:
            self._made[thread] = self._make()
        return self._made[thread]

    def total(self, part: Callable[[T], Array] = np.asarray) -> Array:
        """The sum over all threads of what each made, or of a part of it."""
        first, *others = map(part, list(self._made.values()) or [self._make()])
        return sum(others, first)


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def blas_threads(n_threads: int) -> Any:
    """A context in which BLAS has this many threads."""
    return _blas().limit(limits=min(n_threads, N_CORES))


def even_ranges(size: int, n_parts: float) -> list[Range]:
    """About `n_parts` consecutive ranges that cover 0 … size."""
    n_parts = int(min(max(n_parts, 1), max(size, 1)))
    return list(pairwise(size * part // n_parts for part in range(n_parts + 1)))


def balanced_ranges(costs: Array, cost_per_part: float = BATCH_COST) -> list[Range]:
    """Consecutive ranges of items that cost about the same."""
    if costs.sum() <= cost_per_part:
        return [(0, len(costs))]
    parts = (np.cumsum(costs, dtype=np.float64) - costs) // cost_per_part
    return list(pairwise([0, *(np.flatnonzero(np.diff(parts)) + 1).tolist(), len(costs)]))
