"""Cutting a job into consecutive ranges of about equal cost."""

from itertools import pairwise

import numpy as np

from skgraph.graph.storage.values import Array

Range = tuple[int, int]

# Costs are in nanoseconds, roughly. Batches of this cost hide Python's overhead.
BATCH_COST = 4e6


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
