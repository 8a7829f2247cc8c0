"""The Weisfeiler–Lehman optimal assignment kernel."""

from collections.abc import Callable
from functools import partial

from skgraph._algorithms.kernels.bags import Bags, spelled_in_ones
from skgraph.graph.storage.store import Store
from skgraph.kernels.colors import ColorKernel, count_colors


class WLOptimalAssignmentKernel(ColorKernel):
    """The best matching of two graphs' nodes by shared colours (Kriege, Giscard and Wilson 2016).

    That equals the intersection Σ min(count, count) of the colour histograms of `WLKernel`, whose
    parameters and attributes it shares. Its features spell a count of n as n ones.

    Examples
    --------
    >>> path, triangle = {0: [1], 1: [0, 2], 2: [1]}, {0: [1, 2], 1: [0, 2], 2: [0, 1]}
    >>> WLOptimalAssignmentKernel(n_iter=1, normalize=False).fit_transform([path, triangle])
    array([[6., 4.],
           [4., 6.]])
    """

    def _counter(self) -> Callable[[Store], Bags]:
        return partial(_count, n_iter=self.n_iter)


def _count(store: Store, n_iter: int) -> Bags:
    return spelled_in_ones(count_colors(store, n_iter))
