"""Node2Vec beside fastnode2vec and ensmallen; spectral methods beside the two scikits."""

from functools import partial

import numpy as np
from scipy import sparse
from scipy.linalg import subspace_angles

from benchmarks import THREADS
from benchmarks.embedding_accuracy import BIASES, macro_f1
from benchmarks.inputs import edge_positions, graph_named
from benchmarks.runner import Row
from devtools.data import labelled_network, tu
from skgraph import (
    HOPE,
    AnonymousWalkEmbedding,
    LaplacianEmbedding,
    Node2Vec,
    SpectralCommunities,
    random_walks,
)


def ours(estimator, name, n_jobs=THREADS, **options):
    return partial(estimator(n_jobs=n_jobs, **options).fit_transform, graph_named(name))


def node2vec(name, n_jobs=THREADS):
    p, q = BIASES[name]
    return ours(Node2Vec, name, n_jobs, p=p, q=q, random_state=0)


def fastnode2vec(name):
    import fastnode2vec

    graph, (p, q) = graph_named(name), BIASES[name]
    edges = list(map(tuple, edge_positions(graph).astype(str).tolist()))
    theirs = fastnode2vec.Graph(edges, directed=False, weighted=False, verbose=False)
    theirs.generate_random_walk(80, p, q, 0)  # compiles

    def call():
        model = fastnode2vec.Node2Vec(theirs, 128, 80, 10, p, q, workers=THREADS)
        model.train(epochs=10, verbose=False)
        return model.wv[list(map(str, range(graph.n_nodes)))]

    return call


def ensmallen(name):
    import pandas as pd
    from ensmallen import Graph, models

    graph, (p, q) = graph_named(name), BIASES[name]
    edges = pd.DataFrame(edge_positions(graph).astype(str), columns=["subject", "object"])
    theirs = Graph.from_pd(directed=False, edges_df=edges)
    model = models.SkipGram(
        embedding_size=128,
        window_size=10,
        number_of_negative_samples=5,
        walk_length=80,
        iterations=10,
        epochs=1,
        return_weight=1 / p,
        explore_weight=1 / q,
        verbose=False,
    )
    order = np.argsort(list(map(int, theirs.get_node_names())))
    return lambda: model.fit_transform(theirs)[0][order]


def assert_f1_no_lower(name, ours, theirs):
    our_f1, their_f1 = (
        macro_f1(vectors, labelled_network(name)[1], 0) for vectors in (ours, theirs)
    )
    print(f"(macro-F1 on {name}: ours {our_f1:.3f}, the peer's {their_f1:.3f})")
    assert our_f1 > their_f1 - 0.005


def scikit_learn(name, solver):
    from sklearn.manifold import spectral_embedding

    matrix = sparse.csr_matrix(graph_named(name).adjacency, copy=True)
    return partial(spectral_embedding, matrix, n_components=8, eigen_solver=solver, random_state=0)


def scikit_network(name):
    from sknetwork.embedding import Spectral

    matrix = sparse.csr_matrix(graph_named(name).adjacency, copy=True)
    return partial(Spectral(8, regularization=0, normalized=False).fit_transform, matrix)


def assert_same_space(ours, theirs):
    """To 10°, since the iterative peers stop early."""
    assert subspace_angles(ours, theirs).max() < np.radians(10)


def walks(name, p, q):
    return partial(random_walks, graph_named(name), p=p, q=q, n_walks=1, n_jobs=THREADS)


def communities(name):
    return partial(SpectralCommunities(n_jobs=THREADS).fit_predict, graph_named(name))


def anonymous_walks(name):
    return partial(AnonymousWalkEmbedding(n_jobs=THREADS).fit_transform, tu(name)[0])


LARGE = "scale-free 100,000", "roads 100,489"
ROWS = [
    *(
        Row(
            f"Node2Vec beside {peer.__name__}, {name}",
            partial(node2vec, name),
            {peer.__name__: partial(peer, name)},
            target,
            partial(assert_f1_no_lower, name),
        )
        for name in ("PPI", "BlogCatalog")
        for peer, target in ((fastnode2vec, 5), (ensmallen, 2))
    ),
    *(Row(f"Node2Vec on one thread, {n}", partial(node2vec, n, 1)) for n in ("PPI", "BlogCatalog")),
    *(
        Row(
            f"Embedding scale: Node2Vec, one walk a node, {name}",
            partial(ours, Node2Vec, name, n_walks=1),
        )
        for name in ("scale-free 100,000", "scale-free 1,000,000")
    ),
    *(
        Row(f"Walks: p = {p:g}, q = {q:g}, {name}", partial(walks, name, p, q))
        for name in ("BlogCatalog", "scale-free 100,000")
        for p, q in ((1, 1), (4, 0.5), (1e-6, 1), (1, 1e-6), (1, 1e6), (1e6, 1e6))
    ),
    *(
        Row(
            f"Spectral: eigenmap, {name}",
            partial(ours, LaplacianEmbedding, name),
            {
                **{
                    f"scikit-learn {s}": partial(scikit_learn, name, s)
                    for s in ("arpack", "amg", "lobpcg")
                },
                "scikit-network": partial(scikit_network, name),
            },
            1,
            assert_same_space,
        )
        for name in LARGE
    ),
    *(Row(f"Spectral: communities, {name}", partial(communities, name)) for name in LARGE),
    *(Row(f"Spectral: HOPE, {name}", partial(ours, HOPE, name)) for name in LARGE),
    *(Row(f"Anonymous walks, {n}", partial(anonymous_walks, n)) for n in ("NCI1", "REDDIT-BINARY")),
]
