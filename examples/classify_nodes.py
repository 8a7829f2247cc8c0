"""Classify papers from their citations alone, with a search over Node2Vec's p and q.

Give the folder of the Cora files (McCallum et al. 2000). Without one, a network is generated.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline

from skgraph import Graph, Node2Vec


def read(folder):
    papers = np.loadtxt(folder / "cora.content.gz", dtype=str, usecols=(0, -1))
    citations = np.loadtxt(folder / "cora.cites.gz", dtype=str)
    return Graph.from_edges(citations), papers[:, 0], papers[:, 1]


def generate(n_papers=600, n_fields=4):
    """Three citations in four stay within a field."""
    rng, citing = np.random.default_rng(0), np.arange(n_papers).repeat(4)
    anyone = rng.integers(n_papers, size=len(citing))
    colleague = anyone - anyone % n_fields + citing % n_fields
    cited = np.where(rng.random(len(citing)) < 0.75, colleague, anyone)
    graph = Graph.from_edges(np.column_stack([citing, cited]))
    return graph, graph.node_ids, graph.node_ids % n_fields


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path)
folder = parser.parse_args().folder
graph, papers, fields = read(folder) if folder else generate()
known, new, known_fields, new_fields = train_test_split(papers, fields, random_state=0)

# The embedding never sees a label, so one fit serves all folds and all values of C.
embedding = Node2Vec(graph, n_jobs=-1, random_state=0)
grid = {"node2vec__p": [0.5, 2], "node2vec__q": [0.5, 2], "logisticregression__C": [0.1, 1]}
search = GridSearchCV(make_pipeline(embedding, LogisticRegression(max_iter=500)), grid, cv=3)
search.fit(known, known_fields)
print(search.best_params_)
print(f"Accuracy: {search.score(new, new_fields):.1%}")
print(f"Most like paper {papers[0]}:", search.best_estimator_[0].most_similar(papers[0], k=3))
