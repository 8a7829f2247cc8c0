"""The nodes of each graph, grouped by label."""

from typing import NamedTuple

import numpy as np

from skgraph.graph.storage.assembly import repeats_previous
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array


class LabelGroups(NamedTuple):
    """A group is one label in one graph. Groups are sorted by graph, then label."""

    order: Array  # the nodes, by group
    starts: Array  # each group's place in `order`
    labels: Array  # each group's label
    offsets: Array  # each graph's first group
    group: Array  # each node's group
    local: Array  # the same, counted from its graph's first


def group_by_label(store: Store, labels: Array) -> LabelGroups:
    graph = store.graph_of_nodes()
    order = np.lexsort((labels, graph))
    is_first = ~repeats_previous(graph, labels[order])
    before = offsets_of(is_first)
    group = np.empty(len(order), dtype=np.int64)
    group[order] = before[1:] - 1
    starts, offsets = np.append(np.flatnonzero(is_first), len(order)), before[store.offsets]
    return LabelGroups(
        order, starts, labels[order[is_first]], offsets, group, group - offsets[graph]
    )
