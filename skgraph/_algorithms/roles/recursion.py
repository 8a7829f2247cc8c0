"""Recursive sums and means over neighbours, pruned as in ReFeX (Henderson et al. 2011)."""

from collections.abc import Callable

import numpy as np

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.linalg.matrix import Matrix
from skgraph.graph.storage.values import Array, FloatArray, IntArray

Step = tuple[str, int]  # "sum" or "mean" and an earlier column, or a base feature's name and −1


def logarithmic_bins(values: FloatArray) -> Array:
    """Bin 0 takes the lower half of the nodes, bin 1 half of the rest, and so on.

    Values that tie, up to rounding, share a bin.
    """
    ordered, edges, n_binned = np.sort(values), [], 0
    while n_binned < len(values):
        edges.append(ordered[n_binned + (len(values) - n_binned - 1) // 2] * (1 + 1e-9))
        n_binned = int(np.searchsorted(ordered, edges[-1], side="right"))
    bins = np.empty(len(values), np.int8)
    _count_below(np.array(edges), values, bins)
    return bins


@compiled
def _count_below(edges: FloatArray, values: FloatArray, bins: IntArray) -> None:
    """Write the number of bin edges below each value."""
    for node in range(len(values)):
        count = 0
        while edges[count] < values[node]:
            count += 1
        bins[node] = count


@compiled
def _agree(first: IntArray, second: IntArray, tolerance: int) -> bool:
    """Check that two arrays of bins differ by at most `tolerance` at every node."""
    for node in range(len(first)):  # noqa: SIM110
        if abs(first[node] - second[node]) > tolerance:
            return False
    return True


class Recursion:
    """The columns of one graph."""

    def __init__(self, neighbors: Matrix, base: Callable[[str], Array]) -> None:
        self.neighbors, self.base = neighbors, base
        self.sizes = np.maximum(neighbors.graph.degrees(), 1)
        self.recipe: list[Step] = []
        self.columns: list[Array] = []
        self._last_sum = -1, np.empty(0)

    def compute(self, step: Step) -> Array:
        operation, parent = step
        if parent < 0:
            return self.base(operation)
        if self._last_sum[0] != parent:
            self._last_sum = parent, self.neighbors @ self.columns[parent]
        return self._last_sum[1] / self.sizes if operation == "mean" else self._last_sum[1]

    def replay(self, recipe: list[Step]) -> None:
        for step in recipe:
            self.columns.append(self.compute(step))

    def grow(
        self, names: list[str], max_depth: int | None, max_features: int, runner: Runner
    ) -> None:
        """A candidate is dropped if, at every node, its bin is within the depth of a kept one's."""
        steps, depth, kept_bins = [(name, -1) for name in names], 0, list[Array]()
        while steps and (max_depth is None or depth <= max_depth):
            n_before = len(self.columns)
            for step in runner.progress(steps, len(steps), f"depth {depth}"):
                if len(self.columns) == max_features:
                    return
                column = self.compute(step)
                if not np.isfinite(column).all():
                    raise OverflowError(
                        "Sums of the weights are beyond floating point. Rescale them."
                    )
                bins = logarithmic_bins(column)
                if not any(_agree(bins, kept, depth) for kept in kept_bins):
                    self.recipe.append(step)
                    self.columns.append(column)
                    kept_bins.append(bins)
            new = range(n_before, len(self.columns))
            steps, depth = [(how, parent) for parent in new for how in ("sum", "mean")], depth + 1

    def table(self) -> Array:
        """Move the columns into one array, freeing each so that memory is not doubled."""
        table = np.empty((len(self.columns), self.neighbors.size))
        while self.columns:
            column = self.columns.pop()
            table[len(self.columns)] = column
        return table.T


def column_names(recipe: list[Step]) -> list[str]:
    names: list[str] = []
    for operation, parent in recipe:
        names.append(operation if parent < 0 else f"{operation}({names[parent]})")
    return names
