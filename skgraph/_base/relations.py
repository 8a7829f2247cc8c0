"""Computing features on each layer of a multi-relational graph."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from skgraph._base.labels import label_kinds, require_same_kinds
from skgraph._base.parameters import check_flag
from skgraph.graph import Graph
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import the_graph
from skgraph.graph.storage.values import kind_of
from skgraph.graph.validation import has_edge_labels

Relations = list[Any] | None  # None stands for the graph as one layer

_REMEDY = "pass per_relation=False"


def relations_of(graph: Graph, per_relation: bool) -> Relations:
    """The edge labels, in an order that depends on nothing but their values."""
    check_flag(per_relation, "per_relation")
    store = store_of(graph)
    if not per_relation:
        return None
    if not has_edge_labels(store, the_graph, _REMEDY):
        raise ValueError(f'The graph has no edges with a "label". Label them, or {_REMEDY}.')
    used = [store.edge_categories.values[code] for code in np.unique(store.arcs["label"])]
    return sorted(used, key=repr)


def layers(graph: Graph, relations: Relations) -> Iterator[Graph]:
    """Yield a graph for each relation. One that the graph lacks is a layer with no edges."""
    if relations is None:
        yield graph
        return
    store = store_of(graph)
    if has_edge_labels(store, the_graph, _REMEDY) is False:
        raise ValueError(f'This graph has no edge "label", but training had {relations}.')
    require_same_kinds(label_kinds(store), {"edge": sorted(set(map(kind_of, relations)))})
    codes = store.arcs.get("label", np.empty(0, int))
    code_of = {value: code for code, value in enumerate(store.edge_categories.values)}
    for relation in relations:
        yield Graph._of(store.keep_arcs(codes == code_of.get(relation, len(code_of))))


def layer_names(names: Sequence[str], relations: Relations) -> list[str]:
    if relations is None:
        return list(names)
    spell = str if len(set(map(str, relations))) == len(relations) else repr
    return [f"{name}({spell(relation)})" for relation in relations for name in names]
