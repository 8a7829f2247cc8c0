"""Gram matrices on the TU data sets, beside GraKeL."""

from functools import cache, partial

import numpy as np

from benchmarks import THREADS
from benchmarks.runner import Row
from devtools.data import tu
from devtools.peers import grakel_input
from skgraph import (
    BagOfNodes,
    GraphletDegreeVector,
    GraphletKernel,
    RandomWalkKernel,
    ShortestPathKernel,
    WLKernel,
    WLOptimalAssignmentKernel,
)

WL = partial(WLKernel, n_iter=5, use_edge_labels=False, normalize=False, n_jobs=THREADS)
RAW = {"normalize": False, "n_jobs": THREADS}
ASSIGNMENT = partial(WLOptimalAssignmentKernel, n_iter=5, use_edge_labels=False, **RAW)
INFINITE_WALKS = partial(RandomWalkKernel, n_steps=None, decay=0.1, **RAW)  # GraKeL's default
AT_DEFAULTS = {
    "optimal assignment": WLOptimalAssignmentKernel,
    "shortest path": ShortestPathKernel,
    "graphlets, k = 5": partial(GraphletKernel, k=5),
    "labelled graphlets": partial(GraphletKernel, initial_labels="auto"),
    "random walk": RandomWalkKernel,
    "bag of orbits": partial(BagOfNodes, GraphletDegreeVector(log_scale=True)),
}


@cache
def networkx_graphs(name):
    return [graph.to_networkx() for graph in tu(name)[0]]


def ours(kernel, name, from_networkx=False):
    return partial(kernel().fit_transform, networkx_graphs(name) if from_networkx else tu(name)[0])


def ours_transform(kernel, name, n_rows):
    graphs = tu(name)[0]
    return partial(kernel().fit(graphs[n_rows:]).transform, graphs[:n_rows])


def grakel_wl(n_jobs=None):
    from grakel import WeisfeilerLehman

    return WeisfeilerLehman(n_iter=5, n_jobs=n_jobs)


def grakel(kernel, name, dense=False):
    return partial(kernel().fit_transform, grakel_input(tu(name)[0], dense=dense))


def grakel_transform(kernel, name, n_rows):
    items = grakel_input(tu(name)[0])
    return partial(kernel().fit(items[n_rows:]).transform, items[:n_rows])


def grakel_networkx(kernel, name):
    from grakel import graph_from_networkx

    graphs, fresh = networkx_graphs(name), kernel()
    return lambda: fresh.fit_transform(graph_from_networkx(graphs, node_labels_tag="label"))


def grakel_kernel(class_name, **parameters):
    import grakel

    return getattr(grakel, class_name)(**parameters)


def grakel_side(class_name, name, **parameters):
    return {
        "GraKeL": partial(
            grakel, partial(grakel_kernel, class_name, **parameters), name, dense=True
        )
    }


def assert_walks_close(ours, theirs, labelled=False):
    """GraKeL's fast form is approximate, and its step 0 counts all pairs whatever their labels."""
    if labelled:
        step_0 = partial(RandomWalkKernel, n_steps=0, normalize=False)
        graphs = tu("MUTAG")[0]
        ours = (
            ours
            + step_0(initial_labels="uniform").fit_transform(graphs)
            - step_0().fit_transform(graphs)
        )
    np.testing.assert_allclose(ours, theirs, rtol=0.03)


def assert_same_shape(ours, theirs):
    """GraKeL's graphlet counts are wrong even when exhaustive. Ours are tested by brute force."""
    assert ours.shape == theirs.shape


ROWS = [
    *(
        Row(
            f"WL Gram, {name}",
            partial(ours, WL, name),
            {
                "GraKeL": partial(grakel, grakel_wl, name),
                "GraKeL, 2 jobs": partial(grakel, partial(grakel_wl, THREADS), name),
            },
            target=30,
        )
        for name in ("NCI1", "PROTEINS", "DD", "REDDIT-BINARY")
    ),
    *(
        Row(
            f"WL Gram from networkx, {name}",
            partial(ours, WL, name, from_networkx=True),
            {"GraKeL": partial(grakel_networkx, grakel_wl, name)},
            target=10,
        )
        for name in ("NCI1", "PROTEINS", "DD")
    ),
    *(
        Row(
            f"WL transform, {n_rows} of NCI1",
            partial(ours_transform, WL, "NCI1", n_rows),
            {"GraKeL": partial(grakel_transform, grakel_wl, "NCI1", n_rows)},
        )
        for n_rows in (411, 1)
    ),
    Row(
        "Kernels: optimal assignment, PROTEINS",
        partial(ours, ASSIGNMENT, "PROTEINS"),
        grakel_side("WeisfeilerLehmanOptimalAssignment", "PROTEINS", n_iter=5),
        500,
    ),
    *(
        Row(
            f"Kernels: shortest path, {name}",
            partial(ours, partial(ShortestPathKernel, **RAW), name),
            grakel_side("ShortestPath", name),
            target,
        )
        for name, target in (("PROTEINS", 100), ("NCI1", 50))
    ),
    Row(
        "Kernels: infinite random walk, MUTAG",
        partial(ours, partial(INFINITE_WALKS, initial_labels="uniform"), "MUTAG"),
        grakel_side("RandomWalk", "MUTAG"),
        200,
        assert_walks_close,
    ),
    Row(
        "Kernels: infinite labelled random walk, MUTAG",
        partial(ours, INFINITE_WALKS, "MUTAG"),
        grakel_side("RandomWalkLabeled", "MUTAG"),
        50,
        partial(assert_walks_close, labelled=True),
    ),
    *(
        Row(
            f"Kernels: graphlets, k = {k}, PROTEINS",
            partial(ours, partial(GraphletKernel, k=k, **RAW), "PROTEINS"),
            grakel_side("GraphletSampling", "PROTEINS", k=k),
            300,
            assert_same_shape,
        )
        for k in (4, 5)
    ),
    *(
        Row(f"Large sets: {title}, {name}", partial(ours, partial(kernel, n_jobs=THREADS), name))
        for name in ("NCI1", "DD", "REDDIT-BINARY")
        for title, kernel in AT_DEFAULTS.items()
    ),
]
