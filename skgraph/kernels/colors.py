"""What the kernels on Weisfeiler–Lehman colours share."""

from collections.abc import Callable
from functools import partial

from skgraph._algorithms.kernels.bags import Bags, tally
from skgraph._algorithms.kernels.color_refinement import wl_colors
from skgraph._base.kernel import BagKernel
from skgraph._base.labels import initial_colors
from skgraph._base.parameters import check_integer, check_option
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import simplified


class ColorKernel(BagKernel):
    """The parameters are described in `WLKernel`."""

    def __init__(
        self,
        *,
        n_iter: int = 3,
        initial_labels: str = "auto",
        use_edge_labels: bool | str = "auto",
        normalize: bool = True,
        output: str = "gram",
        n_features: int | None = None,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.n_iter = n_iter
        self.initial_labels = initial_labels
        self.use_edge_labels = use_edge_labels
        self.normalize = normalize
        self.output = output
        self.n_features = n_features
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_integer(self.n_iter, "n_iter", 0)
        check_option(self.use_edge_labels, "use_edge_labels", ("auto", True, False))

    def _counter(self) -> Callable[[Store], Bags]:
        return partial(count_colors, n_iter=self.n_iter)

    def _costs(self, n_nodes: Array, n_arcs: Array) -> Array:
        return (self.n_iter + 1) * super()._costs(n_nodes, n_arcs)


def node_colors(store: Store, n_iter: int) -> Array:
    return wl_colors(simplified(store, by_label=True), initial_colors(store), n_iter)


def count_colors(store: Store, n_iter: int) -> Bags:
    return tally(node_colors(store, n_iter), store.offsets)
