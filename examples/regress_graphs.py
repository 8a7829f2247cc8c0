"""Graph regression with kernel ridge: predict the spectral radius of generated graphs."""

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline

from skgraph import GraphletKernel, KernelSum, WLKernel
from skgraph.datasets import make_graph_classification

graphs, _ = make_graph_classification(600, random_state=0)
radius = np.array([np.linalg.eigvalsh(graph.adjacency.toarray())[-1] for graph in graphs])
train, test, y_train, y_test = train_test_split(graphs, radius, random_state=0)

kernel = KernelSum(
    [("wl", WLKernel(initial_labels="uniform")), ("graphlets", GraphletKernel(k=5, connected=True))]
)
search = GridSearchCV(
    make_pipeline(kernel, KernelRidge(kernel="precomputed")),
    {"kernelsum__weights": [[1, 0], [0, 1], [1, 10]], "kernelridge__alpha": [0.001, 0.1]},
    cv=3,
).fit(train, y_train)
print(f"Chosen: {search.best_params_}\nHeld-out R2: {search.score(test, y_test):.1%}")
