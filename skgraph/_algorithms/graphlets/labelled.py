"""Induced graphlets of three labelled nodes.

Each is a kind and labels (a, b, c). Copies are first counted regardless of extra edges, which
takes only histograms, and then the denser graphlets are taken off.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.triangles import Triangles, orient
from skgraph._algorithms.kernels.bags import Bags
from skgraph._algorithms.kernels.label_groups import LabelGroups, group_by_label
from skgraph.graph.storage.assembly import repeats_previous
from skgraph.graph.storage.offsets import offsets_of, ranges, run_at
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, IntArray

# By number of edges. In the two middle kinds a and b are alike, and c is the odd one out.
KINDS = ("node+node+node", "edge+node", "path3", "triangle")
LABEL_BITS = 20
_SPREAD = 0x9E3779B97F4A7C15  # odd, so multiplying by it spreads keys evenly and can be undone


class Triples(NamedTuple):
    """Counts for triples of label groups."""

    a: IntArray
    b: IntArray
    c: IntArray
    copies: IntArray


def decode(keys: IntArray) -> tuple[Array, ...]:
    """The kind and the three labels of each key."""
    packed = (keys * np.uint64(pow(_SPREAD, -1, 2**64))).astype(np.int64)
    return tuple(packed >> (LABEL_BITS * field) & (2**LABEL_BITS - 1) for field in (3, 2, 1, 0))


def labelled_bags(store: Store, labels: IntArray, connected: bool, runner: Runner) -> Bags:
    """For simple, undirected graphs with labels below 2²⁰."""
    groups, graph = group_by_label(store, labels), Csr.of_store(store)
    n_groups, sizes = len(groups.labels), np.diff(groups.starts)
    triangles = _triangles(graph, groups.group, runner)
    # The label histogram of each node's neighbours.
    entries = np.ones(len(graph.indices), np.int64), (store.sources(), groups.group[graph.indices])
    around = sparse.csr_array(entries, shape=(store.n_nodes, n_groups))
    first, second = _pairs_within(around.indptr)
    centres = np.repeat(groups.group, np.diff(around.indptr))
    a, b = around.data[first], around.data[second]
    pairs = np.where(first == second, a * (a - 1) // 2, a * b)
    wedges = Triples(around.indices[first], around.indices[second], centres[first], pairs)
    paths = _merged([wedges, *_negated(triangles, "abc", "acb", "bca")])
    found = {2: paths, 3: triangles}
    if not connected:
        edges = sparse.triu(
            sparse.csr_array((around.data, (centres, around.indices)), (n_groups,) * 2)
        )
        edge, c = _each_with_all_groups(edges.row, groups)
        a, b = edges.row[edge], edges.col[edge]
        loose = Triples(
            a, b, c, edges.data[edge] // (1 + (a == b)) * (sizes[c] - (c == a) - (c == b))
        )
        found[1] = _merged(
            [loose, *_negated(paths, "acb", "bca"), *_negated(triangles, "abc", "acb", "bca")]
        )
        denser = [part for triples in found.values() for part in _negated(triples, "abc")]
        found[0] = _merged([_all_triples(groups), *denser], symmetric=True)
    keys, graphs = [], []
    for kind, triples in found.items():
        packed = np.full(len(triples.a), kind, dtype=np.uint64)
        for group in triples[:3]:
            packed = packed << np.uint64(LABEL_BITS) | groups.labels[group].astype(np.uint64)
        keys.append(packed * np.uint64(_SPREAD))
        graphs.append(run_at(groups.offsets, triples.a))
    order = np.argsort(owners := np.concatenate(graphs), kind="stable")
    counts = np.concatenate([triples.copies for triples in found.values()], dtype=np.float64)
    indptr = offsets_of(np.bincount(owners, minlength=store.n_graphs))
    return Bags(indptr, np.concatenate(keys)[order], counts[order])


def _triangles(graph: Csr, group: IntArray, runner: Runner) -> Triples:
    up = orient(graph)
    low, high = group[up.sources()], group[up.indices]
    parts = [Triples(*np.empty((4, 0), dtype=np.int64))]
    for rows in Triangles(up, runner, "Use fewer or sparser graphs"):
        chunk = Triples(
            low[rows[:, 0]], high[rows[:, 0]], high[rows[:, 1]], np.ones(len(rows), np.int64)
        )
        parts.append(_merged([chunk], symmetric=True))
    return _merged(parts)


def _pairs_within(offsets: IntArray) -> tuple[Array, Array]:
    """All positions i ≤ j that lie in one run."""
    positions = np.arange(offsets[-1])
    later = np.repeat(offsets[1:], np.diff(offsets)) - positions
    return np.repeat(positions, later), ranges(positions, later)


def _each_with_all_groups(members: IntArray, groups: LabelGroups) -> tuple[Array, Array]:
    """Each position of `members`, paired with every group of the same graph."""
    graph = run_at(groups.offsets, members)
    widths = np.diff(groups.offsets)[graph]
    return np.repeat(np.arange(len(members)), widths), ranges(groups.offsets[graph], widths)


def _all_triples(groups: LabelGroups) -> Triples:
    a, b = _pairs_within(groups.offsets)
    pair, c = _each_with_all_groups(a, groups)
    rising = c >= b[pair]
    a, b, c, sizes = a[pair[rising]], b[pair[rising]], c[rising], np.diff(groups.starts)
    second, third = (a == b).astype(int), (a == c).astype(int) + (b == c)
    ordered = sizes[a] * (sizes[b] - second) * (sizes[c] - third)
    return Triples(a, b, c, ordered // ((1 + second) * (1 + third)))


def _negated(triples: Triples, *orders: str) -> list[Triples]:
    """Negate the counts, once for each given arrangement of the three groups."""
    a, b, c = ([getattr(triples, order[place]) for order in orders] for place in range(3))
    return [Triples(*groups, -triples.copies) for groups in zip(a, b, c)]


def _merged(parts: list[Triples], symmetric: bool = False) -> Triples:
    """Add up equal triples and drop zeros. Each has a ≤ b, or with `symmetric` a ≤ b ≤ c."""
    a, b, c, count = (np.concatenate(field, dtype=np.int64) for field in zip(*parts))
    a, b = np.minimum(a, b), np.maximum(a, b)
    if symmetric:
        a, b, c = np.minimum(a, c), np.clip(c, a, b), np.maximum(b, c)
    # Groups of one graph are less than 2²⁰ apart.
    order = np.argsort(
        a << 2 * LABEL_BITS + 1 | (b - a) << LABEL_BITS + 1 | (c - a + 2**LABEL_BITS)
    )
    starts = np.flatnonzero(~repeats_previous(a[order], b[order], c[order]))
    count = np.add.reduceat(count[order], starts)
    kept = order[starts[count != 0]]
    return Triples(a[kept], b[kept], c[kept], count[count != 0])
