"""Drawing a graph."""

from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._algorithms.paths.layout import layout
from skgraph.graph import Graph, as_graph
from skgraph.graph.convert.node_data import as_attribute_block, in_node_order
from skgraph.graph.facts import links
from skgraph.graph.storage.holder import store_of
from skgraph.graph.storage.store import the_graph
from skgraph.graph.structure import edge_mask, simplified, undirected_simple
from skgraph.graph.types import GraphLike
from skgraph.plotting.canvas import AS_TEXT, artists, axes, colored_points

_MAX_NODES, _MAX_EDGES = 50_000, 1_000_000
_NAMED_NODES = 80


def plot_graph(
    graph: GraphLike,
    colors: Any = None,
    *,
    labels: Any = "auto",
    positions: Any = None,
    color_title: str | None = None,
    ax: Any = None,
) -> Bunch:
    """Draw the simple graph, with its nodes coloured by role, community or contribution.

    Parameters
    ----------
    graph : graph
        Of up to 50,000 nodes and a million edges.
    colors : one value a node, or a dict by id, optional
        Floats get a colour bar, centred on 0 if any is negative. Other values are categories, of
        which −1 and None are grey.
    labels : "auto", None, one text a node, or a dict by id
        "auto" names up to 80 nodes: the atoms of a molecule by element, and others by id.
    positions : array of shape (n_nodes, 2), or a dict by id, optional
        By default, distances in the picture follow those in the graph.
    color_title : str, optional
    ax : matplotlib Axes, optional

    Returns
    -------
    Bunch
        `ax_`, `figure_`, `points_`, `edges_`, `texts_`, `positions_`, and `legend_` or `colorbar_`.
    """
    graph = as_graph(graph)
    if graph.n_nodes > _MAX_NODES or graph.n_edges > _MAX_EDGES:
        raise ValueError(
            f"{graph!r} is past the limit of {_MAX_NODES:,} nodes and {_MAX_EDGES:,} edges for a "
            "drawing. Draw a subgraph or an ego_graph, or use plot_embedding."
        )
    store = simplified(store_of(graph))
    ax = axes(ax, (7, 5.5))
    if positions is None:
        points = layout(links(undirected_simple(store)).copy())
    else:
        points = as_attribute_block(
            in_node_order(positions, store, "positions", graph.node_ids),
            store.node_place(the_graph),
        )
        if points.shape[1] != 2:
            raise ValueError(f"positions must have two coordinates a node, not {points.shape[1]}.")
    names = _names(graph, labels)
    size = float(np.clip(12_000 / max(graph.n_nodes, 1), 3, 330 if len(names) else 120))
    edges = store.keep_arcs(edge_mask(store))
    lines = _draw_edges(ax, points[edges.sources()], points[edges.targets()], graph.directed, size)
    colors = None if colors is None else in_node_order(colors, store, "colors", graph.node_ids)
    drawn = colored_points(ax, points, colors, size, color_title)
    from matplotlib.patheffects import withStroke

    style = {
        "ha": "center",
        "va": "center",
        "size": 8,
        "path_effects": [withStroke(linewidth=2, foreground="white")],
    }
    texts = [ax.text(*point, str(name), **style, **AS_TEXT) for point, name in zip(points, names)]
    ax.set_aspect("equal", adjustable="datalim")
    ax.margins(0.08)
    ax.set_axis_off()
    return artists(ax, edges_=lines, texts_=texts, positions_=points, **drawn)


def _names(graph: Graph, labels: Any) -> Any:
    if labels is None:
        return ()
    if not (isinstance(labels, str) and labels == "auto"):
        return in_node_order(labels, store_of(graph), "labels", graph.node_ids)
    if graph.n_nodes > _NAMED_NODES:
        return ()
    # Atoms have labels, and no ids of their own.
    has_only_labels = graph.node_labels is not None and np.array_equal(
        graph.node_ids, range(graph.n_nodes)
    )
    return graph.node_labels if has_only_labels else graph.node_ids


def _draw_edges(ax: Any, starts: Any, ends: Any, directed: bool, node_size: float) -> Any:
    from matplotlib.collections import LineCollection
    from matplotlib.patches import FancyArrowPatch

    style = {
        "color": "0.45",
        "alpha": float(np.clip(20 / np.sqrt(len(starts) + 1), 0.05, 0.8)),
        "zorder": 1,
    }
    if not directed or len(starts) > 2000:
        return ax.add_collection(
            LineCollection(np.stack([starts, ends], 1), linewidths=0.8, **style)
        )
    gap = np.sqrt(node_size) / 2
    arrow = {
        "arrowstyle": "-|>",
        "mutation_scale": 4 + gap / 1.5,
        "shrinkA": gap,
        "shrinkB": gap,
        "linewidth": 0.7,
    }
    return [ax.add_artist(FancyArrowPatch(*pair, **arrow, **style)) for pair in zip(starts, ends)]
