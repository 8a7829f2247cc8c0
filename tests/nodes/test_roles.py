import re

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import nnls
from sklearn.metrics import adjusted_rand_score, homogeneity_score

from devtools.data import data_path
from skgraph import Graph, GraphletDegreeVector, Nodes, ReFeX, RolX
from skgraph._algorithms.roles.factorization import as_levels
from skgraph._algorithms.roles.recursion import logarithmic_bins
from tests.kit.graphs import NETWORKX_CLASSES, random_graph, shuffled


def by_definition(graph, name):
    weights = nx.to_numpy_array(graph) * (1 - np.eye(len(graph)))
    arcs = weights > 0
    joined = arcs | arcs.T
    if match := re.fullmatch(r"(sum|mean)\((.*)\)", name):
        sums = joined @ by_definition(graph, match[2])
        return sums / np.maximum(joined.sum(axis=1), 1) if match[1] == "mean" else sums
    if name == "triangles":
        return np.diag(np.linalg.matrix_power(1.0 * joined, 3)) / 2
    is_plain = name in ("degree", "ego_edges", "ego_boundary")
    matrix = weights if re.search("weight|strength", name) else joined if is_plain else arcs
    matrix = 1.0 * (matrix.T if "in" in name.split("_") else matrix)
    if not name.startswith("ego"):
        return matrix.sum(axis=1)
    egos = joined | np.eye(len(graph), dtype=bool)
    if name in ("ego_edges", "ego_arcs", "ego_weight"):
        copies = 1 if graph.is_directed() and not is_plain else 2
        return np.array([matrix[ego][:, ego].sum() / copies for ego in egos])
    return np.array([matrix[ego][:, ~ego].sum() for ego in egos])


@pytest.mark.parametrize("kind", NETWORKX_CLASSES)
def test_columns_are_what_their_names_say_on_any_graph(kind):
    refex = ReFeX().fit(random_graph(0, kind, n=60, m=240, weights=True))
    names = refex.get_feature_names_out()
    assert sum("(" not in name for name in names) == (14 if kind().is_directed() else 7)
    assert any(name.startswith("mean(") for name in names)
    for other in (
        random_graph(1, k, n=20, m=45, weights=w) for k in NETWORKX_CLASSES for w in (0, 1)
    ):
        if other.is_directed() <= kind().is_directed():
            expected = np.column_stack([by_definition(other, name) for name in names])
            np.testing.assert_allclose(refex.transform(other), expected)


def test_bins_halve_and_keep_ties_together():
    assert logarithmic_bins(np.arange(8.0)).tolist() == [0, 0, 0, 0, 1, 1, 2, 3]
    assert logarithmic_bins(np.array([9, 0.3, 0.1 + 0.2, 0, 0.3, 7])).tolist() == [2, 0, 0, 0, 0, 1]


def test_pruning_keeps_just_the_columns_that_differ():
    graph = nx.barabasi_albert_graph(400, 2, seed=0)
    names = list(ReFeX().fit(graph).get_feature_names_out())
    kept, candidates, depth = [], ["degree", "ego_edges", "ego_boundary", "triangles"], 0
    while candidates:
        new = []
        for name in candidates:
            bins = logarithmic_bins(by_definition(graph, name))
            if all(np.abs(bins - other).max() > depth for _, other in kept):
                kept.append((name, bins))
                new.append(name)
        candidates, depth = [f"{how}({name})" for name in new for how in ("sum", "mean")], depth + 1
    assert names == [name for name, _ in kept]
    assert depth > 2
    assert list(ReFeX(max_features=5).fit(graph).get_feature_names_out()) == names[:5]
    shallow = [name for name in names if name.count("(") < 2]
    assert list(ReFeX(max_depth=1).fit(graph).get_feature_names_out()) == shallow


def planted(n_stars, n_cliques, seed):
    """Hubs in a ring, each with its leaves, and cliques that hang from random hubs."""
    rng, graph = np.random.default_rng(seed), nx.Graph()
    nx.add_cycle(graph, [("hub", star, 0) for star in range(n_stars)])
    for star in range(n_stars):
        leaves = range(rng.integers(10, 16))
        graph.add_edges_from((("hub", star, 0), ("leaf", star, leaf)) for leaf in leaves)
    for clique in range(n_cliques):
        members = [("clique", clique, member) for member in range(rng.integers(6, 9))]
        graph.add_edges_from(nx.complete_graph(members).edges)
        graph.add_edge(members[0], ("hub", int(rng.integers(n_stars)), 0))
    return graph


