"""Whole graphs as distributions over anonymous walks."""

from typing import Any, Self

import numpy as np

from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.core.sample_hashes import graph_seeds
from skgraph._algorithms.embedding import anonymous_walks
from skgraph._algorithms.embedding.walker import Walker
from skgraph._base.graphs import GraphTransformer, as_store
from skgraph._base.limits import allocate_matrix
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_integer, check_positive, seed_from
from skgraph.graph import GraphCollection
from skgraph.graph.storage.store import Store, position_in_x
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import Graphs, Seed, Targets
from skgraph.graph.validation import checked_weights


class AnonymousWalkEmbedding(GraphTransformer):
    """How likely a random walk is to revisit nodes in each pattern, such as 0-1-0-2-1.

    Walks start at a uniformly chosen node, follow weights and direction, and stay at a dead end
    (Ivanov and Burnaev 2018). A graph with few walks gets the exact distribution, and any other a
    sample. `X` is a sequence of graphs. A graph with no nodes gets zeros.

    Parameters
    ----------
    walk_length : int, default=5
        The nodes in a walk, from 2 to 10. There are 52 patterns for 5, and 877 for 7.
    epsilon : float, default=0.1
    delta : float, default=0.01
        A sampled row is within `epsilon` of the exact one, summed over its columns, with a
        probability of at least 1 − `delta`.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    n_jobs, verbose, random_state
        As in scikit-learn.

    Attributes
    ----------
    n_samples_ : int
        The number of walks in a sample. A graph with up to eight times as many is exact.

    Examples
    --------
    >>> model = AnonymousWalkEmbedding(walk_length=3)
    >>> model.fit_transform([Graph.from_edges([(0, 1), (1, 2), (2, 0)])])
    array([[0. , 0. , 0.5, 0. , 0.5]])
    >>> model.get_feature_names_out().tolist()
    ['0-0-0', '0-0-1', '0-1-0', '0-1-1', '0-1-2']
    """

    def __init__(
        self,
        walk_length: int = 5,
        *,
        epsilon: float = 0.1,
        delta: float = 0.01,
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.walk_length = walk_length
        self.epsilon = epsilon
        self.delta = delta
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def fit(self, X: Graphs, y: Targets = None) -> Self:
        """Fix the seed of the samples. Nothing is learned from the graphs `X` or from `y`."""
        check_integer(self.walk_length, "walk_length", 2, 10)
        check_positive(self.epsilon, "epsilon", 2)
        check_positive(self.delta, "delta", 1)
        as_store(X, fitting=True)
        self.walk_length_, self.seed_ = int(self.walk_length), seed_from(self.random_state)
        wanted = anonymous_walks.sample_size(self.walk_length_, self.epsilon, self.delta)
        self.n_samples_ = min(wanted, 2**62)
        self._record_parameters()
        return self

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The patterns, in lexicographic order."""
        self._require_fit()
        patterns = anonymous_walks.patterns(self.walk_length_)
        return object_array("-".join(map(str, pattern)) for pattern in patterns)

    def _checked(self, store: Store) -> Store:
        checked_weights(store, position_in_x)
        return store

    def _compute(self, store: Store) -> Array:
        runner, length, n_samples = runner_of(self), self.walk_length_, self.n_samples_
        width = len(anonymous_walks.patterns(length))
        shares = allocate_matrix(store.n_graphs, width, "A table", "Lower walk_length.")
        shares[:] = 0
        walker = Walker.of(GraphCollection._of(store).adjacency, symmetric=False)
        n_walks = anonymous_walks.count_walks(walker, store.offsets, length)
        limit = float(anonymous_walks.LISTED_PER_SAMPLE * n_samples)
        seeds = graph_seeds(store, self.seed_)
        costs = 1.5 * length * np.minimum(n_walks, limit)
        runner.refuse_if_too_slow(
            costs.sum(), f"Walking {store.n_graphs:,} graphs", "Raise epsilon"
        )

        def fill(start: int, stop: int) -> None:
            graphs = store.offsets[start : stop + 1], n_walks[start:stop] <= limit
            anonymous_walks.fill_distributions(
                walker, *graphs, length, n_samples, seeds[start:stop], shares[start:stop]
            )

        runner.fill(fill, balanced_ranges(costs), "walks")
        return shares
