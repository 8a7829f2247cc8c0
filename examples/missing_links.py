"""Find missing interactions: hold out a tenth of a network's links, and rank all candidates.

Give a .mat file with the adjacency matrix as "net", such as Yeast.mat (von Mering et al. 2002).
Without one, a network of overlapping complexes is generated.
"""

import argparse

import numpy as np
from scipy.io import loadmat
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline

from skgraph import Graph, LinkPairFeaturizer, recommend_links
from skgraph.model_selection import sample_pairs, split_edges


def generate():
    rng = np.random.default_rng(0)
    member = rng.random((400, 90)) < 0.02
    joined = (member @ member.T) & (rng.random((400, 400)) < 0.6)
    return Graph.from_edges(np.argwhere(np.triu(joined, 1)))


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("network", nargs="?")
path = parser.parse_args().network
graph = Graph(loadmat(path)["net"]) if path else generate()

split = split_edges(graph, test_size=0.1, random_state=0)
known = split.known_graph
# Many negatives and small steps: the top of a ranking is decided by rare false alarms.
X, y = sample_pairs(known, negative_ratio=20, random_state=0)
trees = HistGradientBoostingClassifier(learning_rate=0.05, l2_regularization=10, random_state=0)
model = make_pipeline(LinkPairFeaturizer(known, n_jobs=-1), trees).fit(X, y)
auc = roc_auc_score(split.y_test, model.decision_function(split.X_test))
print(f"{graph}\nAUC against random non-edges, which flatters: {auc:.1%}")

missing = set(map(frozenset, split.X_test[split.y_test == 1].tolist()))
for name, scorer in (("resource allocation", "resource_allocation"), ("boosted trees", model)):
    best = recommend_links(known, scorer, k=len(missing)).pairs.tolist()
    share = np.mean([frozenset(pair) in missing for pair in best])
    print(f"Held-out links among the top {len(missing)}, by {name}: {share:.1%}")
print("Likeliest new links:", recommend_links(graph, model, k=5, candidates="near").pairs.tolist())