@pytest.mark.parametrize("seed", range(4))
def test_planted_roles_are_recovered_and_carry_over(seed):
    first, second = planted(10, 8, seed), planted(25, 12, seed + 10)
    model = RolX()
    found = np.append(model.fit_predict(first), model.predict(second))
    assert adjusted_rand_score([node[0] for node in [*first, *second]], found) > 0.95
    hub, leaf, clique = model.predict(
        [(kind, 1, 1 - (kind == "hub")) for kind in ("hub", "leaf", "clique")]
    )
    assert len({hub, leaf, clique}) == 3
    measures = model.role_measures()
    assert measures.ratios[:, measures.names.index("degree")].argmax() == hub
    assert measures.ratios[:, measures.names.index("clustering")].argmax() == clique
    degrees = np.diff(model.graph_.adjacency.indptr)
    means = [np.average(degrees, weights=members) for members in model.features_.T]
    np.testing.assert_allclose(measures.ratios[:, 0], means / degrees.mean())
    assert model.role_affinity()[[leaf, clique, hub]].argmax(axis=1).tolist() == [hub, clique, leaf]
    assert {node[0] for node, _ in model.most_similar(("hub", 0, 0), k=9)} == {"hub"}
    assert model.n_roles_ == model.description_lengths_[:, 1:].sum(axis=1).argmin() + 1


@pytest.mark.parametrize("name", ["barbell", "karate-mirrored"])
def test_symmetric_nodes_get_equal_memberships(name):
    edges = np.loadtxt(data_path(f"networks/struc2vec/{name}.edgelist"), dtype=int)
    graph = nx.Graph(edges.tolist())
    rows = dict(zip(graph, RolX().fit_transform(graph)))
    assert len({row.argmax() for row in rows.values()}) > 1
    # A symmetry that moves the first node to the other half.
    first, marked = next(iter(graph)), graph.copy()
    graph.nodes[first]["mark"] = 1
    far = max(
        graph,
        key=lambda n: (
            graph.degree(n) == graph.degree(first),
            nx.shortest_path_length(graph, first, n),
        ),
    )
    marked.nodes[far]["mark"] = 1
    for node, image in nx.vf2pp_isomorphism(graph, marked, "mark", 0).items():
        np.testing.assert_allclose(rows[node], rows[image], atol=1e-9)


def test_memberships_are_least_squares_whatever_the_node_order():
    graph = nx.powerlaw_cluster_graph(2600, 2, 0.6, seed=0)  # more nodes than the fit samples
    model = RolX(n_roles=4)
    rows = model.fit_transform(graph)
    shares = as_levels(model.node_transformer_.transform(range(50)), model.feature_ranges_)
    exact = np.array([nnls(model.components_.T, row)[0] for row in shares])
    np.testing.assert_allclose(rows[:50], exact / exact.sum(axis=1, keepdims=True), atol=1e-7)
    np.testing.assert_allclose(
        model.fit_transform(Nodes(shuffled(graph), list(graph))), rows, atol=1e-6
    )


def test_degenerate_graphs_and_other_features():
    assert RolX().fit_transform(nx.cycle_graph(9)).tolist() == [[1]] * 9
    assert RolX().fit_predict(nx.empty_graph(3)).tolist() == [-1] * 3
    with pytest.raises(ValueError, match="allow at most 1"):
        RolX(n_roles=2).fit(nx.cycle_graph(9))
    with pytest.raises(ValueError, match="weight is -1"):
        RolX().fit(Graph.from_edges([(0, 1)], weight=[-1]))
    star = RolX(n_roles=2, node_transformer=GraphletDegreeVector()).fit(nx.star_graph(6))
    assert star.predict(nx.star_graph(4)).tolist() == [1, 0, 0, 0, 0]


def company(rng):
    """Linked directors above managers, who each have many clerks."""
    graph = nx.complete_graph([("director", i) for i in range(6)])
    for manager in range(40):
        graph.add_edge(("manager", manager), ("director", manager % 6))
        clerks = [("clerk", manager, i) for i in range(rng.integers(4, 7))]
        graph.add_edges_from((("manager", manager), clerk) for clerk in clerks)
    return graph


def core_and_periphery(rng):
    graph = nx.relabel_nodes(nx.gnp_random_graph(40, 0.6, seed=0), lambda i: ("core", i))
    for node in range(200):
        graph.add_edges_from((("rim", node), ("core", i)) for i in rng.choice(40, 2).tolist())
    return graph


@pytest.mark.parametrize("family", [company, core_and_periphery])
def test_roles_on_families_that_no_constant_was_chosen_on(family):
    graph = family(np.random.default_rng(0))
    kinds, model = [node[0] for node in graph], RolX()
    assert homogeneity_score(kinds, model.fit_predict(graph)) > 0.8
    assert model.n_roles_ <= len(set(kinds)) + 2
