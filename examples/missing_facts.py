"""Complete a knowledge graph.

Give a folder with train.txt, valid.txt and test.txt, of "head<TAB>relation<TAB>tail" lines, such
as UMLS (McCray 2003). Without one, a family tree is generated.
"""

import argparse
from pathlib import Path

import numpy as np

from skgraph import TripleEmbedding
from skgraph.model_selection import split_triples


def read(folder):
    paths = (next(folder.glob(f"{part}.txt*")) for part in ("train", "valid", "test"))
    return [np.loadtxt(path, dtype=str, delimiter="\t", comments=None) for path in paths]


def generate(n_people=200):
    """Each person from the fifth on is one of the four children of an earlier one."""
    parent, facts = {child: child // 4 - 1 for child in range(4, n_people)}, []
    for child, elder in parent.items():
        facts += [(elder, "parent of", child), (child, "child of", elder)]
        facts += [(child, "sibling of", c) for c in parent if parent[c] == elder and c != child]
    rest, test = split_triples(facts, 0.05, random_state=0)
    return *split_triples(rest, 0.05, random_state=0), test


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path)
folder = parser.parse_args().folder
train, valid, test = read(folder) if folder else generate()

models = [TripleEmbedding(name, n_jobs=-1, random_state=0) for name in ("complex", "distmult")]
best = max(models, key=lambda model: model.fit(train).score(valid))
result = best.evaluate(test, known=valid)
print(f"{best.model}. Test MRR: {result.mrr:.1%}; hits at 10: {result.hits[10]:.1%}")
print(f"{result.n_unseen} test triples have an entity that training lacks, and count as misses.")
head, relation, _ = train[0]
print(f"New answers to ({head}, {relation}, ?):", best.top_tails(head, relation, k=3))
