"""Random graphs with given degrees, by pairing all stubs at random."""

import numpy as np
from scipy import sparse

from skgraph._algorithms.motifs.skeleton import Skeleton
from skgraph.graph.storage.values import Array, IntArray


def paired_at_random(
    graph: Skeleton, directed: bool, sides: IntArray | None, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The two ends of each edge, loops and repeats included."""
    sources, targets = graph.arcs()
    if not directed and sides is None:
        stubs = rng.permutation(sources)
        return stubs[0::2], stubs[1::2]
    groups = np.zeros(len(sources), bool) if sides is None else sides[sources] > 0
    for group in groups, ~groups:
        targets[group] = rng.permutation(targets[group])
    return (sources, targets) if directed else (sources[groups], targets[groups])


class Configurer:
    """Draws simple graphs, by erasing the loops and repeats."""

    def __init__(self, graph: Skeleton, directed: bool, sides: Array | None) -> None:
        self.graph, self.directed, self.sides = graph, directed, sides

    def __sizeof__(self) -> int:
        return 5 * len(self.graph.neighbors)  # Dask sends an argument once if it is large

    def sample(self, seed: int, first: int, count: int) -> list[Skeleton]:
        return [self._one(np.random.default_rng([seed, first + row])) for row in range(count)]

    def _one(self, rng: np.random.Generator) -> Skeleton:
        ends = np.array(paired_at_random(self.graph, self.directed, self.sides, rng), np.int32)
        ends = ends[:, ends[0] != ends[1]]
        ends = ends if self.directed else np.hstack([ends, ends[::-1]])
        shape = (self.graph.graph.n_nodes,) * 2
        return Skeleton.of(sparse.csr_array((np.ones(ends.shape[1], bool), tuple(ends)), shape))
