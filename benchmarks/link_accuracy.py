"""Link prediction on the networks of Zhang and Chen 2018, with a tenth of the links held out."""

import argparse

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

from benchmarks import THREADS
from benchmarks.runner import table_row
from devtools.data import SEAL, data_path, network
from skgraph import Graph, LinkPairFeaturizer, Pairs
from skgraph.datasets import read_edgelist
from skgraph.metrics import precision_at_k
from skgraph.model_selection import sample_pairs, split_edges, split_edges_by_time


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
    trees = careful_trees(seed)
    trees.fit(featurizer.fit_transform(X), y)
    return ranked(trees, featurizer, known, graph)


def ranked(trees, featurizer, known, whole):
    """`whole` has the nodes of `known` in the same order, and the links to find."""
    matrix = known.adjacency.toarray() > 0
    active = matrix.any(axis=1)
    pairs = np.argwhere(np.triu(~matrix & active & active[:, None], 1))
    truth = whole.adjacency.toarray()[tuple(pairs.T)] > 0
    features = featurizer.transform(Pairs(known, known.node_ids[pairs]))
    return {
        "The recipe": precision_at_k(truth, trees.decision_function(features)),
        "Best single feature": max(precision_at_k(truth, column) for column in features.T),
    }


def next_month(graph, seed):
    """Trained on the new contacts of days 45 to 60, and tested on those of days 60 to 90."""
    days = graph.edge_times.min() + 86_400 * np.array([45, 60, 90])
    windows = dict(zip(("train_start", "cutoff", "test_end"), days))
    split = split_edges_by_time(graph, **windows, negative_ratio=20, random_state=seed)
    featurizer, trees = LinkPairFeaturizer(split.graph, n_jobs=THREADS), careful_trees(seed)
    trees.fit(featurizer.fit_transform(split.X_train), split.y_train)
    new = Graph.from_edges(split.X_test[split.y_test == 1], nodes=split.known_graph.node_ids)
    return ranked(trees, featurizer, split.known_graph, new)


def careful_trees(seed):
    return HistGradientBoostingClassifier(
        learning_rate=0.05, l2_regularization=10, random_state=seed
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", nargs="?", choices=["auc", "precision", "time"], default="auc")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    if arguments.measure == "time":
        graph = read_edgelist(data_path("networks/snap/CollegeMsg.txt.gz"), time=2)
        runs = [next_month(graph, seed) for seed in range(arguments.seeds)]
        for key in runs[0]:
            print(table_row(key, f"{np.mean([run[key] for run in runs]):.4f}"))
        return
    measure = {"auc": auc, "precision": precision}[arguments.measure]
    results = [[measure(network(name), seed) for seed in range(arguments.seeds)] for name in SEAL]
    print(table_row("", *SEAL, "Mean"), table_row("---", *["--:"] * 9), sep="\n")
    for key in results[0][0]:
        means = [np.mean([run[key] for run in runs]) for runs in results]
        print(table_row(key, *(f"{value:.3f}" for value in [*means, np.mean(means)])))


if __name__ == "__main__":
    main()
