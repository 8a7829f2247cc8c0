"""Motif counts beside those of random graphs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.motifs.catalog import motifs
from skgraph._algorithms.motifs.nulls import (
    NULL_MODELS,
    null_cost,
    real_and_null_counts,
)
from skgraph._algorithms.motifs.skeleton import Skeleton
from skgraph._base.parallel import JobRunner
from skgraph._base.parameters import check_integer, check_option, check_positive, seed_from
from skgraph.graph import as_graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.pickling import reduce_by_public_name
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike, Seed
from skgraph.motifs.inputs import check_size, skeleton_of


@dataclass(eq=False, repr=False)
class MotifSignificance:
    """What `motif_significance` returns. Each attribute has an entry for each motif.

    Attributes
    ----------
    names, familiar_names : list of str
        Such as "030T" and "feed-forward loop".
    edges : list
        Each motif's edges, on the nodes 0, 1, …
    directed : bool
    counts : ndarray of int64
    null_mean, null_std : ndarray
    z_scores : ndarray
        (count − mean) / std. A spread below 1 / √n_null, which is what one null graph that differs
        by one would give, counts as that much. So a count that cannot vary scores 0.
    p_values, p_values_low : ndarray
        The share of graphs, the real one among them, with at least or at most this count.
    profile : ndarray
        The z-scores at unit length, or zeros.
    """

    __reduce_ex__ = reduce_by_public_name

    names: list[str]
    familiar_names: list[str]
    edges: list[Any]
    directed: bool
    counts: Array
    null_mean: Array
    null_std: Array
    z_scores: Array
    p_values: Array
    p_values_low: Array
    profile: Array

    def to_frame(self) -> Any:
        """A pandas dataframe with a row for each motif, indexed by its name."""
        columns = {name: values for name, values in vars(self).items() if name != "directed"}
        return pd.DataFrame(columns).set_index("names")

    def __repr__(self) -> str:
        """The twenty motifs that stand out most."""
        lines = [f"{'motif':<30}{'count':>14}{'null mean':>16}{'std':>12}{'z':>9}{'p':>8}"]
        for i in np.argsort(-np.abs(self.z_scores), kind="stable")[:20]:
            name = " ".join(dict.fromkeys([self.names[i], self.familiar_names[i]]))
            lines.append(
                f"{name:<30}{self.counts[i]:>14,}{self.null_mean[i]:>16,.1f}"
                f"{self.null_std[i]:>12,.1f}{self.z_scores[i]:>9.1f}{self.p_values[i]:>8.3f}"
            )
        return "\n".join(lines)


def check_null_parameters(n_null: Any, null_model: Any, n_switches: Any) -> None:
    check_integer(n_null, "n_null", 2)
    check_option(null_model, "null_model", NULL_MODELS)
    check_positive(n_switches, "n_switches", 1e6)


def significance_of(
    graph: Skeleton,
    sides: Array | None,
    size: int,
    directed: bool,
    null: tuple[str, float, int],
    seed: int,
    runner: Runner,
) -> MotifSignificance:
    """Compare the counts with null graphs. `null` is the model, `n_switches` and `n_null`."""
    table = real_and_null_counts(graph, sides, size, directed, *null, seed, runner)
    counts, nulls = table[0], table[1:]
    excess = counts - nulls
    spread = excess.std(axis=0, ddof=1)
    z_scores = excess.mean(axis=0) / np.maximum(spread, len(nulls) ** -0.5)
    names, familiar_names, edges = map(list, zip(*motifs(size, directed)))
    return MotifSignificance(
        names,
        familiar_names,
        edges,
        directed,
        counts.astype(np.int64),
        nulls.mean(axis=0),
        spread,
        z_scores,
        (1 + np.sum(excess <= 0, axis=0)) / (1 + len(nulls)),
        (1 + np.sum(excess >= 0, axis=0)) / (1 + len(nulls)),
        z_scores / (np.linalg.norm(z_scores) or 1),
    )


def motif_significance(
    graph: GraphLike,
    size: int = 3,
    *,
    n_null: int = 100,
    null_model: str = "switching",
    n_switches: float = 10,
    max_hours: float | None = 1,
    n_jobs: int | None = None,
    verbose: int = 0,
    random_state: Seed = None,
) -> MotifSignificance:
    """Count each connected induced subgraph, and compare with random graphs of the same degrees.

    This is the test of Milo et al. 2002, on the simple graph. Weights and labels are ignored.

    Parameters
    ----------
    graph : graph
    size : int, default=3
        3 or 4 nodes for a directed graph (13 or 199 motifs), and up to 5 for an undirected one
        (2, 6 or 21).
    n_null : int, default=100
        The number of random graphs.
    null_model : {"switching", "configuration"}, default="switching"
        `switch_edges`, or `configuration_model` with loops and repeats erased.
    n_switches : float, default=10
        As for `switch_edges`.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    n_jobs, verbose, random_state
        As in scikit-learn.

    Examples
    --------
    >>> loops = [(i + a, i + b) for i in range(0, 30, 3) for a, b in [(0, 1), (0, 2), (1, 2)]]
    >>> result = motif_significance(Graph.from_edges(loops, directed=True), random_state=0)
    >>> result.familiar_names[result.z_scores.argmax()]
    'feed-forward loop'
    """
    graph = as_graph(graph)
    check_null_parameters(n_null, null_model, n_switches)
    check_size(size, graph.directed, store_of(graph))
    skeleton = skeleton_of(store_of(graph))
    runner = JobRunner("motif_significance", n_jobs, verbose, max_hours)
    cost = n_null * null_cost(skeleton, size, n_switches)
    runner.refuse_if_too_slow(cost, f"Counting in {n_null:,} null graphs", "Lower n_null or size")
    null, seed = (null_model, n_switches, n_null), seed_from(random_state)
    return significance_of(skeleton, graph.sides, int(size), graph.directed, null, seed, runner)
