"""The graphlets and their orbits, with slow counts that follow the definition."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from skgraph.graph.storage.values import Array

N_ORBITS = {2: 1, 3: 4, 4: 15, 5: 73}
Edges = tuple[tuple[int, int], ...]


class Graphlet(NamedTuple):
    name: str
    edges: Edges
    orbits: tuple[int, ...]  # of nodes 0, 1, …

    @property
    def size(self) -> int:
        return len(self.orbits)


def _graphlet(name: str, edges: str, *orbits: int) -> Graphlet:
    return Graphlet(name, tuple((int(edge[0]), int(edge[1])) for edge in edges.split()), orbits)


# G0 to G29 with the orbit numbers of Pržulj 2007. Only this numbering is a convention: every
# relation between the counts is derived.
GRAPHLETS = (
    _graphlet("edge", "01", 0, 0),
    _graphlet("path3", "01 12", 1, 2, 1),
    _graphlet("triangle", "01 12 02", 3, 3, 3),
    _graphlet("path4", "01 12 23", 4, 5, 5, 4),
    _graphlet("star4", "03 13 23", 6, 6, 6, 7),
    _graphlet("cycle4", "01 12 23 03", 8, 8, 8, 8),
    _graphlet("paw", "03 12 13 23", 9, 10, 10, 11),
    _graphlet("diamond", "02 03 12 13 23", 12, 12, 13, 13),
    _graphlet("clique4", "01 02 03 12 13 23", 14, 14, 14, 14),
    _graphlet("path5", "01 12 23 34", 15, 16, 17, 16, 15),
    _graphlet("fork", "04 13 23 34", 18, 19, 19, 21, 20),
    _graphlet("star5", "04 14 24 34", 22, 22, 22, 22, 23),
    _graphlet("bull", "01 02 04 12 23", 26, 25, 26, 24, 24),
    _graphlet("tadpole", "04 12 13 23 34", 27, 29, 29, 30, 28),
    _graphlet("cricket", "04 14 23 24 34", 31, 31, 32, 32, 33),
    _graphlet("cycle5", "01 12 23 34 04", 34, 34, 34, 34, 34),
    _graphlet("banner", "01 13 14 23 24", 35, 38, 36, 37, 37),
    _graphlet("dart", "01 12 13 14 23 24", 39, 42, 41, 40, 40),
    _graphlet("bowtie", "01 04 14 23 24 34", 43, 43, 43, 43, 44),
    _graphlet("kite", "01 13 14 23 24 34", 45, 47, 46, 48, 48),
    _graphlet("biclique", "02 03 04 12 13 14", 50, 50, 49, 49, 49),
    _graphlet("house", "01 03 04 12 23 34", 53, 51, 51, 53, 52),
    _graphlet("book", "03 04 13 14 23 24 34", 54, 54, 54, 55, 55),
    _graphlet("lollipop", "04 12 13 14 23 24 34", 56, 57, 57, 57, 58),
    _graphlet("gem", "01 04 12 13 14 23 34", 59, 61, 59, 60, 60),
    _graphlet("bridged_diamond", "02 03 04 12 13 14 24", 63, 63, 64, 62, 64),
    _graphlet("roofed_clique", "01 03 04 13 14 23 24 34", 66, 66, 65, 67, 67),
    _graphlet("wheel", "01 03 04 12 14 23 24 34", 68, 68, 68, 68, 69),
    _graphlet("near_clique5", "01 03 04 12 13 14 23 24 34", 70, 71, 70, 71, 71),
    _graphlet("clique5", "01 02 03 04 12 13 14 23 24 34", 72, 72, 72, 72, 72),
)


def connected_graphlets(max_size: int) -> list[Graphlet]:
    return [graphlet for graphlet in GRAPHLETS if graphlet.size <= max_size]


def induced_code(edges: Iterable[tuple[int, int]], nodes: tuple[int, ...]) -> tuple[int, int]:
    """A key for the subgraph on `nodes`, in that order: its size and a bit for each pair."""
    position = {node: index for index, node in enumerate(nodes)}
    pairs = (
        sorted((position[u], position[v])) for u, v in edges if u in position and v in position
    )
    return len(nodes), sum(1 << (high * (high - 1) // 2 + low) for low, high in pairs)


@cache
def orbits_by_code(max_size: int) -> dict[tuple[int, int], tuple[int, ...]]:
    return {
        induced_code(graphlet.edges, order): tuple(graphlet.orbits[node] for node in order)
        for graphlet in connected_graphlets(max_size)
        for order in permutations(range(graphlet.size))
    }


def orbits_by_enumeration(graphlet: Graphlet, max_size: int) -> Array:
    """The induced orbit counts of a graphlet's own nodes."""
    counts = np.zeros((graphlet.size, N_ORBITS[max_size]), dtype=np.int64)
    for size in range(2, graphlet.size + 1):
        for nodes in combinations(range(graphlet.size), size):
            if orbits := orbits_by_code(max_size).get(induced_code(graphlet.edges, nodes)):
                counts[nodes, orbits] += 1
    return counts
