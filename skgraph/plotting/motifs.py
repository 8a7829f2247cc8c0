"""Pictures of motifs and graphlets."""

import math
from collections.abc import Mapping
from itertools import combinations, permutations
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._algorithms.graphlets.catalog import Edges, connected_graphlets
from skgraph._base.parameters import check_integer, check_option
from skgraph.graph.storage.values import Array
from skgraph.plotting.canvas import AS_TEXT, artists, axes


def plot_motif_profile(results: Any, *, max_motifs: int = 21, ax: Any = None) -> Bunch:
    """Significance profiles, with each motif drawn under its tick.

    Parameters
    ----------
    results : MotifSignificance, or a dict of them by name
    max_motifs : int, default=21
        Where there are more, those with the largest scores are shown.
    ax : matplotlib Axes, optional

    Returns
    -------
    Bunch
        `ax_`, `figure_`, `lines_`, and the `motifs_` under the ticks.
    """
    check_integer(max_motifs, "max_motifs", 1)
    named = dict(results) if isinstance(results, Mapping) else {None: results}
    if len({tuple(result.names) for result in named.values()}) != 1:
        raise ValueError("The results must all be of one size, and all directed or all undirected.")
    first, profiles = next(iter(named.values())), np.array([r.profile for r in named.values()])
    shown = np.sort(np.argsort(-np.abs(profiles).max(axis=0), kind="stable")[:max_motifs])
    ax = axes(ax, (max(5, 1.5 + 0.6 * len(shown)), 4.5))
    ax.axhline(0, color="0.7", linewidth=0.8)
    lines = [ax.plot(profile[shown], "o-")[0] for profile in profiles]
    names = [first.names[i] for i in shown]
    ax.set_xticks(range(len(shown)), names, rotation=90 * (max(map(len, names)) > 6))
    ax.tick_params(axis="x", pad=38)
    ax.set(ylabel="z-score, at unit length", xlim=(-0.5, len(shown) - 0.5))
    if isinstance(results, Mapping):
        for text, name in zip(
            ax.legend(lines, ["?"] * len(lines), frameon=False).get_texts(), named
        ):
            text.set(text=str(name), **AS_TEXT)
    icons = [_icon(ax, tick, first.edges[i], first.directed) for tick, i in enumerate(shown)]
    return artists(ax, lines_=lines, motifs_=icons)


def plot_graphlets(max_size: int = 5, *, ax: Any = None) -> Bunch:
    """The graphlets of up to `max_size` nodes, with each node's orbit in `GraphletDegreeVector`.

    Returns `ax_`, `figure_` and the orbits' `texts_`.
    """
    check_option(max_size, "max_size", (3, 4, 5))
    graphlets, texts = connected_graphlets(max_size), []
    n_columns = {3: 3, 4: 5, 5: 6}[max_size]
    ax = axes(ax, (1.7 * n_columns, 1.9 * -(-len(graphlets) // n_columns)))
    for position, graphlet in enumerate(graphlets):
        centre = np.array([3.1 * (position % n_columns), -3.5 * (position // n_columns)])
        points, orbits = centre + _on_a_circle(graphlet.edges), np.array(graphlet.orbits)
        for edge in graphlet.edges:
            ax.plot(*points[list(edge)].T, color="0.35", linewidth=1.2, zorder=1)
        ax.scatter(
            *points.T, 290, orbits - orbits.min(), cmap="Pastel1", vmin=0, vmax=9, edgecolors="0.35"
        )
        texts += [
            ax.text(*p, str(o), ha="center", va="center", size=9) for p, o in zip(points, orbits)
        ]
        ax.text(
            *(centre + np.array([0, -1.65])), f"G{position} {graphlet.name}", ha="center", size=9
        )
    ax.set_aspect("equal")
    ax.margins(0.06, 0.3 / -(-len(graphlets) // n_columns))
    ax.set_axis_off()
    return artists(ax, texts_=texts)


def _on_a_circle(edges: Edges) -> Array:
    """In the order that has the fewest crossings, and then the shortest edges."""
    size = np.max(edges) + 1
    angles = 2 * np.pi * (np.arange(size) - 0.5 * (size == 4)) / size
    corners = np.column_stack([np.sin(angles), np.cos(angles)])

    def clutter(order: tuple[int, ...]) -> tuple[int, float]:
        chords = sorted(sorted((order[u], order[v])) for u, v in edges)
        crossings = sum(a < c < b < d for (a, b), (c, d) in combinations(chords, 2))
        return crossings, round(sum(math.dist(corners[a], corners[b]) for a, b in chords), 6)

    return corners[list(min(permutations(range(size)), key=clutter))]


def _icon(ax: Any, tick: int, edges: Edges, directed: bool) -> Any:
    from matplotlib.offsetbox import AnnotationBbox, DrawingArea
    from matplotlib.patches import Circle, FancyArrowPatch

    area, points = DrawingArea(32, 32), 16 + 14 * _on_a_circle(edges)
    for u, v in edges:
        style = {"arrowstyle": "-|>" if directed else "-", "mutation_scale": 8, "linewidth": 0.7}
        area.add_artist(FancyArrowPatch(points[u], points[v], color="0.2", **style))
    for point in points:
        area.add_artist(Circle(point, 1.8, color="C3"))
    place = {"xycoords": ax.get_xaxis_transform(), "xybox": (0, -22), "boxcoords": "offset points"}
    return ax.add_artist(
        AnnotationBbox(area, (tick, 0), frameon=False, annotation_clip=False, **place)
    )
