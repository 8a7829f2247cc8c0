import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from scipy.spatial.distance import pdist, squareform

from skgraph import Graph, LaplacianEmbedding, RolX, motif_significance
from skgraph.plotting import (
    plot_description_length,
    plot_embedding,
    plot_gram,
    plot_graph,
    plot_graphlets,
    plot_motif_profile,
    plot_role_affinity,
    plot_role_measures,
)
from tests.kit.graphs import awkward_graphs

KARATE = nx.karate_club_graph()


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.mark.parametrize("name", awkward_graphs())
def test_every_node_gets_a_place_of_its_own(name):
    graph, ax = awkward_graphs()[name], plt.subplots()[1]
    drawn = plot_graph(graph, np.arange(len(graph)) % 3, ax=ax)
    drawn.figure_.canvas.draw()
    assert drawn.ax_ is ax and len(drawn.points_.get_offsets()) == len(graph)
    assert pdist(drawn.positions_).min(initial=1) > 0.2


@pytest.mark.parametrize("side", [6, 25])
def test_distances_in_the_picture_follow_the_graph(side):
    grid = nx.grid_2d_graph(side, side)
    hops = squareform(nx.floyd_warshall_numpy(grid))
    assert np.corrcoef(pdist(plot_graph(grid).positions_), hops)[0, 1] > 0.96


def test_colors_follow_the_nodes():
    path, places = nx.path_graph("abc"), {"c": (2, 0), "a": (0, 0), "b": (1, 1)}
    for colors in {"c": -2.0, "a": 1.0, "b": 0.5}, pd.Series([-2, 0.5, 1], list("cba")):
        drawn = plot_graph(path, colors, positions=places)
        assert drawn.points_.get_array().tolist() == [1, 0.5, -2]
        assert drawn.points_.get_clim() == (-2, 2)
        assert drawn.points_.get_offsets().tolist() == [[0, 0], [1, 1], [2, 0]]
    first, none, last = plot_graph(path, [3, -1, 3]).points_.get_facecolors().tolist()
    assert first == last == [*plt.cm.tab10.colors[3], 1] and none == [0.75, 0.75, 0.75, 1]
    with pytest.raises(ValueError, match="colors has 2 entries"):
        plot_graph(path, [0, 1])
    with pytest.raises(ValueError, match="subgraph"):
        plot_graph(Graph.from_edges([], nodes=range(50_001)))


def test_users_text_stays_text():
    names = ["$a_b$", r"$\nothing{$", "_hidden"]
    result, model = motif_significance(KARATE, n_null=2), RolX().fit(KARATE)
    for drawn in (
        plot_graph(nx.path_graph(names)),
        plot_graph(nx.path_graph(3), names, color_title=names[1]),
        plot_embedding(np.eye(3), names),
        plot_gram(np.eye(3), names),
        plot_motif_profile(dict.fromkeys(names, result)),
        plot_role_measures(model, [(name, lambda graph: np.ones(34)) for name in names]),
    ):
        drawn.figure_.canvas.draw()  # fails on the second name if that is typeset
        shown = [text for text in drawn.figure_.findobj(Text) if text.get_visible()]
        assert {text.get_text() for text in shown if not text.get_parse_math()} >= set(names)


def test_role_plots_show_the_model():
    model = RolX().fit(KARATE)
    np.testing.assert_allclose(plot_role_affinity(model).image_.get_array(), model.role_affinity())
    np.testing.assert_allclose(
        plot_role_measures(model).image_.get_array(), model.role_measures().ratios
    )
    numbers, totals = plot_description_length(model).lines_[0].get_data()
    assert numbers[np.argmin(totals)] == model.n_roles_


def test_motif_and_graphlet_plots():
    result = motif_significance(nx.gnm_random_graph(20, 80, seed=0, directed=True), 4, n_null=5)
    drawn = plot_motif_profile(result, max_motifs=6)
    shown = [result.names.index(label.get_text()) for label in drawn.ax_.get_xticklabels()]
    assert len(drawn.motifs_) == 6 and np.abs(result.profile).argmax() in shown
    np.testing.assert_allclose(drawn.lines_[0].get_ydata(), result.profile[shown])
    assert {int(text.get_text()) for text in plot_graphlets().texts_} == set(range(73))


def test_gram_and_embedding_plots():
    y = np.array(list("babab"))
    drawn = plot_gram(1.0 * (y[:, None] == y), y)
    assert drawn.image_.get_array()[0].tolist() == [1, 1, 0, 0, 0]
    model = LaplacianEmbedding(n_components=2).fit(KARATE)
    np.testing.assert_allclose(plot_embedding(model).points_.get_offsets(), model.embedding_)
