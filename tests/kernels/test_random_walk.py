import re

import networkx as nx
import numpy as np
import pytest

from devtools.data import tu
from devtools.peers import grakel_input
from skgraph import RandomWalkKernel
from tests.kernels.definitions import assert_kernel, initial_labels, mixed_graphs
from tests.kit.contract import assert_same
from tests.kit.graphs import awkward_graphs, random_graph

LABELLED = [*mixed_graphs(labels=3, weights=True)[:16], nx.Graph()]
AWKWARD = [graph for graph in awkward_graphs().values() if len(graph) < 10]


def product_matrix(g, h, rule):
    a, b = initial_labels(g, rule), initial_labels(h, rule)
    equal = np.array([a[u] == b[v] for u in g for v in h], dtype=bool)
    return np.kron(nx.to_numpy_array(g), nx.to_numpy_array(h))[np.ix_(equal, equal)]


def definition(graphs, rule, n_steps, decay):
    def entry(matrix):
        if n_steps is None:
            return np.linalg.inv(np.eye(len(matrix)) - decay * matrix).sum()
        return sum(np.linalg.matrix_power(decay * matrix, k).sum() for k in range(n_steps + 1))

    return np.array([[entry(product_matrix(g, h, rule)) for h in graphs] for g in graphs])


def decay_bound(graphs, rule):
    matrices = [product_matrix(g, h, rule) for g in graphs for h in graphs]
    return 1 / max(np.abs(np.linalg.eigvals(matrix)).max(initial=0) for matrix in matrices)


@pytest.mark.parametrize("graphs", [LABELLED, AWKWARD])
@pytest.mark.parametrize("rule", ["auto", "uniform", "degree"])
@pytest.mark.parametrize("n_steps", [0, 1, 3, 10, 11, None])  # many steps go pair by pair
def test_equals_the_definition(graphs, rule, n_steps):
    decay = 0.3 if n_steps is not None else 0.95 * decay_bound(graphs, rule)
    kernel = RandomWalkKernel(n_steps=n_steps, decay=decay, initial_labels=rule)
    assert_kernel(kernel, graphs, definition(graphs, rule, n_steps, decay))


def test_a_test_graph_with_too_many_sequences_meets_simple_training_graphs():
    graphs = [
        *(random_graph(seed, n=4, m=2, labels=2) for seed in range(5)),
        random_graph(0, n=12, m=70, labels=6),
    ]
    kernel = RandomWalkKernel(n_steps=5, decay=0.5, normalize=False).fit(graphs[:5])
    assert hasattr(kernel, "train_counts_")
    assert_same(kernel.transform(graphs[5:]), definition(graphs, "auto", 5, 0.5)[5:, :5])


@pytest.mark.parametrize("rule", ["auto", "uniform"])
def test_a_decay_that_diverges_is_an_error_with_the_bound(rule):
    bound = decay_bound(LABELLED, rule)
    kernel = RandomWalkKernel(n_steps=None, decay=1.01 * bound, initial_labels=rule)
    tame = [random_graph(0, n=3, m=1, labels=2)]
    for call in (kernel.fit, lambda graphs: kernel.fit(tame).transform(graphs)):
        with pytest.raises(ValueError, match=r"X\[\d+\] it diverges") as error:
            call(LABELLED)
        assert float(re.search(r"from (\S+) on", str(error.value))[1]) == pytest.approx(bound, 1e-4)


def test_overflow_and_bad_weights_are_errors():
    with pytest.raises(OverflowError, match=r"X\[1\]"):
        RandomWalkKernel(n_steps=400).fit([nx.path_graph(2), nx.complete_graph(30)])
    with pytest.raises(ValueError, match=r"X\[0\], edge \(0, 1\): the weight is -1"):
        RandomWalkKernel().fit([nx.Graph([(0, 1, {"weight": -1})])])


def test_equals_grakel_without_labels():
    from grakel import RandomWalk

    graphs = tu("MUTAG")[0][:12]
    expected = RandomWalk(lamda=0.05, method_type="baseline").fit_transform(
        grakel_input(graphs, dense=True)
    )
    kernel = RandomWalkKernel(n_steps=None, decay=0.05, initial_labels="uniform", normalize=False)
    assert_same(kernel.fit_transform(graphs), expected)
