"""What kernels with an explicit feature map share: columns, normalisation and the Gram matrix."""

from abc import ABCMeta, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import TransformerMixin
from sklearn.utils import Tags

from skgraph._algorithms.core.ranges import balanced_ranges, even_ranges
from skgraph._algorithms.core.runner import Trial
from skgraph._algorithms.kernels.bags import Bags, KeyFinder, join_bags, vocabulary_of
from skgraph._algorithms.kernels.gram import GramProduct, inverse_norms, squared_norms
from skgraph._base.cache import cached, digest_of, settings, shares_results
from skgraph._base.estimator import GraphEstimator
from skgraph._base.graphs import as_store
from skgraph._base.labels import INITIAL_LABELS, label_kinds, read_labels, require_same_kinds
from skgraph._base.limits import allocate_matrix
from skgraph._base.lookalikes import refuse_lookalikes
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_integer, check_option
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray, object_array
from skgraph.graph.types import Graphs, Targets


class BagKernel(TransformerMixin, GraphEstimator, metaclass=ABCMeta):
    """A kernel that counts things in each graph, and multiplies the counts.

    A subclass says which data it reads, how it counts, and what that costs.
    """

    _takes_graphs = True
    _has_partner = False  # in a sum, whose other parts may read what this kernel does not

    initial_labels: str = "uniform"
    use_edge_labels: bool | str = False
    normalize: bool
    output: str
    n_features: int | None = None
    n_jobs: int | None
    verbose: int

    labelled_: dict[str, bool]
    vocabulary_: Array
    train_counts_: sparse.csc_array
    train_squares_: Array

    @abstractmethod
    def _counter(self) -> Callable[[Store], Bags]:
        """A picklable function from graphs to their bags."""

    def _costs(self, n_nodes: Array, n_arcs: Array) -> Array:
        """Roughly the nanoseconds that counting takes, for each graph."""
        return 12 * n_nodes + n_arcs

    def fit(self, X: Graphs, y: Targets = None) -> Self:
        """Learn the features of the graphs `X`. `y` is ignored."""
        self._check_parameters()
        self._fit(as_store(X, fitting=True))
        return self

    def fit_transform(self, X: Graphs, y: Targets = None) -> Any:
        """The (n, n) Gram matrix of the graphs `X`, or their features. `y` is ignored."""
        store, out = self._start(X, None)
        counts = self._fit(store)
        if out is None:
            return self._features(counts, squared_norms(counts.indptr, counts.data))
        return self._cached(None, lambda: self._compare(None, out))

    def transform(self, X: Graphs) -> Any:
        """The (n, n_train) kernel between `X` and the training graphs, or the features of `X`."""
        self._check_fitted()
        store, out = self._start(X, self._n_outputs())
        store = self._read_new(store)
        if out is None:
            return self._cached(store, lambda: self._features(*self._counts(self._bags(store))))
        return self._cached(store, lambda: self._compare(store, out))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """One name a column: a training graph's position, or a feature's hash."""
        self._check_fitted()
        prefix = type(self).__name__.lower()
        if self.output == "features" and self.n_features is None:
            return object_array(f"{prefix}_{key:016x}" for key in self.vocabulary_.tolist())
        return object_array(f"{prefix}{column}" for column in range(self._n_outputs()))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = self.n_features is None or self.output == "gram"
        return tags

    def _check_parameters(self) -> None:
        check_option(self.initial_labels, "initial_labels", INITIAL_LABELS)
        check_flag(self.normalize, "normalize")
        check_option(self.output, "output", ("gram", "features"))
        if self.n_features is not None:
            check_integer(self.n_features, "n_features", 1, 2**31 - 1)

    def _check_fitted(self) -> None:
        self._check_parameters()
        if self.output == "gram":
            advice = "" if self.n_features is None else ' Only output="features" needs no fit.'
            message = "This %(name)s has no training graphs: call fit first." + advice
            self._require_fit("train_squares_", message)
        elif self.n_features is None:
            self._require_fit("vocabulary_")

    def _n_outputs(self) -> int:
        return len(self.train_squares_) if self.output == "gram" else self._width()

    def _width(self) -> int:
        return self.n_features or len(self.vocabulary_)

    def _start(self, X: Any, n_train: int | None) -> tuple[Store, Array | None]:
        """Convert the graphs and allocate the Gram matrix. Too long a list is refused first."""
        self._check_parameters()
        fitting = n_train is None
        if self.output == "features":
            return as_store(X, fitting=fitting), None
        if isinstance(X, list | tuple):
            allocate_gram(len(X), n_train)
        store = as_store(X, fitting=fitting)
        return store, allocate_gram(store.n_graphs, n_train)

    def _read(self, store: Store, fitting: bool) -> tuple[Store, dict[str, Any]]:
        """The graphs with just the data to be counted, and the attributes that a fit would set."""
        trained = {} if fitting else getattr(self, "labelled_", {})
        store, labelled = read_labels(store, self.initial_labels, self.use_edge_labels, trained)
        if not fitting:
            require_same_kinds(label_kinds(store), getattr(self, "label_kinds_", {}))
        return store, {"labelled_": labelled, "label_kinds_": label_kinds(store)}

    def _read_new(self, store: Store) -> Store:
        return self._read(store, fitting=False)[0]

    def _fit(self, given: Store) -> Any:
        store, learned = self._read(given, fitting=True)
        key = *settings(self), learned["labelled_"], learned.get("labels_"), store

        def learn() -> tuple[Any, dict[str, Any]]:
            counts = self._learn(store, learned)
            if counts is not None and not self._has_partner:
                refuse_lookalikes(type(self).__name__, given, store, counts)
            return counts if self.output == "features" else None, learned

        counts, learned = cached(self, key, learn)
        if shares_results(self):
            learned["_fit_digest"] = digest_of(key)
        # Set together and last, so that an interrupted fit leaves the earlier one whole.
        for name in ("vocabulary_", "train_counts_", "train_squares_"):
            self.__dict__.pop(name, None)
        self.__dict__.update(learned)
        self._record_parameters()
        return counts

    def _cached(self, store: Store | None, compute: Callable[[], Any]) -> Any:
        return cached(
            self, (self._fit_digest, *settings(self), store), compute, self._may_be_scoring()
        )

    def _learn(self, store: Store, learned: dict[str, Any]) -> sparse.csr_array | None:
        """Add the fitted attributes to `learned`, and return the count matrix."""
        return self._learn_counts(self._bags(store), learned)

    def _learn_counts(self, bags: Bags, learned: dict[str, Any]) -> sparse.csr_array:
        if not self.n_features:
            learned["vocabulary_"] = self._vocabulary(bags, learned)
        counts, squares = self._counts(bags, learned.get("vocabulary_"))
        if self.output == "gram":
            learned |= {"train_counts_": counts.tocsc(), "train_squares_": squares}
        return counts

    def _vocabulary(self, bags: Bags, learned: dict[str, Any]) -> Array:
        return vocabulary_of(bags.keys)

    def _compare(self, store: Store | None, out: Array) -> Array:
        """Fill `out` with the kernel against the training graphs, which None stands for."""
        if store is None:
            return self._gram(None, self.train_squares_, out)
        return self._gram(*self._counts(self._bags(store)), out)

    def _bags(self, store: Store, counter: Callable[[Store], Bags] | None = None) -> Bags:
        sizes = (np.diff(offsets) for offsets in (store.offsets, store.arc_offsets))
        costs, runner = self._costs(*(size.astype(float) for size in sizes)), runner_of(self)
        advice = "Use WLKernel, which is linear in the edges"
        runner.refuse_if_too_slow(costs.sum(), "Counting", advice, self._trial(store, costs))
        shards = [(store.cut(*shard),) for shard in balanced_ranges(costs)]
        return join_bags(list(runner.map(counter or self._counter(), shards, "counting")))

    def _trial(self, store: Store, costs: Array) -> Trial | None:
        """A part of the counting to time, if `_costs` may be far off."""
        return None

    def _columns(self, keys: Array, vocabulary: Array | None = None) -> Array:
        """Each key's column, or −1 if training never saw it."""
        if self.n_features:
            return (keys % np.uint64(self.n_features)).astype(np.int32)
        finder = KeyFinder(self.vocabulary_ if vocabulary is None else vocabulary, len(keys))
        columns = np.empty(len(keys), dtype=np.int32)
        runner_of(self).fill(
            lambda start, stop: finder.fill(keys[start:stop], columns[start:stop]),
            even_ranges(len(keys), len(keys) / 1e5),
        )
        return columns

    def _counts(
        self, bags: Bags, vocabulary: Array | None = None
    ) -> tuple[sparse.csr_array, Array]:
        """The count matrix, and squared row norms that include the keys with no column."""
        width = self._width() if vocabulary is None else len(vocabulary)
        counts = count_matrix(bags.indptr, self._columns(bags.keys, vocabulary), bags.counts, width)
        if self.n_features:
            counts.sum_duplicates()
            return counts, squared_norms(counts.indptr, counts.data)
        return counts, squared_norms(bags.indptr, bags.counts)

    def _features(self, counts: sparse.csr_array, squares: Array) -> Any:
        if self.normalize:
            counts.data *= np.repeat(inverse_norms(squares), np.diff(counts.indptr))
        counts.sort_indices()
        return counts

    def _gram(self, counts: sparse.csr_array | None, squares: Array, out: Array) -> Array:
        product = GramProduct(
            counts, self.train_counts_, squares, self.train_squares_, bool(self.normalize)
        )
        runner_of(self).fill(
            lambda start, stop: product.fill(start, stop, out),
            product.ranges,
            "Gram matrix",
        )
        return out


def allocate_gram(n_rows: int, n_train: int | None) -> Array:
    return allocate_matrix(
        n_rows,
        n_rows if n_train is None else n_train,
        "A Gram matrix",
        'Pass output="features" and use a linear model such as LinearSVC: the kernel is the same.',
    )


def count_matrix(indptr: IntArray, columns: Array, counts: Array, width: int) -> sparse.csr_array:
    """A matrix from the entries that have a column, with the int32 indices that liblinear needs."""
    if columns.min(initial=0) < 0:
        known = columns >= 0
        indptr, columns, counts = offsets_of(known)[indptr], columns[known], counts[known]
    if len(columns) < 2**31:
        indptr = indptr.astype(np.int32)
    return sparse.csr_array((counts, columns, indptr), shape=(len(indptr) - 1, width))
