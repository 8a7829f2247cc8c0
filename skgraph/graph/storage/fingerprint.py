"""A digest of a graph's content, which is the same in every process."""

from datetime import date
from hashlib import sha256
from typing import TYPE_CHECKING, Any

import numpy as np

from skgraph.graph.storage.labels import MISSING
from skgraph.graph.storage.values import in_microseconds, show

if TYPE_CHECKING:
    from skgraph.graph.storage.store import Store

# What stands in a column for a graph that has none, among graphs that do.
FILLERS = {"weight": 1.0, "label": MISSING, "side": MISSING, "time": None}


def fingerprint_of(store: "Store") -> str:
    content = {"offsets": store.offsets, "directed": store.directed}
    content |= {"indptr": store.indptr, "indices": store.indices, "id": store.node_ids()}
    for prefix, columns, categories in (
        ("node", store.nodes, store.node_categories),
        ("arc", store.arcs, store.edge_categories),
    ):
        for name, column in columns.items():
            if name == "id" or (name in FILLERS and np.all(column == FILLERS[name])):
                continue
            if name == "label":
                column = np.append(categories.hashes, np.uint64(0))[column]
            content[f"{prefix} {name}"] = column
    digest = sha256(repr(store.attribute_names).encode())
    for name, column in sorted(content.items()):
        column = in_microseconds(column) if column.dtype.kind == "M" else column
        digest.update(f"{name} {column.dtype} {column.shape}".encode())
        if column.dtype == object:
            digest.update(ascii(list(map(id_spelling, column))).encode())
        else:
            digest.update(column.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()


def id_spelling(node: Any) -> str:
    """Spell an id in the same way in every process, which the `repr` of a set does not."""
    if isinstance(node, date):  # pandas has its own subclass
        return node.isoformat()
    if isinstance(node, frozenset):
        return f"frozenset({sorted(map(id_spelling, node))})"
    return f"tuple({list(map(id_spelling, node))})" if isinstance(node, tuple) else show(node)
