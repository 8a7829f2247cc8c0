"""Cluster graphs without their classes: kernel PCA, then k-means. Needs networkx."""

import networkx as nx
from sklearn.cluster import KMeans
from sklearn.decomposition import KernelPCA
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline

from skgraph import GraphletKernel

# Three models of network, with the same sizes and about the same density.
graphs, models = [], []
for n in range(60, 100):
    graphs += [
        nx.gnm_random_graph(n, 3 * n, seed=n),
        nx.barabasi_albert_graph(n, 3, seed=n),
        nx.watts_strogatz_graph(n, 6, 0.1, seed=n),
    ]
    models += ["random", "scale-free", "small-world"]

pipeline = make_pipeline(
    GraphletKernel(k=4, connected=True),
    KernelPCA(2, kernel="precomputed"),
    KMeans(3, n_init=10, random_state=0),
)
clusters = pipeline.fit_predict(graphs)
print(
    f"Agreement with the models (adjusted Rand index): {adjusted_rand_score(models, clusters):.1%}"
)
