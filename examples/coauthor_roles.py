"""Find the roles in a co-authorship network, and see who keeps theirs when it is known in part.

Give an edge list, such as CA-GrQc (Leskovec, Kleinberg and Faloutsos 2007). Without one, a network
is generated.
"""

import argparse
from itertools import combinations

import numpy as np

from skgraph import Graph, RolX
from skgraph.datasets import read_edgelist
from skgraph.model_selection import split_edges


def generate(n_papers=500):
    """A paper has one or two of sixty professors and a few students. Some are large projects."""
    rng, edges = np.random.default_rng(0), []
    for paper in range(n_papers):
        professors = rng.integers(60, size=rng.integers(1, 3))
        n_students = 12 if paper % 40 == 0 else rng.integers(1, 3)
        students = [f"student {paper}.{i}" for i in range(n_students)]
        edges += combinations([*(f"professor {p}" for p in professors), *students], 2)
    return Graph.from_edges(edges)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("edges", nargs="?")
path = parser.parse_args().edges
graph = read_edgelist(path) if path else generate()

model = RolX().fit(graph)
roles, measures = model.predict(graph), model.role_measures()
print("Each measure, as a multiple of its mean:", *measures.names)
for role, ratios in enumerate(measures.ratios):
    typical = graph.node_ids[model.transform(graph)[:, role].argmax()]
    print(f"Role {role}: {np.sum(roles == role):5} authors, such as {typical}:", ratios.round(2))
print("Who works with whom:", model.role_affinity().round(2), sep="\n")

# The roles are frozen, so they mean the same in another graph.
partial = split_edges(graph, random_state=0).known_graph
print(f"Authors who keep their role: {np.mean(model.predict(partial) == roles):.1%}")
