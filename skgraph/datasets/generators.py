"""Synthetic data sets."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from skgraph._base.parameters import check_integer, check_real, seed_from
from skgraph.graph import GraphCollection
from skgraph.graph.storage.assembly import assemble
from skgraph.graph.storage.labels import Categories
from skgraph.graph.storage.offsets import offsets_of
from skgraph.graph.storage.values import Array
from skgraph.graph.types import Seed

_CHAIN = 5  # nodes in the planted chain


def make_graph_classification(
    n_graphs: int = 200,
    *,
    n_classes: int = 2,
    min_nodes: int = 15,
    max_nodes: int = 35,
    flip_y: float = 0.05,
    random_state: Seed = None,
) -> tuple[GraphCollection, Array]:
    """Generate labelled, molecule-like graphs whose class lies in an arrangement of labels.

    Each graph is a random tree with a few rings and random labels 0 to 4. One chain in it carries
    each label once, in an order that depends on the class. Sizes, degrees and label counts have
    the same distribution in every class, so only a method that sees neighbourhoods beats chance.

    Parameters
    ----------
    n_graphs : int, default=200
    n_classes : int, default=2
        Up to 12. Classes are balanced before flipping.
    min_nodes, max_nodes : int, default=15 and 35
        Sizes are uniform between these, inclusive. The least is 6.
    flip_y : float, default=0.05
        The share of graphs whose class is drawn anew at random.
    random_state : int or RandomState, optional

    Returns
    -------
    graphs : GraphCollection
    y : ndarray of shape (n_graphs,)
    """
    check_integer(n_graphs, "n_graphs", 1)
    check_integer(n_classes, "n_classes", 2, 12)
    check_integer(min_nodes, "min_nodes", _CHAIN + 1)
    check_integer(max_nodes, "max_nodes", min_nodes)
    check_real(flip_y, "flip_y", 0, 1)
    rng = np.random.default_rng(seed_from(random_state))
    y = rng.permutation(n_graphs) % n_classes
    sizes = rng.integers(min_nodes, max_nodes + 1, n_graphs)
    offsets = offsets_of(sizes)
    rows = np.arange(offsets[-1], dtype=np.int32)
    position = rows - np.repeat(offsets[:-1].astype(np.int32), sizes)
    # The chain comes first. Every later node hangs on one of the three before it, and one in
    # ten closes a ring, in both cases reaching back no further than the chain's last node.
    reach = position - (_CHAIN - 1)
    step = np.clip(rng.integers(1, 4, len(rows), dtype=np.int32), 1, np.maximum(reach, 1))
    hangs, closes = position > 0, (reach >= 5) & (rng.random(len(rows), dtype=np.float32) < 0.1)
    sources = np.concatenate([rows[hangs], rows[closes]])
    targets = np.concatenate([(rows - step)[hangs], rows[closes] - 5])
    labels = rng.integers(0, _CHAIN, len(rows), dtype=np.int32)
    labels[position < _CHAIN] = _chain_labels()[y].ravel()
    store = assemble(offsets, np.zeros(n_graphs, dtype=bool), sources, targets, {}, mirror=True)
    store = replace(
        store, nodes={"label": labels}, node_categories=Categories(tuple(range(_CHAIN)))
    )
    flipped = rng.random(n_graphs) < flip_y
    y[flipped] = rng.integers(0, n_classes, flipped.sum())
    return GraphCollection._of(store), y


def _chain_labels() -> Array:
    """Twelve orders of the five labels, none the reverse of another."""
    return np.array(
        [(0, *order) for order in permutations(range(1, _CHAIN)) if order[0] < order[-1]]
    )
