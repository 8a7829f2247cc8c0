"""Whole graphs as motif significance profiles."""

from typing import Any, Self

import numpy as np

from skgraph._algorithms.core.ranges import balanced_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.sample_hashes import graph_seeds
from skgraph._algorithms.motifs.catalog import motifs
from skgraph._algorithms.motifs.nulls import null_cost
from skgraph._base.graphs import GraphTransformer, as_store
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import seed_from
from skgraph.graph.storage.sides import sides_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.structure import undirected_simple
from skgraph.graph.types import Graphs, Seed, Targets
from skgraph.motifs.inputs import check_size, skeleton_of
from skgraph.motifs.significance import check_null_parameters, significance_of


class MotifProfile(GraphTransformer):
    """The `profile` of `motif_significance` for each graph (Milo et al. 2004).

    Its unit length makes graphs of different sizes comparable. `X` is a sequence of graphs. If any
    training graph is directed, so are the motifs, and an undirected edge is a mutual pair.
    Otherwise direction is ignored.

    Parameters
    ----------
    size : int or "auto", default="auto"
        The nodes in a motif. "auto" is 3 for directed graphs, and 4 for undirected ones, whose two
        motifs of size 3 give only the sign of the excess of triangles.
    n_null, null_model, n_switches, max_hours, n_jobs, verbose, random_state
        As for `motif_significance`.

    Attributes
    ----------
    directed_ : bool
    size_ : int

    Examples
    --------
    >>> triangles = Graph.from_edges([(i, i // 3 * 3 + (i + 1) % 3) for i in range(30)])
    >>> MotifProfile(3).fit_transform([triangles]).round(2)
    array([[-0.71,  0.71]])
    """

    def __init__(
        self,
        size: int | str = "auto",
        *,
        n_null: int = 100,
        null_model: str = "switching",
        n_switches: float = 10,
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.size = size
        self.n_null = n_null
        self.null_model = null_model
        self.n_switches = n_switches
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(({"size_": state["size"]} if "seed_" in state else {}) | state)

    def fit(self, X: Graphs, y: Targets = None) -> Self:
        """Note whether the graphs `X` are directed, and fix the seed. `y` is ignored."""
        store = as_store(X, fitting=True)
        check_null_parameters(self.n_null, self.null_model, self.n_switches)
        directed = bool(store.directed.any())
        size: Any = (3 if directed else 4) if self.size == "auto" else self.size
        check_size(size, directed, store)
        self.directed_, self.size_, self.seed_ = directed, int(size), seed_from(self.random_state)
        self._record_parameters()
        return self

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The names of the motifs."""
        self._require_fit()
        return object_array(motif.name for motif in motifs(self.size_, self.directed_))

    def _checked(self, store: Store) -> Store:
        store = store if self.directed_ else undirected_simple(store)
        check_size(self.size_, self.directed_, store)
        return store

    def _compute(self, store: Store) -> Array:
        if not store.n_graphs:
            return np.empty((0, len(self.get_feature_names_out())))
        runner, null = runner_of(self), (self.null_model, self.n_switches, self.n_null)
        cost = self.n_null * null_cost(skeleton_of(store), self.size_, self.n_switches)
        runner.refuse_if_too_slow(
            cost, f"Counting in {self.n_null:,} null graphs of each", "Lower n_null or size"
        )
        test = self.size_, self.directed_, null, self.seed_
        costs, rows = self.n_null * (np.diff(store.arc_offsets) + 50), []
        # A graph that is much of the job has its null graphs spread instead.
        is_large = costs > costs.sum() / (2 * runner.n_workers)
        if is_large.any():
            rows.append(_profile_rows(store.take(np.flatnonzero(is_large)), *test, runner))
        if not is_large.all():
            rest = store.take(np.flatnonzero(~is_large))
            shards = balanced_ranges(costs[~is_large], 2e5)
            tasks = [(rest.cut(*shard), *test, Runner()) for shard in shards]
            rows.extend(runner.map(_profile_rows, tasks, "graphs"))
        return np.vstack(rows)[np.argsort(np.argsort(~is_large, kind="stable"))]


def _profile_rows(
    store: Store, size: int, directed: bool, null: tuple[str, float, int], seed: int, runner: Runner
) -> Array:
    rows = []
    for position, own_seed in enumerate(graph_seeds(store, seed).tolist()):
        graph = store.cut(position, position + 1)
        test = size, directed, null, own_seed, runner
        rows.append(significance_of(skeleton_of(graph), sides_of(graph), *test).profile)
    return np.array(rows)
