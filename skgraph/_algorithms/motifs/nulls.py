"""Motif counts of a graph and of its null graphs, which are counted in batches and dropped."""

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.census import graphlet_counts
from skgraph._algorithms.motifs.census import census_cost, directed_counts
from skgraph._algorithms.motifs.configuration import Configurer
from skgraph._algorithms.motifs.skeleton import Skeleton
from skgraph._algorithms.motifs.switching import Switcher, move_count
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array

NULL_MODELS = ("switching", "configuration")
_TASK_COST = 3e7
_BATCH_STUBS = 200_000


def motif_counts(graphs: list[Skeleton], size: int, directed: bool, runner: Runner) -> Array:
    """Return a row of counts for each graph. All graphs must have the same number of nodes."""
    if directed:
        cost = census_cost(graphs[0].graph, size) if len(graphs) == 1 else 0
        return np.array([directed_counts(graph, size, cost, runner) for graph in graphs])
    offsets = np.arange(len(graphs) + 1) * graphs[0].graph.n_nodes
    degrees = np.diff([graph.indptr for graph in graphs]).ravel()
    shifts = np.repeat(offsets[:-1].astype(np.uint32), [len(graph.neighbors) for graph in graphs])
    union = Csr.of(offsets_of(degrees), np.concatenate([g.neighbors for g in graphs]) + shifts)
    return graphlet_counts(union, offsets, size, True, runner)


def null_cost(graph: Skeleton, size: int, n_switches: float) -> float:
    """Estimate the nanoseconds needed to make one null graph and count its motifs."""
    count = census_cost(graph.graph, min(size, 4)) * (5 if size == 5 else 1)
    return count + 40 * move_count(graph, n_switches)


def real_and_null_counts(
    graph: Skeleton,
    sides: Array | None,
    size: int,
    directed: bool,
    model: str,
    n_switches: float,
    n_null: int,
    seed: int,
    runner: Runner,
) -> Array:
    """A row for the graph, and then one for each null graph."""
    cost = null_cost(graph, size, n_switches)
    source = (
        Switcher(graph, sides, n_switches)
        if model == "switching"
        else Configurer(graph, directed, sides)
    )
    n_tasks = n_null * max(
        cost / _TASK_COST, (len(graph.neighbors) + len(graph.indptr)) / _BATCH_STUBS
    )
    tasks = [(source, size, directed, seed, *part) for part in even_ranges(n_null, n_tasks)]
    return np.vstack(list(runner.map(_count_in_nulls, tasks, "null graphs")))


def _count_in_nulls(
    source: Switcher | Configurer, size: int, directed: bool, seed: int, start: int, stop: int
) -> Array:
    graphs = ([] if start else [source.graph]) + source.sample(seed, start, stop - start)
    return motif_counts(graphs, size, directed, Runner())
