"""Running an algorithm's batches on threads or workers, with progress and a limit on time."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from joblib import Parallel, delayed, effective_n_jobs
from joblib.parallel import get_active_backend

from skgraph.algorithms.work import Range, Runner
from skgraph.base.parameters import check_real

T = TypeVar("T")


class EstimatorRunner(Runner):
    """Follows an estimator's `n_jobs`, `verbose` and `max_hours`. They never change a result."""

    def __init__(self, estimator: Any) -> None:
        self.name = type(estimator).__name__
        self.n_workers = effective_n_jobs(estimator.n_jobs)
        self.verbose = estimator.verbose
        self.max_hours = getattr(estimator, "max_hours", None)
        if self.max_hours is not None:
            check_real(self.max_hours, "max_hours", 0)

    def fill(
        self, fill: Callable[[int, int], None], ranges: Sequence[Range], stage: str = ""
    ) -> None:
        for _ in self._with_progress(self._on_threads(fill, ranges), len(ranges), stage):
            pass

    def map(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]], stage: str = ""
    ) -> Iterator[T]:
        backend, _ = get_active_backend(prefer="threads")
        if getattr(backend, "uses_threads", False) or min(self.n_workers, len(tasks)) < 2:
            results = self._on_threads(function, tasks)
        else:
            pool = Parallel(self.n_workers, prefer="threads", return_as="generator")
            results = pool(delayed(function)(*task) for task in tasks)
        return iter(self._with_progress(results, len(tasks), stage))

    def announce(self, cost: float, job: str, advice: str) -> None:
        hours = cost / 3.6e12 / self.n_workers
        if self.max_hours is not None and hours > self.max_hours:
            raise ValueError(
                f"{job} would take about {hours:,.3g} hours, more than max_hours={self.max_hours}. "
                f"{advice}, or lift the limit with max_hours=None."
            )

    def _on_threads(
        self, function: Callable[..., T], tasks: Sequence[tuple[Any, ...]]
    ) -> Iterator[T]:
        # joblib's own threads are polled every 10 ms, which is longer than many jobs take.
        n_threads = min(self.n_workers, len(tasks), os.cpu_count() or 1)
        if n_threads < 2:
            yield from super().map(function, tasks)
            return
        pool = ThreadPoolExecutor(n_threads)
        try:
            yield from pool.map(lambda task: function(*task), tasks)
        finally:
            pool.shutdown(cancel_futures=True)

    def _with_progress(self, results: Iterable[T], total: int, stage: str) -> Iterable[T]:
        if not (self.verbose and stage):
            return results
        from tqdm.auto import tqdm

        return tqdm(results, total=total, desc=f"{self.name}: {stage}", unit="batch")
