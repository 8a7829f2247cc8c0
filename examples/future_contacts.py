"""Predict next month's new contacts from a log of messages.

Give a file of "sender receiver unix_time" lines, such as CollegeMsg (Panzarasa, Opsahl and Carley
2009). Without one, a log is generated.
"""

import argparse

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from skgraph import Graph, LinkPairFeaturizer, Pairs, recommend_links
from skgraph.metrics import mean_reciprocal_rank
from skgraph.model_selection import split_edges_by_time

DAY = 86_400


def generate(n_people=600, n_messages=8000):
    """Active people write more, and mostly within their circle of thirty."""
    rng = np.random.default_rng(0)
    activity = rng.lognormal(size=n_people)
    sender, stranger = rng.choice(n_people, (2, n_messages), p=activity / activity.sum())
    friend = sender // 30 * 30 + rng.integers(30, size=n_messages)
    receiver = np.where(rng.random(n_messages) < 0.7, friend, stranger)
    return np.column_stack([sender, receiver, rng.integers(120 * DAY, size=n_messages)])


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("log", nargs="?")
path = parser.parse_args().log
messages = np.loadtxt(path, dtype=int) if path else generate()
graph = Graph.from_edges(messages, time=2)

now = messages[:, 2].min() + 60 * DAY
split = split_edges_by_time(
    graph,
    train_start=now - 15 * DAY,
    cutoff=now,
    test_end=now + 30 * DAY,
    negative_ratio=20,
    random_state=0,
)
trees = HistGradientBoostingClassifier(learning_rate=0.05, l2_regularization=10, random_state=0)
model = make_pipeline(LinkPairFeaturizer(split.graph, n_jobs=-1), trees)
model.fit(split.X_train, split.y_train)

# Trained on an older graph, and applied to all that is known at the cut-off.
scores = model.decision_function(Pairs(split.known_graph, split.X_test))
print(f"{split.y_test.sum()} new contacts; {split.n_unseen} more involve someone not seen before")
print(f"AUC: {roc_auc_score(split.y_test, scores):.1%}")
rank = mean_reciprocal_rank(split.y_test, scores, groups=split.X_test[:, 0])
print(f"Mean reciprocal rank among a person's sampled non-contacts: {rank:.2f}")
people = split.known_graph.node_ids[:2]
print(
    "Suggestions:",
    recommend_links(split.known_graph, model, k=3, per_node=True, nodes=people).pairs.tolist(),
)
