"""The shortest-path kernel."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from skgraph._algorithms.core.runner import Trial
from skgraph._algorithms.kernels.bags import Bags
from skgraph._algorithms.kernels.shortest_path import (
    MAX_FEATURES,
    search_first_sources,
    shortest_path_bags,
    too_many_features,
)
from skgraph._base.kernel import BagKernel
from skgraph._base.labels import initial_colors
from skgraph._base.limits import require_memory
from skgraph._base.parameters import check_option
from skgraph.graph.facts import component_labels
from skgraph.graph.storage.store import Store, position_in_x
from skgraph.graph.storage.values import Array
from skgraph.graph.structure import shortest_arcs, simplified
from skgraph.graph.validation import DISTANCES, checked_lengths

_BYTES_A_FEATURE = 60
_COSTLY_GRAPH = 5e8  # nanoseconds. Collections of smaller graphs follow the formula.


class ShortestPathKernel(BagKernel):
    """The shortest-path kernel (Borgwardt and Kriegel 2005).

    A graph's features count (label of u, label of v, distance) over the ordered pairs of distinct
    nodes with a path from u to v. No distance matrix is kept.

    Parameters
    ----------
    distance : {"hops", "weight", "inverse_weight"}, default="hops"
        An edge's length: 1, its weight, or 1 / weight. Distances that agree to about nine digits
        are equal, so continuous weights should be rounded first.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    initial_labels, normalize, output, n_jobs, verbose
        As for `WLKernel`.

    Examples
    --------
    >>> path, triangle = {0: [1], 1: [0, 2], 2: [1]}, {0: [1, 2], 1: [0, 2], 2: [0, 1]}
    >>> ShortestPathKernel(normalize=False).fit_transform([path, triangle])
    array([[20., 24.],
           [24., 36.]])
    """

    def __init__(
        self,
        *,
        initial_labels: str = "auto",
        distance: str = "hops",
        normalize: bool = True,
        output: str = "gram",
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.initial_labels = initial_labels
        self.distance = distance
        self.normalize = normalize
        self.output = output
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_option(self.distance, "distance", DISTANCES)

    def _read(self, store: Store, fitting: bool) -> tuple[Store, dict[str, Any]]:
        labelled, learned = super()._read(store, fitting)
        _refuse_too_many_labels(labelled)
        if self.distance == "hops":
            return simplified(labelled), learned
        lengths = checked_lengths(store, self.distance, position_in_x, positive=False)
        return shortest_arcs(labelled, lengths)[0], learned

    def _counter(self) -> Callable[[Store], Bags]:
        return _count

    def _costs(self, n_nodes: Array, n_arcs: Array) -> Array:
        per_pair = 1 if self.distance == "hops" else 30
        return 100 * n_nodes + per_pair * n_nodes * (2 * n_nodes + n_arcs / 4)

    def _trial(self, store: Store, costs: Array) -> Trial | None:
        """Return a search from the first sources of the costliest graph, to be timed."""
        if costs.max(initial=0) < _COSTLY_GRAPH:
            return None
        graph = store.cut(int(costs.argmax()), int(costs.argmax()) + 1)
        search = partial(
            search_first_sources, graph, initial_colors(graph), graph.arcs.get("length")
        )
        return Trial(search, costs.max() * search(), is_brief=True)


def _count(store: Store) -> Bags:
    return shortest_path_bags(store, initial_colors(store), store.arcs.get("length"))


def _refuse_too_many_labels(store: Store) -> None:
    """Refuse before any search: each pair of labels within a component is at least one feature."""
    n_labels, sizes = len(store.node_categories.values), np.diff(store.offsets)
    if "label" not in store.nodes or np.square(np.minimum(sizes, n_labels)).sum() < MAX_FEATURES:
        return
    components = component_labels(store, "strong").astype(np.int64)
    labels_in = np.bincount(np.unique(components * n_labels + store.nodes["label"]) // n_labels)
    n_features = np.zeros(store.n_graphs)
    np.maximum.at(n_features, store.graph_of_nodes(), (labels_in * (labels_in - 1))[components])
    if n_features.max() > MAX_FEATURES:
        raise too_many_features(position_in_x(int(n_features.argmax())))
    require_memory(
        _BYTES_A_FEATURE * n_features.sum(),
        "Counting paths between all pairs of labels",
        'Use fewer labels, initial_labels="uniform", or WLKernel.',
    )
