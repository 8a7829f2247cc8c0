"""Every estimator at its defaults, by the kind of its samples."""

import skgraph as sg
from benchmarks import THREADS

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
