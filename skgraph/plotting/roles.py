"""Pictures of a fitted `RolX`."""

from typing import Any

import numpy as np
from sklearn.utils import Bunch
from sklearn.utils.validation import check_is_fitted

from skgraph.graph.storage.values import Array
from skgraph.plotting.canvas import AS_TEXT, artists, axes


def plot_role_affinity(model: Any, *, ax: Any = None) -> Bunch:
    """Which roles a role's neighbours have: `role_affinity` of a fitted `RolX`, as a heat-map.

    Returns `ax_`, `figure_`, `image_`, `colorbar_` and `texts_`.
    """
    shares = model.role_affinity()
    drawn = _heat_map(
        ax,
        shares,
        list(range(len(shares))),
        "share of the neighbours",
        cmap="Blues",
        vmin=0,
        vmax=1,
    )
    drawn.ax_.set_xlabel("the neighbours' role")
    return drawn


def plot_role_measures(model: Any, features: Any = None, *, ax: Any = None) -> Bunch:
    """What each role means: `role_measures` of a fitted `RolX`, as a heat-map.

    `features` are those of a `NodeFeatureTransformer`. Returns `ax_`, `figure_`, `image_`,
    `colorbar_` and `texts_`.
    """
    ax = axes(ax)
    from matplotlib.colors import TwoSlopeNorm

    found = model.role_measures() if features is None else model.role_measures(features)
    scale = TwoSlopeNorm(1, 0, max(found.ratios.max(), 2))
    return _heat_map(
        ax, found.ratios, found.names, "times the mean of all nodes", cmap="RdBu_r", norm=scale
    )


def plot_description_length(model: Any, *, ax: Any = None) -> Bunch:
    """The bits that a fitted `RolX` needed for each number of roles that it tried.

    Returns `ax_`, `figure_` and `lines_`.
    """
    check_is_fitted(model)
    ax, (numbers, factors, errors) = axes(ax), model.description_lengths_.T
    lines = [
        *ax.plot(numbers, factors + errors, "o-", color="black", label="total"),
        *ax.plot(numbers, factors, ".--", label="factors"),
        *ax.plot(numbers, errors, ".--", label="error"),
        ax.axvline(model.n_roles_, color="0.6", linestyle=":", label="chosen"),
    ]
    ax.set(
        xlabel="number of roles",
        ylabel="bits",
        xticks=numbers,
        yscale="log" if errors.all() else "linear",
    )
    ax.legend(frameon=False)
    return artists(ax, lines_=lines)


def _heat_map(ax: Any, values: Array, columns: list[Any], meaning: str, **scale: Any) -> Bunch:
    ax = axes(ax)
    image = ax.imshow(values, aspect="auto", **scale)
    slanted = {"rotation": 45, "ha": "right"} if sum(map(len, map(str, columns))) > 45 else {}
    ax.set_xticks(range(len(columns)), list(map(str, columns)), **slanted, **AS_TEXT)
    ax.set(yticks=range(len(values)), ylabel="role")
    is_dark = image.to_rgba(values)[..., :3].mean(axis=2) < 0.5
    texts = [
        ax.text(
            column,
            row,
            f"{value:.2f}",
            ha="center",
            va="center",
            color="white" if is_dark[row, column] else "black",
        )
        for (row, column), value in np.ndenumerate(values)
    ]
    return artists(
        ax, image_=image, colorbar_=ax.figure.colorbar(image, ax=ax, label=meaning), texts_=texts
    )
