"""The public names that take no single graph, or no other table holds, at two sizes."""

import io
from functools import partial

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import skgraph as sg
from benchmarks import ROOT, catalog
from benchmarks.inputs import graph_named
from benchmarks.shapes import ShapeRow
from skgraph import datasets, metrics, model_selection, plotting


def _graph(n):
    return graph_named(f"scale-free {n}")


def _random(n, *tops):
    return np.random.default_rng(0).integers(tops, size=(n, len(tops)))


def _triples(n):
    return _random(n, n // 20, 5, n // 20)


def _events(n):
    return sg.Graph.from_edges(_random(5 * n, n, n), time=np.arange(5 * n))


def _biadjacency(n):
    return _graph(n).adjacency[: n // 2, n // 2 :]


def _ranking(n):
    return _random(50 * n, 2, 10**6).T


def _molecules(n):
    return datasets.make_graph_classification(n // 10, random_state=0)


def _tu_folder(n):
    graphs, y = datasets.make_graph_classification(n, random_state=0)
    folder, arcs = ROOT / ".cache" / f"tu {n}", np.column_stack(graphs.adjacency.nonzero())
    folder.mkdir(parents=True, exist_ok=True)
    owners = np.repeat(np.arange(n), np.diff(graphs.offsets))
    for name, table in ("A", arcs + 1), ("graph_indicator", owners + 1), ("graph_labels", y):
        np.savetxt(folder / f"G_{name}.txt", table, "%d", ", ")
    return folder


def _explained(n):
    graphs, y = _molecules(n)
    return make_pipeline(sg.WLKernel(), SVC(kernel="precomputed")).fit(graphs, y), graphs[0]


def _rendered(plot, *arguments):
    from matplotlib.figure import Figure

    plot(*arguments, ax=Figure().subplots()).figure_.savefig(io.BytesIO())


# A function, and its arguments for a size.
CASES = {
    "TripleEmbedding": (sg.TripleEmbedding(**catalog.JOBS).fit, lambda n: [_triples(n)]),
    "SmilesToGraphs": (
        datasets.SmilesToGraphs().transform,
        lambda n: [["C" * (1 + i % 9) + "c1ccccc1O" for i in range(n)]],
    ),
    "TripleKFold": (
        lambda X: list(model_selection.TripleKFold().split(X)),
        lambda n: [_triples(n)],
    ),
    **{
        function.__name__: (function, arguments)
        for function, arguments in [
            (model_selection.split_triples, lambda n: [_triples(n)]),
            (model_selection.split_edges_by_time, lambda n: [_events(n)]),
            (datasets.make_graph_classification, lambda n: [n]),
            (datasets.read_tu, lambda n: [_tu_folder(n)]),
            (sg.node_contributions, _explained),
            (sg.subgraph, lambda n: [_graph(n), range(0, n, 2)]),
            *(
                (f, lambda n: [_graph(n), 0])
                for f in (sg.ego_graph, sg.in_component, sg.out_component)
            ),
            *(
                (f, lambda n: [_graph(n)])
                for f in (sg.sources, sg.sinks, sg.density, sg.mean_degree, sg.degree_distribution)
            ),
            (sg.layer, lambda n: [sg.Graph.from_edges(_triples(n), label=1), 0]),
            (sg.from_biadjacency, lambda n: [_biadjacency(n)]),
            (sg.bipartite_projection, lambda n: [sg.from_biadjacency(_biadjacency(n))]),
            *(
                (f, _ranking)
                for f in (metrics.hits_at_n, metrics.precision_at_k, metrics.mean_reciprocal_rank)
            ),
            (metrics.recall_at_k, lambda n: [*_ranking(n), 100]),
            (metrics.filtered_ranks, lambda n: [_random(n, *[99] * 100), np.zeros(n, int)]),
        ]
    },
    **{
        plot.__name__: (partial(_rendered, plot), arguments)
        for plot, arguments in [
            (plotting.plot_graph, lambda n: [_graph(n)]),
            (plotting.plot_embedding, lambda n: [_random(n, *[99] * 32)]),
            (plotting.plot_gram, lambda n: [sg.WLKernel().fit_transform(_molecules(n)[0])]),
            (plotting.plot_graphlets, lambda n: []),
            (
                plotting.plot_motif_profile,
                lambda n: [sg.motif_significance(_graph(n), 4, n_null=2)],
            ),
            *(
                (f, lambda n: [sg.RolX().fit(_graph(n))])
                for f in (
                    plotting.plot_role_affinity,
                    plotting.plot_role_measures,
                    plotting.plot_description_length,
                )
            ),
        ]
    },
}


def prepare(name, _, n):
    function, arguments = CASES[name]
    return partial(function, *arguments(n))


ROWS = [ShapeRow(f"other names, {name}", partial(prepare, name), ("",)) for name in CASES]
