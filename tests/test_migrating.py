"""The rows of docs/migrating.md are run as they are written there."""

import re
from itertools import combinations
from pathlib import Path

import grakel
import networkx as nx
import numpy as np
import pytest

import skgraph as sg
from tests.kit.graphs import random_graph

PAGE = (Path(__file__).parent.parent / "docs" / "migrating.md").read_text("utf-8")
ROWS = dict(re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", PAGE, re.M))


def equal_rows(library):
    table = PAGE.split(f"| {library} | skgraph |")[1].split("\n\n")[0]
    return [theirs for theirs in ROWS if f"| `{theirs}` |" in table]


def row(start):
    return next((theirs, ours) for theirs, ours in ROWS.items() if theirs.startswith(start))


@pytest.fixture(scope="module")
def graphs():
    """With edge labels and weights, which the peer does not read."""
    rng, graphs = np.random.default_rng(0), []
    for seed in range(5):
        graph = nx.connected_watts_strogatz_graph(7 + seed, 4, 0.5, seed=seed)
        for _, data in graph.nodes(data=True):
            data["element"] = str(rng.choice(list("CNO")))
        for *_, data in graph.edges(data=True):
            data.update(label=int(rng.integers(2)), weight=rng.random())
        graphs.append(graph)
    return graphs


def both_matrices(theirs, ours, graphs):
    sides = zip((grakel, sg), row("graph_from_networkx"), (theirs, ours))
    return [
        eval(f"{kernel}.fit_transform({convert})", vars(library) | {"graphs": graphs})
        for library, convert, kernel in sides
    ]


@pytest.mark.parametrize("theirs", equal_rows("GraKeL"))
def test_grakel_gives_the_same_matrix(theirs, graphs):
    np.testing.assert_allclose(*both_matrices(theirs, ROWS[theirs], graphs), rtol=1e-6)


def test_labelled_walks_differ_by_step_0(graphs):
    theirs, ours = both_matrices(*row("RandomWalkLabeled"), graphs)
    sizes, equal_labels = list(map(len, graphs)), both_matrices(*row("VertexHistogram"), graphs)[1]
    np.testing.assert_allclose(theirs, ours + np.outer(sizes, sizes) - equal_labels, rtol=1e-6)


def test_graphlets_are_the_exact_counts(graphs):
    kernel = eval(row("GraphletSampling")[1], vars(sg).copy()).set_params(output="features")
    n_connected = [sum(nx.is_connected(g.subgraph(s)) for s in combinations(g, 4)) for g in graphs]
    assert kernel.fit_transform(graphs).sum(axis=1).tolist() == n_connected


@pytest.mark.parametrize("theirs", equal_rows("networkx"))
def test_networkx_gives_the_same_values(theirs):
    G = random_graph(0, n=15, m=60, weights=True)
    simple = nx.restricted_view(G, [], list(nx.selfloop_edges(G)))
    assert nx.number_of_selfloops(G) > 0
    names = {"G": G, "simple": simple, "pairs": list(combinations(G, 2))}
    expected = eval(theirs, vars(nx) | names)
    expected = list(expected.values()) if isinstance(expected, dict) else [s for *_, s in expected]
    np.testing.assert_allclose(eval(ROWS[theirs], vars(sg) | names)[:, 0], expected, atol=1e-4)
