"""The random-walk kernel."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from scipy import sparse

from skgraph._algorithms.kernels.bags import Bags
from skgraph._algorithms.kernels.gram import normalize_in_place
from skgraph._algorithms.kernels.random_walk import (
    TooManySequencesError,
    walks_by_labels,
    walks_by_length,
)
from skgraph._base.kernel import BagKernel
from skgraph._base.labels import initial_colors
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_integer, check_real
from skgraph.graph import GraphCollection
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import Store, position_in_x
from skgraph.graph.storage.values import Array, first_true
from skgraph.graph.validation import checked_weights
from skgraph.kernels.walk_pairs import WalkPairs, check_convergence

# Label sequences are counted if there are few for each node, or else not too many in all.
_FEW_PER_NODE = 20
_MAX_FEATURES = 12e6
_COST_OF_A_FEATURE = 100


class RandomWalkKernel(BagKernel):
    """The geometric random-walk kernel (Gärtner, Flach and Wrobel 2003).

    K = Σₖ decayᵏ 1ᵀA×ᵏ1, where A× is the adjacency matrix of the product graph, whose nodes are
    the pairs with equal labels. That graph is never built. Walks follow direction and loops, and
    are weighted by the product of their edges' weights.

    Parameters
    ----------
    n_steps : int or None, default=4
        Sum k = 0 … `n_steps`. None sums the infinite series, which needs a small enough `decay`
        for every graph, in `transform` too.
    decay : float, default=0.3
        The weight of each further step.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    initial_labels, normalize, n_jobs, verbose
        As for `WLKernel`.

    Attributes
    ----------
    graphs_ : GraphCollection
        The training graphs, for when label sequences are too many to count.

    Examples
    --------
    >>> path, triangle = {0: [1], 1: [0, 2], 2: [1]}, {0: [1, 2], 1: [0, 2], 2: [0, 1]}
    >>> RandomWalkKernel(n_steps=1, decay=0.5, normalize=False).fit_transform([path, triangle])
    array([[17., 21.],
           [21., 27.]])
    """

    output = "gram"
    graphs_: GraphCollection

    def __init__(
        self,
        *,
        n_steps: int | None = 4,
        decay: float = 0.3,
        initial_labels: str = "auto",
        normalize: bool = True,
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.n_steps = n_steps
        self.decay = decay
        self.initial_labels = initial_labels
        self.normalize = normalize
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_real(self.decay, "decay", 0)
        if self.n_steps is not None:
            check_integer(self.n_steps, "n_steps", 0)

    def _read(self, store: Store, fitting: bool) -> tuple[Store, dict[str, Any]]:
        weights = checked_weights(store, position_in_x)
        store, learned = super()._read(store, fitting)
        store = store.with_columns(store.nodes, {} if weights is None else {"weight": weights})
        if self.n_steps is None:
            check_convergence(store, self.decay)
        return store, learned | {"graphs_": GraphCollection._of(store)}

    def _counter(self) -> Callable[[Store], Bags]:
        return partial(walks_by_length, n_steps=self.n_steps, decay=self.decay)

    def _costs(self, n_nodes: Array, n_arcs: Array) -> Array:
        return (50 if self.n_steps is None else self.n_steps + 1) * (4 * n_nodes + 2 * n_arcs)

    def _learn(self, store: Store, learned: dict[str, Any]) -> sparse.csr_array | None:
        counts = None
        if (bags := self._affordable_bags(store, store)) is not None:
            counts = self._learn_counts(bags, learned)
        else:
            learned["train_squares_"] = self._pairs(store, store).own_sums()
        self._check_finite(learned["train_squares_"])
        return counts

    def _compare(self, store: Store | None, out: Array) -> Array:
        train = store_of(self.graphs_)
        if hasattr(self, "train_counts_"):
            if store is None:
                return super()._compare(None, out)
            if (bags := self._affordable_bags(store, train)) is not None:
                counts, squares = self._counts(bags)
                return self._gram(counts, self._check_finite(squares), out)
        pairs = self._pairs(train if store is None else store, train)
        squares = self.train_squares_ if store is None else self._check_finite(pairs.own_sums())
        pairs.fill(out)
        return normalize_in_place(out, squares, self.train_squares_) if self.normalize else out

    def _pairs(self, left: Store, right: Store) -> WalkPairs:
        return WalkPairs(left, right, self.n_steps, self.decay, runner_of(self))

    def _affordable_bags(self, store: Store, train: Store) -> Bags | None:
        """Explicit features, unless comparing pair by pair is cheaper."""
        if "label" not in store.nodes:
            return self._bags(store)
        if "label" not in train.nodes:  # they have no nodes
            return None
        if self.n_steps is None:
            return None
        count = partial(_count_sequences, self.n_steps, self.decay)
        with suppress(TooManySequencesError):
            return self._bags(store, partial(count, _FEW_PER_NODE))
        affordable = min(self._pairs(store, train).costs.sum() / _COST_OF_A_FEATURE, _MAX_FEATURES)
        if affordable > _FEW_PER_NODE * store.n_nodes:
            with suppress(TooManySequencesError):
                return self._bags(store, partial(count, affordable / store.n_nodes))
        return None

    def _check_finite(self, squares: Array) -> Array:
        if (beyond := ~(squares < 1e300)).any():
            raise OverflowError(
                f"The weighted number of walks in X[{first_true(beyond)}] is beyond floating "
                "point. Lower decay or n_steps."
            )
        return squares


def _count_sequences(n_steps: int, decay: float, per_node: float, store: Store) -> Bags:
    return walks_by_labels(store, initial_colors(store), n_steps, decay, per_node)
