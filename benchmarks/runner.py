"""Timing one job for us and for each peer, each in a process of its own.

A side is a picklable function that prepares fresh input, untimed, and returns the call to time.
"""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil

from skgraph import clear_cache

HEADER = (
    "| Job | Ours, s | First call, s | Peak, MB | Peers, s (peak MB) | Ratio | Target |\n"
    "|---|--:|--:|--:|---|--:|--:|"
)
_BUDGET = 2.0  # seconds of repeats a side
_MAX_REPEATS = 9
_PATIENCE = 120  # seconds for a peer's one call


class OutsideTime(float):
    """What a call returns if it ran in another interpreter and timed itself there."""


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
        with ExitStack() as stack:
            ours = stack.enter_context(Side(self.ours))
            expected = ours.first_call(send_result=bool(self.peers))
            peers, remarks, bounds = {}, [], []
            for name, prepare in self.peers.items():
                peer = stack.enter_context(Side(prepare))
                try:
                    self.check(expected, peer.first_call(timeout=_PATIENCE))
                    peers[name] = peer
                except ModuleNotFoundError:
                    remarks.append(f"{name} not installed")
                except AssertionError:
                    remarks.append(f"{name} gives ANOTHER RESULT in {peer.first:.3g}")
                except multiprocessing.TimeoutError:
                    peer.pool.terminate()
                    remarks.append(f"{name} over {_PATIENCE}")
                    bounds.append(_PATIENCE)
            seconds = (
                ours.first if ours.first > 30 else ours.median_time()
            )  # compiling is then noise
            # A slow peer has nothing to warm up, so its first call stands.
            times = {n: p.first if p.first > _BUDGET else p.median_time() for n, p in peers.items()}
        ratio = min([*times.values(), *bounds], default=0) / seconds
        missed = ratio and self.target and ratio < self.target
        return table_row(
            self.name,
            f"{seconds:.3g}",
            f"{ours.first:.3g}",
            f"{ours.peak:,.0f} (+{ours.added:,.0f})",
            "; ".join(
                [*(f"{n} {t:.3g} ({peers[n].peak:,.0f})" for n, t in times.items()), *remarks]
            ),
            f"{'' if times else '> '}{ratio:,.{0 if ratio >= 10 else 1}f}×" if ratio else "",
            f"{self.target:g}×{' MISSED' if missed else ''}" if self.target else "",
        )


def own_process():
    return multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver").Pool(1)


class Side:
    def __init__(self, prepare):
        self.prepare, self.pool = prepare, own_process()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.pool.terminate()

    def first_call(self, send_result=True, timeout=None):
        self.pool.apply(_warm_inputs, (self.prepare,))
        call = self.pool.apply_async(_first_call, (self.prepare, send_result))
        self.first, (self.peak, self.added), result = call.get(timeout)
        return result

    def median_time(self):
        return self.pool.apply(_median_time, (self.prepare,))


def _warm_inputs(prepare):
    prepare()


def table_row(*cells):
    return f"| {' | '.join(cells)} |"


def _timed(call):
    clear_cache()
    start = time.perf_counter()
    result = call()
    return float(result) if isinstance(result, OutsideTime) else time.perf_counter() - start, result


def _peak():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset / 1e6
    import resource  # Windows lacks this module

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def _first_call(side, send_result):
    """Also the process's peak memory, input included, and what the call itself adds."""
    call, while_preparing = side(), _peak()
    if sys.platform == "linux":
        Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = psutil.Process().memory_info().rss / 1e6
    elapsed, result = _timed(call)
    memory = max(while_preparing, _peak()), _peak() - before
    return elapsed, memory, result if send_result else None


def least_time(call):
    """Of a few calls, since the first may compile. A very slow one stands alone."""
    times = [_timed(call)[0]]
    while len(times) < 6 and times[0] < 6 and sum(times[1:]) < 0.3:
        times.append(_timed(call)[0])
    return min(times)


def _median_time(side):
    times = []
    while len(times) < _MAX_REPEATS and sum(times) < _BUDGET:
        times.append(_timed(side())[0])
    return statistics.median(times)
