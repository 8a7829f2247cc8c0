"""The two sides of a bipartite graph, and ids that tell them apart."""

import numpy as np

from skgraph.graph.storage.labels import MISSING
from skgraph.graph.storage.store import Store
from skgraph.graph.storage.values import Array, object_array


def sides_of(store: Store) -> Array | None:
    sides = store.nodes.get("side")
    return None if sides is None or np.any(sides == MISSING) else sides


def sides_share_ids(store: Store) -> bool:
    return sides_of(store) is not None and len(set(store.node_ids().tolist())) < store.n_nodes


def ids_with_sides(store: Store) -> Array:
    return object_array(zip(store.nodes["side"].tolist(), store.node_ids().tolist()))


def unique_ids(store: Store) -> Array:
    """The node ids, or (side, id) pairs if the sides of a bipartite graph share an id."""
    return ids_with_sides(store) if sides_share_ids(store) else store.node_ids()
