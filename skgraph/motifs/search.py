"""How often and where motifs occur."""

import numpy as np

from skgraph._algorithms.motifs.catalog import motifs
from skgraph._algorithms.motifs.census import census_cost
from skgraph._algorithms.motifs.instances import list_instances
from skgraph._algorithms.motifs.nulls import motif_counts
from skgraph._algorithms.motifs.skeleton import Skeleton
from skgraph._base.limits import require_memory
from skgraph._base.parallel import JobRunner
from skgraph._base.parameters import check_integer
from skgraph.graph import Graph, as_graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike
from skgraph.motifs.inputs import check_size, skeleton_of


def count_motifs(
    graph: GraphLike, size: int = 3, *, max_hours: float | None = 1, n_jobs: int | None = None
) -> dict[str, int]:
    """The counts of `motif_significance` by name, without the null graphs.

    Examples
    --------
    >>> count_motifs(Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)]))
    {'path3': 2, 'triangle': 1}
    """
    graph = as_graph(graph)
    return _counts(graph, skeleton_of(store_of(graph)), size, max_hours, n_jobs)


def _counts(
    graph: Graph,
    skeleton: Skeleton,
    size: int,
    max_hours: float | None = 1,
    n_jobs: int | None = None,
) -> dict[str, int]:
    check_size(size, graph.directed, store_of(graph))
    runner = JobRunner("count_motifs", n_jobs, max_hours=max_hours)
    if graph.directed:
        # One large graph does not stay in the cache, as a small one with its null graphs does.
        cost = census_cost(skeleton.graph, size) * np.clip(graph.n_edges / 2e4, 1, 8)
        runner.refuse_if_too_slow(cost, "Counting the motifs", "Lower size")
    counts = motif_counts([skeleton], int(size), graph.directed, runner)[0]
    return {motif.name: int(n) for motif, n in zip(motifs(int(size), graph.directed), counts)}


def motif_instances(graph: GraphLike, motif: str, *, limit: int | None = None) -> Array:
    """The sets of nodes that induce a motif, each once.

    Parameters
    ----------
    graph : graph
    motif : str
        One of the `names` or `familiar_names` of `motif_significance`.
    limit : int, optional
        Stop after this many.

    Returns
    -------
    ndarray of node ids, of shape (n_instances, size)
        Column i plays node i of the motif's `edges`. In a feed-forward loop that is the top, the
        middle and the target. In a bi-fan the two regulators come first.

    Examples
    --------
    >>> genes = Graph.from_edges([("y", "z"), ("x", "y"), ("x", "z")], directed=True)
    >>> motif_instances(genes, "feed-forward loop").tolist()
    [['x', 'y', 'z']]
    """
    graph = as_graph(graph)
    sizes = (3, 4) if graph.directed else (3, 4, 5)
    known = {
        name: (size, item)
        for size in sizes
        for item in motifs(size, graph.directed)
        for name in (item.name, item.familiar_name)
    }
    if not isinstance(motif, str) or motif not in known:
        names = [name for name in known if not name.startswith("id")]
        kind = "a directed" if graph.directed else "an undirected"
        raise ValueError(f"{motif!r} is not a motif of {kind} graph. Among those are {names}.")
    size, chosen = known[motif]
    skeleton = skeleton_of(store_of(graph))
    count = _counts(graph, skeleton, size)[chosen.name]
    if limit is not None:
        check_integer(limit, "limit", 0)
        count = min(count, int(limit))
    require_memory(24 * size * count, f"A list of {count:,} instances", "Pass limit=.")
    return graph.node_ids[list_instances(skeleton, chosen.edges, graph.directed, count)]
