"""What all plots share: the axes, users' text, and points coloured by a value."""

from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph.graph.storage.values import Array, as_column, factorize, is_missing

AS_TEXT = {"parse_math": False, "usetex": False}  # so that $a_b$ is not typeset
GREY = "0.75"


def axes(ax: Any, size: tuple[float, float] | None = None) -> Any:
    try:
        import matplotlib.pyplot as plt
    except ImportError as error:
        raise ImportError(
            'Plots need matplotlib. Install the extra "plot", with pip install ".[plot]" in the '
            "clone of skgraph, or run pip install matplotlib."
        ) from error
    return plt.subplots(figsize=size, layout="constrained")[1] if ax is None else ax


def artists(ax: Any, **others: Any) -> Bunch:
    return Bunch(ax_=ax, figure_=ax.figure, **others)


def categories(values: Any) -> tuple[Array, list[Any]]:
    """Codes, and the distinct values in their natural order if they have one."""
    codes, distinct = factorize(as_column(values), "category", "position {}".format)
    names = distinct.tolist()
    try:
        order = sorted(range(len(names)), key=names.__getitem__)
    except TypeError:
        return codes, names
    return np.argsort(order).astype(np.int64)[codes], [names[i] for i in order]


def colored_points(
    ax: Any, points: Array, colors: Any, size: float, title: str | None
) -> dict[str, Any]:
    """Floats get a colour bar, centred on 0 if any is negative. Anything else is a category."""
    from matplotlib import colormaps
    from matplotlib.lines import Line2D

    style = {"s": size, "zorder": 2, "edgecolors": "0.3", "linewidths": 0.5 * (size > 20)}
    if colors is None:
        return {"points_": ax.scatter(*points.T, color="lightsteelblue", **style)}
    if len(colors := as_column(colors) if np.ndim(colors) != 1 else colors) != len(points):
        raise ValueError(f"There are {len(colors)} colours for {len(points)} points.")
    if np.asarray(colors).dtype.kind == "f":
        return _scaled_points(ax, points, np.asarray(colors), style, title)
    codes, names = categories(colors)
    n_named = sum(not _is_none(name) for name in names)
    fixed = colormaps["tab10" if n_named <= 10 else "tab20"].colors
    hues = iter(fixed if n_named <= 20 else colormaps["turbo"](np.linspace(0, 1, n_named)))
    # Roles and clusters keep their colour where some are absent.
    is_small = all(isinstance(name, int) and -1 <= name < 10 for name in names)
    palette = [
        GREY if _is_none(name) else fixed[name] if is_small else next(hues) for name in names
    ]
    drawn = {"points_": ax.scatter(*points.T, color=[palette[code] for code in codes], **style)}
    if 0 < len(names) <= 21:
        marks = [Line2D([], [], marker="o", linestyle="", color=color) for color in palette]
        legend = ax.legend(
            marks,
            ["?"] * len(names),
            title=title,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            frameon=False,
        )
        legend.get_title().set(**AS_TEXT)
        for text, name in zip(legend.get_texts(), names):  # a leading _ would hide an entry
            text.set(text=str(name), **AS_TEXT)
        drawn["legend_"] = legend
    return drawn


def _is_none(name: Any) -> bool:
    return is_missing(name) or name == -1


def _scaled_points(
    ax: Any, points: Array, values: Array, style: dict[str, Any], title: str | None
) -> dict[str, Any]:
    from matplotlib import colormaps

    finite = values[np.isfinite(values)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    scale = {"vmin": -max(-low, high), "vmax": max(-low, high)} if low < 0 else {}
    colormap = colormaps["RdBu_r" if scale else "viridis"].with_extremes(bad=GREY)
    scatter = ax.scatter(*points.T, c=values, cmap=colormap, plotnonfinite=True, **scale, **style)
    bar = ax.figure.colorbar(scatter, ax=ax, shrink=0.7)
    bar.set_label(title or "", **AS_TEXT)
    return {"points_": scatter, "colorbar_": bar}
