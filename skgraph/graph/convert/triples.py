"""(head, relation, tail) rows, from a table or from a graph with edge labels."""

from typing import Any

import numpy as np

from skgraph.graph.convert.dispatch import as_graph
from skgraph.graph.convert.edge_table import EdgeTable
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.sides import unique_ids
from skgraph.graph.storage.store import the_graph
from skgraph.graph.storage.values import (
    Array,
    as_column,
    factorize,
    first_true,
    interleaved,
    missing_mask,
)
from skgraph.graph.validation import has_edge_labels
from skgraph.graph.views import is_graph

PARTS = ("head", "relation", "tail")
_USUAL_NAMES = (
    ("head", "subject", "source", "from"),
    ("relation", "predicate", "label", "type"),
    ("tail", "object", "target", "to"),
)


def triple_columns(X: Any, name: str = "X") -> list[Array]:
    """Return heads, relations and tails. An undirected edge is a triple in each direction."""
    if is_graph(X):
        store, remedy = store_of(as_graph(X)), "pass (head, relation, tail) rows"
        if not has_edge_labels(store, the_graph, remedy):
            raise ValueError(f'The graph has no edges with a "label". Label them, or {remedy}.')
        ids, labels = unique_ids(store), store.edge_categories.decode(store.arcs["label"])
        return [ids[store.sources()], as_column(labels), ids[store.targets()]]
    table = EdgeTable(X, name, "(head, relation, tail)")
    if not table.n_rows:
        return [np.empty(0, np.int64)] * 3
    if positions := _named_parts(table.names or []):
        columns = [as_column(table.values_at(position)) for position in positions]
    elif table.width == 3:
        columns = [as_column(table.values_at(position)) for position in range(3)]
    else:
        raise ValueError(
            f"{name}[0] has {table.width} values, but a triple is (head, relation, tail)."
        )
    for part, column in zip(PARTS, columns):
        if (missing := missing_mask(column)).any():
            raise ValueError(f"{name}[{first_true(missing)}]: the {part} is missing.")
    return columns


def _named_parts(names: list[Any]) -> list[int]:
    """The columns of the parts. Of three columns, the relation or both ends place the rest."""
    names = [str(name).strip().lower() for name in names]
    head, relation, tail = (
        next((names.index(name) for name in usual if name in names), -1) for usual in _USUAL_NAMES
    )
    if min(head, relation, tail) < 0 <= relation and len(names) == 3:
        head, tail = (position for position in range(3) if position != relation)
    elif relation < 0 <= min(head, tail) and len(names) == 3:
        relation = 3 - head - tail
    return [head, relation, tail] if min(head, relation, tail) >= 0 else []


def number_triples(columns: list[Array]) -> tuple[Array, Array, Array]:
    """Rows of codes, the entities and the relations, both in order of first appearance."""
    ends = interleaved(columns[0], columns[2])
    codes, entities = factorize(ends, "entity", lambda end: f"X[{end // 2}]")
    kinds, relations = factorize(columns[1], "relation", "X[{}]".format)
    return np.column_stack([codes[0::2], kinds, codes[1::2]]), entities, relations
