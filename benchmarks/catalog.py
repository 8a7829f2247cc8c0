"""Every estimator at its defaults, by the kind of its samples, and the functions of a graph."""

from functools import partial

from sklearn.base import clone

import skgraph as sg
from benchmarks import THREADS
from skgraph.model_selection import sample_pairs, split_edges

JOBS = {"n_jobs": THREADS}
OF_GRAPHS = [
    sg.WLKernel(**JOBS),
    sg.WLOptimalAssignmentKernel(**JOBS),
    sg.ShortestPathKernel(**JOBS),
    sg.GraphletKernel(**JOBS),
    sg.RandomWalkKernel(**JOBS),
    sg.BagOfNodes(**JOBS),
    sg.KernelSum([("wl", sg.WLKernel(**JOBS)), ("paths", sg.ShortestPathKernel(**JOBS))]),
    sg.AnonymousWalkEmbedding(**JOBS),
    sg.MotifProfile(**JOBS),
]
OF_NODES = [
    sg.NodeFeatureTransformer(**JOBS),
    sg.GraphletDegreeVector(**JOBS),
    sg.ReFeX(**JOBS),
    sg.RolX(**JOBS),
    sg.Node2Vec(**JOBS),
    sg.LaplacianEmbedding(**JOBS),
    sg.HOPE(**JOBS),
]
OF_PAIRS = [sg.LinkPairFeaturizer(**JOBS), sg.NodePairFeaturizer(sg.HOPE(**JOBS))]
OF_SETS = [sg.PooledEmbedding(sg.HOPE(**JOBS)), sg.VirtualNodeEmbedding(**JOBS)]


def triangles(graph):
    return sg.motif_instances(graph, "030T" if sg.as_graph(graph).directed else "triangle")


FUNCTIONS = {
    "SpectralCommunities": sg.SpectralCommunities(**JOBS).fit_predict,
    "recommend_links": partial(sg.recommend_links, **JOBS),
    "motif_instances": triangles,
    **{f.__name__: partial(f, **JOBS) for f in (sg.random_walks, sg.motif_significance)},
    **{
        function.__name__: function
        for function in (
            sample_pairs,
            split_edges,
            sg.count_motifs,
            sg.switch_edges,
            sg.configuration_model,
            sg.laplacian,
            sg.connected_components,
            sg.giant_component,
        )
    },
}


def new(estimator):
    """A seeded copy that is no clone, so that it keeps no results."""
    twin = type(estimator)(**clone(estimator).get_params(deep=False))
    return twin.set_params(**{name: 0 for name in twin.get_params() if "random_state" in name})
