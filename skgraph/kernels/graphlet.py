"""The graphlet kernel."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.census import graphlet_counts, shapes, shapes_of_size
from skgraph._algorithms.graphlets.labelled import KINDS, LABEL_BITS, decode, labelled_bags
from skgraph._algorithms.kernels.bags import Bags
from skgraph._algorithms.kernels.label_groups import group_by_label
from skgraph._base.kernel import BagKernel
from skgraph._base.labels import number_labels
from skgraph._base.limits import require_memory
from skgraph._base.parameters import check_flag, check_option
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.structure import undirected_simple


class GraphletKernel(BagKernel):
    """The graphlet kernel (Shervashidze et al. 2009), with exact counts in place of samples.

    A graph's features count its induced subgraphs of `k` nodes by isomorphism class. Direction,
    weights, loops and repeated edges are ignored. A graph with fewer than `k` nodes has none.

    Parameters
    ----------
    k : {3, 4, 5}, default=3
        There are 4, 11 or 34 graphlets, of which 2, 6 or 21 are connected.
    connected : bool, default=False
        Count only the connected ones.
    frequencies : bool, default=True
        Divide a graph's counts by their sum.
    initial_labels : {"uniform", "auto", "degree"}, default="uniform"
        For k = 3, graphlets can be told apart by their nodes' labels.
    output : {"gram", "features"}, default="gram"
        Features are dense without labels and sparse with them. Their columns are named.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    normalize, n_jobs, verbose
        As for `WLKernel`.

    Examples
    --------
    >>> kernel = GraphletKernel(frequencies=False, normalize=False, output="features")
    >>> kernel.fit_transform([Graph.from_edges([(0, 1), (1, 2), (2, 3)])])
    array([[2., 0., 2., 0.]])
    >>> kernel.get_feature_names_out().tolist()
    ['path3', 'triangle', 'edge+node', 'node+node+node']
    """

    labels_: tuple[Any, ...]

    def __init__(
        self,
        *,
        k: int = 3,
        connected: bool = False,
        frequencies: bool = True,
        initial_labels: str = "uniform",
        normalize: bool = True,
        output: str = "gram",
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.k = k
        self.connected = connected
        self.frequencies = frequencies
        self.initial_labels = initial_labels
        self.normalize = normalize
        self.output = output
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """Training graphs' positions, or graphlets such as ``edge+node`` and ``path3(C, N, O)``."""
        if self.output == "gram":
            return super().get_feature_names_out()
        self._check_fitted()
        if not self.labels_:
            return object_array(
                shapes(self.k)[i].name for i in shapes_of_size(self.k, self.connected)
            )
        names = []
        for kind, *codes in zip(*decode(self.vocabulary_)):
            a, b, c = (repr(self.labels_[code]) for code in codes)
            names.append(
                f"{KINDS[kind]}({', '.join((a, c, b) if KINDS[kind] == 'path3' else (a, b, c))})"
            )
        return object_array(names)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_option(self.k, "k", (3, 4, 5))
        check_flag(self.connected, "connected")
        check_flag(self.frequencies, "frequencies")

    def _read(self, store: Store, fitting: bool) -> tuple[Store, dict[str, Any]]:
        store, learned = super()._read(store, fitting)
        labels: tuple[Any, ...] = ()
        if store.nodes and (fitting or self.labels_):
            if self.k != 3:
                raise ValueError(
                    f'Labelled graphlets need k=3. For k={self.k}, pass initial_labels="uniform".'
                )
            codes, labels = number_labels(store, () if fitting else self.labels_)
            store = store.with_columns({"code": codes}, {})
            self._check_label_count(store, len(labels))
        else:
            store = store.with_columns({}, {})
        return undirected_simple(store), learned | {"labels_": labels}

    def _check_label_count(self, store: Store, n_labels: int) -> None:
        if n_labels > 2**LABEL_BITS:
            raise ValueError(
                f"There are {n_labels:,} distinct labels; the limit is {2**LABEL_BITS:,}."
            )
        if not self.connected:
            cubes = np.diff(group_by_label(store, store.nodes["code"]).offsets).astype(float) ** 3
            what = f"Listing every triple of labels, as in X[{cubes.argmax()}],"
            require_memory(10 * cubes.sum() + 60 * cubes.max(), what, "Pass connected=True.")

    def _counter(self) -> Callable[[Store], Bags]:
        options = int(self.k), self.connected, self.frequencies, Runner(self.max_hours)
        return partial(_count, *options)

    def _costs(self, n_nodes: Array, n_arcs: Array) -> Array:
        # Low, since each shard has a large fixed cost.
        return (4 * n_nodes + n_arcs) * 2 ** int(self.k)

    def _vocabulary(self, bags: Bags, learned: dict[str, Any]) -> Array:
        if learned["labels_"]:
            return super()._vocabulary(bags, learned)
        return np.arange(len(shapes_of_size(self.k, self.connected)), dtype=np.uint64)

    def _features(self, counts: sparse.csr_array, squares: Array) -> Any:
        features = super()._features(counts, squares)
        return features if self.labels_ else features.toarray()


def _count(k: int, connected: bool, frequencies: bool, runner: Runner, store: Store) -> Bags:
    if "code" in store.nodes:
        bags = labelled_bags(store, store.nodes["code"], connected, runner)
    else:
        table = sparse.csr_array(
            graphlet_counts(Csr.of_store(store), store.offsets, k, connected, runner)
        )
        bags = Bags(table.indptr.astype(np.int64), table.indices.astype(np.uint64), table.data)
    if frequencies:
        graph = np.repeat(np.arange(store.n_graphs), np.diff(bags.indptr))
        bags.counts[:] /= np.bincount(graph, bags.counts)[graph]
    return bags
