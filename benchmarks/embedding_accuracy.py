"""Node2Vec on the tasks of Grover and Leskovec 2016, at the default settings and their p and q."""

import argparse
import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits

from benchmarks import THREADS
from benchmarks.runner import table_row
from devtools.data import labelled_network, network
from skgraph import Node2Vec, NodePairFeaturizer, random_walks
from skgraph.model_selection import split_edges

BIASES = {"BlogCatalog": (0.25, 0.25), "PPI": (4, 1), "Wikipedia": (4, 0.5)}


def macro_f1(vectors, labels, seed, n_splits=3):
    """Half of the nodes are labelled. A test node gets as many labels as it has."""
    scores = []
    for split in range(n_splits):
        X, X_test, y, y_test = train_test_split(
            vectors, labels, test_size=0.5, random_state=10 * seed + split
        )
        with threadpool_limits(1), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Label not")  # some labels have only a few nodes
            model = OneVsRestClassifier(LogisticRegression(max_iter=500)).fit(X, y)
        ranks = np.argsort(np.argsort(-model.predict_proba(X_test)))
        chosen = ranks < y_test.sum(axis=1, keepdims=True)
        scores.append(f1_score(y_test, chosen, average="macro", zero_division=0))
    return np.mean(scores)


def our_vectors(graph, p, q, seed):
    return Node2Vec(p=p, q=q, n_jobs=THREADS, random_state=seed).fit_transform(graph)


def gensim_vectors(graph, p, q, seed):
    """gensim at the settings of the paper's code, on our walks."""
    from gensim.models import Word2Vec

    walks = random_walks(graph, p=p, q=q, random_state=seed)
    sentences = np.random.default_rng(seed).permutation(walks).tolist()
    options = {"vector_size": 128, "window": 10, "min_count": 0, "sg": 1, "epochs": 1}
    vectors = Word2Vec(sentences, workers=THREADS, seed=seed, **options).wv
    return vectors.vectors[[vectors.key_to_index[node] for node in range(graph.n_nodes)]]


def facebook_auc(seed):
    """Half of the edges are held out. Half of those train the classifier."""
    split = split_edges(
        network("Facebook"), 0.25, train_size=0.25, keep_connected=True, random_state=seed
    )
    embedding = Node2Vec(split.graph, n_jobs=THREADS, random_state=seed)
    model = make_pipeline(NodePairFeaturizer(embedding), LogisticRegression(max_iter=500))
    model.fit(split.X_train, split.y_train)
    return roc_auc_score(split.y_test, model.decision_function(split.X_test))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=[*BIASES, "Facebook"])
    parser.add_argument("--gensim", action="store_true", help="train with gensim instead")
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    embed, seeds = gensim_vectors if arguments.gensim else our_vectors, range(arguments.seeds)
    for name in arguments.sets:
        if name in BIASES:
            graph, labels = labelled_network(name)
            scores = [macro_f1(embed(graph, *BIASES[name], seed), labels, seed) for seed in seeds]
        elif arguments.gensim:
            continue
        else:
            scores = [facebook_auc(seed) for seed in seeds]
        print(table_row(name, f"{np.mean(scores):.4f} ± {np.std(scores):.4f}"), flush=True)


if __name__ == "__main__":
    main()
