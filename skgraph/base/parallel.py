"""Spreading work over threads or workers, with progress. Results never depend on the split."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs

from skgraph.graph.values import Array

T = TypeVar("T")
Range = tuple[int, int]


def even_ranges(size: int, n_parts: float) -> list[Range]:
    """About `n_parts` consecutive ranges that cover 0 … size."""
    n_parts = int(min(max(n_parts, 1), max(size, 1)))
    return list(pairwise(size * part // n_parts for part in range(n_parts + 1)))


def balanced_ranges(cumulative_cost: Array, cost_per_part: float) -> list[Range]:
    """Consecutive ranges of items that cost about the same. Item i starts at cost[i]."""
    size = len(cumulative_cost) - 1
    if cumulative_cost[-1] <= cost_per_part:
        return [(0, size)]
    cuts = np.searchsorted(cumulative_cost, np.arange(0, cumulative_cost[-1], cost_per_part))
    return list(pairwise(sorted({0, size, *cuts.tolist()})))


def with_progress(results: Iterable[T], total: int, progress: str | None) -> Iterable[T]:
    if progress is None:
        return results
    from tqdm.auto import tqdm

    return tqdm(results, total=total, desc=progress, unit="batch")


def fill_ranges(
    fill: Callable[[int, int], None],
    ranges: Sequence[Range],
    n_jobs: int | None,
    progress: str | None = None,
) -> None:
    """Call ``fill(start, stop)``, which writes into shared arrays, on threads of this process.

    joblib says how many. Its own pool polls every 10 ms, longer than many of these jobs take.
    """
    n_threads = min(effective_n_jobs(n_jobs), len(ranges), os.cpu_count() or 1)
    pool = ThreadPoolExecutor(max(n_threads, 1))
    try:
        results = (pool.map if n_threads > 1 else map)(lambda part: fill(*part), ranges)
        for _ in with_progress(results, len(ranges), progress):
            pass
    finally:
        pool.shutdown(cancel_futures=True)


def map_tasks(
    function: Callable[..., T],
    tasks: Iterable[tuple[Any, ...]],
    n_tasks: int,
    n_jobs: int | None,
    progress: str | None = None,
) -> Iterator[T]:
    """``function(*task)`` for each task, in order, on threads or the user's joblib backend."""
    n_workers = effective_n_jobs(n_jobs)
    if n_workers == 1 or n_tasks == 1:
        results: Iterable[T] = (function(*task) for task in tasks)
    else:
        pool = Parallel(n_workers, prefer="threads", return_as="generator")
        results = pool(delayed(function)(*task) for task in tasks)
    return iter(with_progress(results, n_tasks, progress))
