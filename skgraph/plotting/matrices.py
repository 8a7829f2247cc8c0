"""Pictures of Gram matrices and embeddings."""

from typing import Any

import numpy as np
from sklearn.utils import Bunch, check_array

from skgraph.graph.storage.offsets import offsets_of
from skgraph.plotting.canvas import AS_TEXT, artists, axes, categories, colored_points


def plot_gram(gram: Any, y: Any = None, *, ax: Any = None) -> Bunch:
    """A kernel matrix with its rows ordered by class. A useful kernel shows blocks.

    Parameters
    ----------
    gram : array of shape (n, n)
    y : array of shape (n,), optional
    ax : matplotlib Axes, optional

    Returns
    -------
    Bunch
        `ax_`, `figure_`, `image_`, `colorbar_`, and the `order_` of the rows.
    """
    gram = check_array(gram, input_name="gram")
    codes, names = categories(np.zeros(len(gram), int) if y is None else y)
    if gram.shape != (len(codes), len(codes)):
        raise ValueError(
            f"gram has the shape {gram.shape}, but it must be square, and y has {len(codes)} rows."
        )
    ax, order = axes(ax), np.argsort(codes, kind="stable")
    shown = order[:: -(-len(order) // 2000)]  # more than a picture has pixels
    extent = 0, len(order), len(order), 0
    image = ax.imshow(gram[np.ix_(shown, shown)], extent=extent)
    if y is not None:
        bounds = offsets_of(np.bincount(codes))
        for axis, draw_line in (ax.xaxis, ax.axvline), (ax.yaxis, ax.axhline):
            axis.set_ticks((bounds[1:] + bounds[:-1]) / 2, list(map(str, names)), **AS_TEXT)
            for bound in bounds[1:-1]:
                draw_line(bound, color="white", linewidth=1)
    return artists(
        ax, image_=image, colorbar_=ax.figure.colorbar(image, ax=ax, label="kernel"), order_=order
    )


def plot_embedding(
    vectors: Any,
    colors: Any = None,
    *,
    reducer: Any = None,
    color_title: str | None = None,
    ax: Any = None,
) -> Bunch:
    """Vectors as points in two dimensions.

    Parameters
    ----------
    vectors : array of shape (n, d), or a fitted estimator with `embedding_`
    colors, color_title
        As for `plot_graph`, in the order of the rows.
    reducer : transformer, optional
        To two columns, such as ``TSNE()``. By default the first two principal components.
    ax : matplotlib Axes, optional

    Returns
    -------
    Bunch
        `ax_`, `figure_`, `points_`, `positions_`, and `legend_` or `colorbar_`.
    """
    from sklearn.decomposition import PCA

    points = check_array(
        getattr(vectors, "embedding_", vectors), ensure_min_features=2, input_name="vectors"
    )
    ax, word = axes(ax), "dimension"
    if reducer is not None:
        points = np.asarray(reducer.fit_transform(points))[:, :2]
    elif points.shape[1] > 2:
        points, word = (
            np.asarray(PCA(2, random_state=0).fit_transform(points)),
            "principal component",
        )
    drawn = colored_points(
        ax, points, colors, float(np.clip(8000 / len(points), 2, 40)), color_title
    )
    ax.set(xlabel=f"{word} 1", ylabel=f"{word} 2")
    return artists(ax, positions_=points, **drawn)
