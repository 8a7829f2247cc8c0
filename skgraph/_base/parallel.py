"""Running an algorithm's batches on threads or workers, with progress and a limit on time."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from skgraph._algorithms.core.ranges import Range
from skgraph._algorithms.core.runner import CANCELLED, N_CORES, Runner
from skgraph._base.parameters import check_integer, check_real

T = TypeVar("T")


class JobRunner(Runner):
    """Follows a user's `n_jobs`, `verbose` and `max_hours`. They never change a result."""

    def __init__(
        self, name: str, n_jobs: int | None, verbose: int = 0, max_hours: float | None = None
    ) -> None:
        # The hint alone would drop parallel_config's n_jobs, and without it a daemon gets one job.
        self.backend, _ = get_active_backend(prefer="threads")
        n_jobs = (get_active_backend()[1] or 1) if n_jobs is None else n_jobs
        check_integer(n_jobs, "n_jobs", -(2**31))
        if max_hours is not None:
            check_real(max_hours, "max_hours", 0)
        super().__init__(max_hours, self.backend.effective_n_jobs(n_jobs))
        self.name, self.verbose = name, verbose

    def fill(
        self, fill: Callable[[int, int], None], ranges: Sequence[Range], stage: str = ""
    ) -> None:
        for _ in self.progress(self._on_threads(fill, ranges), len(ranges), stage):
            pass

    def map(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], stage: str = ""
    ) -> Iterator[T]:
        if getattr(self.backend, "uses_threads", False) or min(self.n_workers, len(tasks)) < 2:
            results = self._on_threads(function, tasks)
        else:
            pool = Parallel(self.n_workers, prefer="threads", return_as="generator")
            results = pool(delayed(function)(*task) for task in tasks)
        return iter(self.progress(results, len(tasks), stage))

    def _on_threads(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]]
    ) -> Iterator[T]:
        # joblib's own threads are polled every 10 ms, which is longer than many jobs take.
        n_threads = min(self.n_workers, len(tasks), N_CORES)
        if n_threads < 2:
            yield from super().map(function, tasks)
            return
        cancelled = threading.Event()
        pool = ThreadPoolExecutor(n_threads, initializer=CANCELLED.set, initargs=(cancelled,))
        try:
            yield from pool.map(lambda task: function(*task), tasks)
        finally:
            cancelled.set()
            pool.shutdown(cancel_futures=True)

    def progress(self, items: Iterable[T], total: int | None, stage: str) -> Iterable[T]:
        if not (self.verbose and stage):
            return items
        from tqdm.auto import tqdm

        # leave=None clears the bar of a stage within another.
        return tqdm(items, total=total, desc=f"{self.name}: {stage}", unit="batch", leave=None)


def runner_of(estimator: Any) -> JobRunner:
    max_hours = getattr(estimator, "max_hours", None)
    return JobRunner(type(estimator).__name__, estimator.n_jobs, estimator.verbose, max_hours)
