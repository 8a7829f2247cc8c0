"""Why the Medici stand out in the marriages of Florence's families (Padgett and Ansell 1993).

Needs networkx, which ships the data.
"""

import networkx as nx
import numpy as np

from skgraph import NodeFeatureTransformer, connected_components, subgraph

marriages = nx.florentine_families_graph()
families = np.array(marriages.nodes)
transformer = NodeFeatureTransformer(marriages)
table, names = transformer.fit_transform(families), transformer.get_feature_names_out()

print(f"{'':14}" + "".join(f"{name:>13}" for name in names))
for row in np.argsort(-table[:, -1]):
    print(f"{families[row]:14}" + "".join(f"{value:13.2f}" for value in table[row]))

is_medici = families == "Medici"
print("\nThe Medici against the best of the others:")
for name, column in zip(names, table.T):
    print(f"  {name}: {column[is_medici][0] / column[~is_medici].max():.2f} times")
sizes = np.bincount(connected_components(subgraph(marriages, families[~is_medici])))
print(
    "Their lead is largest in betweenness: they married families that did not marry each other.\n"
    f"Without them the network falls into parts of {sizes.tolist()} families."
)
