"""Find the circuits that a gene regulation network has more often than chance allows.

Give a file of "target regulator" lines, such as that of E. coli (Shen-Orr et al. 2002). Without
one, a network is generated.
"""

import argparse

import numpy as np

from skgraph import Graph, count_motifs, motif_instances, motif_significance
from skgraph.datasets import read_edgelist


def generate(n_genes=400, n_regulators=80):
    """Each gene has a regulator. One in eight also has that regulator's own."""
    rng = np.random.default_rng(0)
    regulator = rng.integers(np.clip(np.arange(n_genes), 1, n_regulators))
    arcs = [(regulator[gene], gene) for gene in range(1, n_genes)]
    arcs += [(regulator[regulator[gene]], gene) for gene in range(n_regulators, n_genes, 8)]
    return Graph.from_edges(arcs, directed=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("arcs", nargs="?")
path = parser.parse_args().arcs
graph = read_edgelist(path, directed=True, source=1, target=0) if path else generate()

print(motif_significance(graph, n_null=1000, random_state=0))
print("Feed-forward loops:", motif_instances(graph, "feed-forward loop", limit=3).tolist())
print("bi-fan:", count_motifs(graph, size=4)["bi-fan"])
