"""Gram matrices on the TU data sets, beside GraKeL."""

from functools import cache, partial

from benchmarks import THREADS
from benchmarks.runner import Row
from devtools.data import tu
from devtools.peers import grakel_input
from skgraph import WLKernel

WL = partial(WLKernel, n_iter=5, use_edge_labels=False, normalize=False, n_jobs=THREADS)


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
]
