"""The random-walk kernel pair by pair, and the decay up to which its series converges."""

import numpy as np

from skgraph._algorithms.core.ranges import balanced_ranges, even_ranges
from skgraph._algorithms.core.runner import PerThread, Runner
from skgraph._algorithms.kernels.product_graph import (
    INFINITE,
    factors_of,
    own_product_sizes,
    own_product_step,
    row_costs,
    walk_sums,
    workspace_for,
)
from skgraph._algorithms.kernels.random_walk import growth_bound, step_matrix
from skgraph._base.labels import number_labels
from skgraph._base.limits import require_memory
from skgraph.graph.storage.offsets import run_at
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array

# Closer to the bound than this, the series needs too many terms and keeps too few digits.
_MARGIN = 0.999


class WalkPairs:
    def __init__(
        self, left: Store, right: Store, n_steps: int | None, decay: float, runner: Runner
    ) -> None:
        self.n_steps, self.decay = INFINITE if n_steps is None else int(n_steps), float(decay)
        self.runner = runner
        right_codes, labels = number_labels(right, ())
        left_codes, labels = number_labels(left, labels)
        self.right = factors_of(right, right_codes, len(labels))
        self.left = self.right if left is right else factors_of(left, left_codes, len(labels))
        self.costs = row_costs(self.left, self.right) * (10 if n_steps is None else n_steps / 2 + 1)
        if left is right:
            self.costs *= 1 - np.arange(len(self.costs)) / len(self.costs)
        self._work = PerThread(lambda: workspace_for(self.left, self.right))

    def own_sums(self) -> Array:
        """Each left graph's kernel with itself."""
        sizes = own_product_sizes(self.left)
        advice = 'Pass initial_labels="uniform" or fewer n_steps, or use WLKernel'
        what = f"The product of X[{sizes.argmax() if len(sizes) else 0}] with itself"
        require_memory(24 * sizes.max(initial=0), what, advice + ".")
        self.runner.refuse_if_too_slow(
            self.costs.sum(), "Comparing labelled walks pair by pair", advice
        )
        sums, diagonal = np.empty(len(sizes)), np.arange(len(sizes)).repeat(2).reshape(-1, 2)

        def fill(start: int, stop: int) -> None:
            pairs, work = diagonal[start:stop], self._work.get()
            walk_sums(self.left, self.left, pairs, self.n_steps, self.decay, work, sums[start:stop])

        self.runner.fill(fill, even_ranges(len(sums), len(sums) / 500))
        return sums

    def fill(self, out: Array) -> None:
        def fill(start: int, stop: int) -> None:
            for row in range(start, stop):
                first = row if self.left is self.right else 0
                columns = np.arange(first, out.shape[1])
                pairs, work = (
                    np.column_stack([np.full_like(columns, row), columns]),
                    self._work.get(),
                )
                walk_sums(
                    self.left, self.right, pairs, self.n_steps, self.decay, work, out[row, first:]
                )
                if self.left is self.right:
                    out[first:, row] = out[row, first:]

        self.runner.fill(fill, balanced_ranges(self.costs), "pairs of graphs")


def check_convergence(store: Store, decay: float) -> None:
    """No pair's walks grow faster than some graph's with itself (Cauchy–Schwarz)."""
    if not (decay and len(store.indices)):
        return
    limit = _MARGIN / decay
    growth, row = growth_bound(step_matrix(store, 1).__matmul__, store.n_nodes, limit**0.5)
    growth, culprit = growth**2, run_at(store.offsets, row)
    if growth >= limit and "label" in store.nodes:  # labels may hold the product graph back
        codes, labels = number_labels(store, ())
        factors, growth = factors_of(store, codes, len(labels)), 0.0
        work = workspace_for(factors, factors)
        for graph in np.flatnonzero(np.diff(store.arc_offsets)).tolist():
            own, _ = growth_bound(*own_product_step(factors, graph, work), max(limit, growth))
            growth, culprit = max((growth, culprit), (own, graph))
    if growth >= limit:
        raise ValueError(
            f"decay={decay} is too large for the infinite series: for X[{culprit}] it diverges "
            f"from {1 / growth:.6g} on. Choose a decay below {_MARGIN} times that, or a finite "
            "n_steps."
        )
