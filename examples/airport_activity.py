"""Predict how busy an airport is from structure alone, in a network that training never saw.

Give the folder of the struc2vec airport files (Ribeiro, Saverese and Figueiredo 2017). Without
one, two route networks are generated.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from skgraph import Graph, NodeFeatureTransformer, Nodes


def read(folder, region):
    graph = Graph.from_edges(np.loadtxt(folder / f"{region}-airports.edgelist"))
    ids, activity = np.loadtxt(folder / f"labels-{region}-airports.txt", dtype=int, skiprows=1).T
    return Nodes(graph, ids), activity


def generate(n_airports, seed):
    """Routes join airports in proportion to their traffic, whose quartile is the class."""
    rng = np.random.default_rng(seed)
    traffic = rng.lognormal(sigma=1.3, size=n_airports)
    routes = rng.choice(n_airports, (10 * n_airports, 2), p=traffic / traffic.sum())
    quartile = 4 * traffic.argsort().argsort() // n_airports
    return Nodes(Graph.from_edges(routes, nodes=range(n_airports))), quartile


def ranks(graph):
    """Raw values depend on a network's size and density. Ranks within the network carry over."""
    features = ["degree", "core_number", "pagerank", "eigenvector", "closeness", "betweenness"]
    table = NodeFeatureTransformer(features=features).fit_transform(graph)
    return rankdata(table.round(10), axis=0) / graph.n_nodes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    folder = parser.parse_args().folder
    if folder is None:
        networks = {"large": generate(800, 0), "small": generate(300, 1)}
    else:
        networks = {region: read(folder, region) for region in ("usa", "europe", "brazil")}
    model = make_pipeline(
        NodeFeatureTransformer(features=[ranks]), LogisticRegression(C=10, max_iter=1000)
    )
    home, *others = networks
    scores = cross_val_score(
        model, *networks[home], cv=StratifiedKFold(shuffle=True, random_state=0)
    )
    print(f"Four classes, so chance is 25%.\nWithin {home}: {scores.mean():.1%}")
    model.fit(*networks[home])
    for name in others:
        print(f"Trained on {home}, applied to {name}: {model.score(*networks[name]):.1%}")


if __name__ == "__main__":
    main()
