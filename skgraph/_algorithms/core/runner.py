"""What an algorithm may ask of whoever runs it. The runner here does it all on one thread."""

import threading
import timeit
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextvars import ContextVar
from typing import Any, Generic, NamedTuple, TypeVar

import joblib
import numpy as np

from skgraph._algorithms.core.ranges import BATCH_COST, Range, balanced_ranges
from skgraph.graph.storage.values import Array

T = TypeVar("T")
_LONGEST_TRIAL = 1e9
N_CORES = joblib.cpu_count()  # unlike os.cpu_count, this follows a container's quota

# In a worker thread, the event that is set once its caller has stopped waiting.
CANCELLED: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)


def stop_if_cancelled() -> None:
    """Ctrl-C reaches only the main thread, so a long task calls this between its parts."""
    if (event := CANCELLED.get()) is not None and event.is_set():
        raise CancelledError


class Trial(NamedTuple):
    """A small, typical part of a job."""

    run: Callable[[], object]
    cost: float  # by the same formula as the whole job
    is_brief: bool = False  # whatever its cost

    def correction(self) -> float:
        """Return the trial's time over its cost, or 1 if timing it would take seconds."""
        if not self.cost or (self.cost > _LONGEST_TRIAL and not self.is_brief):
            return 1
        return 1e9 * min(timeit.repeat(self.run, number=1, repeat=2)) / self.cost  # one compiles


class Runner:
    def __init__(self, max_hours: float | None = None, n_workers: int = 1) -> None:
        self.max_hours, self.n_workers = max_hours, n_workers

    def fill(
        self, fill: Callable[[int, int], None], ranges: Sequence[Range], stage: str = ""
    ) -> None:
        """Call ``fill(start, stop)``, which writes into shared arrays, for each range."""
        for start, stop in ranges:
            stop_if_cancelled()
            fill(start, stop)

    def map(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], stage: str = ""
    ) -> Iterator[T]:
        """``function(*task)`` for each task, in order. They may run in other processes."""
        return (function(*task) for task in tasks)

    def progress(self, items: Iterable[T], total: int | None, stage: str) -> Iterable[T]:
        """Yield the same items, with a progress bar if the job is verbose."""
        return items

    def even_shares(self, costs: Array) -> list[Range]:
        """Split a repeated job into a range for each worker, or just one range if it is brief."""
        n_parts = self.n_workers if costs.sum() > BATCH_COST / 4 else 1
        return balanced_ranges(costs, costs.sum() / n_parts + 1)

    def refuse_if_too_slow(
        self, cost: float, job: str, advice: str, trial: Trial | None = None
    ) -> None:
        """Say what a job will cost before starting it, so that it can be refused.

        Searches take up to a hundred times more or less than their formula says, by the shape of
        the graph. So where the limit is near, the time of a small `trial` corrects the formula.
        """
        hours = cost / 3.6e12 / self.n_workers
        if trial and self.max_hours is not None and hours > self.max_hours / 100:
            hours *= trial.correction()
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
