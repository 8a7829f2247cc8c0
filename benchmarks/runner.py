"""Timing one job for us and for each peer, each in a process of its own.

A side is a picklable function that prepares fresh input, untimed, and returns the call to time.
"""

import multiprocessing
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field

import numpy as np
import psutil

HEADER = (
    "| Job | Ours, s | First call, s | Peak, MB | Peers, s (peak MB) | Ratio | Target |\n"
    "|---|--:|--:|--:|---|--:|--:|"
)
_BUDGET = 5.0  # seconds of repeats a side
_MAX_REPEATS = 9


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-9)


@dataclass
class Row:
    name: str
    ours: Callable
    peers: dict[str, Callable] = field(default_factory=dict)
    target: float | None = None  # the least ratio of the fastest peer's time to ours
    check: Callable = assert_close

    def run(self):
        context = multiprocessing.get_context("forkserver")
        with ExitStack() as stack:
            sides, first, absent = {"ours": self.ours, **self.peers}, {}, []
            pools = {name: stack.enter_context(ProcessPoolExecutor(1, context)) for name in sides}
            for name, side in sides.items():
                try:
                    call = pools[name].submit(_first_call, side, bool(self.peers))
                    first[name], peak, result = call.result()
                except ModuleNotFoundError:
                    if name == "ours":
                        raise
                    absent.append(f"{name} not installed")
                    continue
                sides[name] = side, peak
                if name == "ours":
                    expected = result
                else:
                    self.check(expected, result)
            seconds = {}
            for name, elapsed in first.items():
                slow_peer = name != "ours" and elapsed > 2 * _BUDGET  # it has nothing to warm up
                repeat = None if slow_peer else pools[name].submit(_median_time, sides[name][0])
                seconds[name] = elapsed if slow_peer else repeat.result()
        ours = seconds.pop("ours")
        peers = [
            f"{name} {value:.3g} ({sides[name][1][0]:,.0f})" for name, value in seconds.items()
        ]
        ratio = min(seconds.values()) / ours if seconds else None
        missed = ratio is not None and self.target is not None and ratio < self.target
        return table_row(
            self.name,
            f"{ours:.3g}",
            f"{first['ours']:.3g}",
            "{:,.0f} (+{:,.0f})".format(*sides["ours"][1]),
            "; ".join(peers + absent),
            "" if ratio is None else f"{ratio:,.{0 if ratio >= 10 else 1}f}×",
            "" if self.target is None else f"{self.target:g}×{' MISSED' if missed else ''}",
        )


def table_row(*cells):
    return f"| {' | '.join(cells)} |"


def _timed(call):
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def _first_call(side, send_result):
    call = side()
    before = psutil.Process().memory_info().rss
    elapsed, result = _timed(call)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return elapsed, (peak / 1e6, (peak - before) / 1e6), result if send_result else None


def _median_time(side):
    times = []
    while len(times) < _MAX_REPEATS and sum(times) < _BUDGET:
        times.append(_timed(side())[0])
    return statistics.median(times)
