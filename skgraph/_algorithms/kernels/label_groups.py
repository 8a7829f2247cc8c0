"""The nodes of each graph, grouped by label."""

from typing import NamedTuple

import numpy as np

from skgraph.graph.storage.assembly import repeats_previous
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import IntArray


class LabelGroups(NamedTuple):
    """A group is one label in one graph. Groups are sorted by graph, then label."""

    order: IntArray  # the nodes, by group
    starts: IntArray  # each group's place in `order`
    labels: IntArray  # each group's label
    offsets: IntArray  # each graph's first group
    group: IntArray  # each node's group
    local: IntArray  # the same, counted from its graph's first


def group_by_label(store: Store, labels: IntArray) -> LabelGroups:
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
