"""Predict friendships from the product of two people's Node2Vec vectors.

Give a file of "u v" lines, such as the Facebook circles of McAuley and Leskovec 2012. Without
one, a network is generated.
"""

import argparse

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from skgraph import Graph, Node2Vec, NodePairFeaturizer
from skgraph.model_selection import split_edges


def generate(n_people=600):
    """People live on a ring, and befriend those nearby."""
    people = np.arange(n_people).repeat(8)
    offsets = np.random.default_rng(0).geometric(0.1, len(people))
    return np.column_stack([people, (people + offsets) % n_people])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("edges", nargs="?")
path = parser.parse_args().edges
graph = Graph.from_edges(np.loadtxt(path, dtype=int) if path else generate())

# The embedding is trained on a graph that has neither the training links nor the test links.
split = split_edges(graph, train_size=0.1, keep_connected=True, random_state=0)
pairs = NodePairFeaturizer(Node2Vec(split.graph, n_jobs=-1, random_state=0), operator="hadamard")
model = make_pipeline(pairs, LogisticRegression(max_iter=500)).fit(split.X_train, split.y_train)
print(f"AUC: {roc_auc_score(split.y_test, model.decision_function(split.X_test)):.1%}")
