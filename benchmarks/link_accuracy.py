"""Link prediction on the networks of Zhang and Chen 2018, with a tenth of the links held out."""

import argparse

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from benchmarks import THREADS
from benchmarks.runner import table_row
from devtools.data import SEAL, network
from skgraph import LinkPairFeaturizer
from skgraph.metrics import precision_at_k
from skgraph.model_selection import sample_pairs, split_edges


def auc(graph, seed):
    split = split_edges(graph, random_state=seed)
    trees = HistGradientBoostingClassifier(random_state=seed)
    on_split = make_pipeline(LinkPairFeaturizer(split.graph, n_jobs=THREADS), trees)
    on_split.fit(split.X_train, split.y_train)
    split_score = roc_auc_score(split.y_test, on_split.decision_function(split.X_test))
    X, y = sample_pairs(split.known_graph, random_state=seed)
    featurizer = LinkPairFeaturizer(split.known_graph, n_jobs=THREADS)
    features = featurizer.fit_transform(X)
    scores = trees.fit(features, y).decision_function(featurizer.transform(split.X_test))
    return {
        "Trained on `X_train`": split_score,
        "Trained on `sample_pairs(known_graph)`": roc_auc_score(split.y_test, scores),
        "The same, cross-validated": cross_val_score(trees, features, y, scoring="roc_auc").mean(),
    }


def precision(graph, seed):
    """At n, over all non-edges between nodes with an edge. The feature is picked in hindsight."""
    known = split_edges(graph, random_state=seed).known_graph
    featurizer = LinkPairFeaturizer(known, n_jobs=THREADS)
    X, y = sample_pairs(known, negative_ratio=20, random_state=seed)
    trees = HistGradientBoostingClassifier(
        learning_rate=0.05, l2_regularization=10, random_state=seed
    )
    trees.fit(featurizer.fit_transform(X), y)
    matrix = known.adjacency.toarray() > 0
    active = matrix.any(axis=1)
    pairs = np.argwhere(np.triu(~matrix & active & active[:, None], 1))
    truth, features = graph.adjacency.toarray()[tuple(pairs.T)] > 0, featurizer.transform(pairs)
    return {
        "The recipe": precision_at_k(truth, trees.decision_function(features)),
        "Best single feature": max(precision_at_k(truth, column) for column in features.T),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="?", choices=["auc", "precision"], default="auc")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    measure = {"auc": auc, "precision": precision}[arguments.measure]
    results = [[measure(network(name), seed) for seed in range(arguments.seeds)] for name in SEAL]
    print(table_row("", *SEAL, "Mean"), table_row("---", *["--:"] * 9), sep="\n")
    for key in results[0][0]:
        means = [np.mean([run[key] for run in runs]) for runs in results]
        print(table_row(key, *(f"{value:.3f}" for value in [*means, np.mean(means)])))


if __name__ == "__main__":
    main()
