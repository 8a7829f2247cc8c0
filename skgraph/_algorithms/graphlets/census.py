"""How often each graphlet, connected or not, is induced in each graph."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from math import prod
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.csr import Csr
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.graphlets.catalog import Edges, Graphlet, connected_graphlets, induced_code
from skgraph._algorithms.graphlets.orbits import orbit_counts
from skgraph.graph.storage.values import Array, IntArray

_NODE = Graphlet("node", (), (0,))
_SCALE = 120  # 5!, which clears every denominator
_INT64_NODES = 5000  # up to here, 120 C(n, 5) fits


class Shape(NamedTuple):
    """Any graph on few nodes, as its components' positions in the list of connected ones."""

    name: str
    size: int
    edges: Edges
    parts: tuple[int, ...]


@cache
def shapes(max_size: int) -> list[Shape]:
    """All graphs of 1 to `max_size` nodes; connected ones first."""
    connected = [_NODE, *connected_graphlets(max_size)]
    found = []
    for n_parts in range(1, max_size + 1):
        small = [i for i, part in enumerate(connected) if part.size + n_parts - 1 <= max_size]
        for parts in combinations_with_replacement(small[::-1] if n_parts > 1 else small, n_parts):
            size, edges = 0, list[tuple[int, int]]()
            for part in parts:
                edges += [(size + u, size + v) for u, v in connected[part].edges]
                size += connected[part].size
            if size <= max_size:
                name = "+".join(connected[part].name for part in parts)
                found.append(Shape(name, size, tuple(edges), parts))
    return found


def shapes_of_size(size: int, connected: bool) -> list[int]:
    return [
        position
        for position, shape in enumerate(shapes(size))
        if shape.size == size and (len(shape.parts) == 1 or not connected)
    ]


def graphlet_counts(
    graphs: Csr, offsets: IntArray, size: int, connected: bool, runner: Runner
) -> Array:
    """Return a row for each simple, undirected graph. Exact counts are rounded once to float64."""
    orbits, n_nodes = orbit_counts(graphs, size, runner), np.diff(offsets)
    graphlets = connected_graphlets(size)
    per_node = orbits[:, [graphlet.orbits[0] for graphlet in graphlets]]
    repeats = np.array([graphlet.orbits.count(graphlet.orbits[0]) for graphlet in graphlets])
    ratios = _ratios(size)[:, shapes_of_size(size, connected)]
    result = np.zeros((len(n_nodes), ratios.shape[1]))
    is_large = n_nodes > _INT64_NODES
    for chosen, dtype in ((~is_large & (n_nodes > 0), np.int64), (is_large, object)):
        if not chosen.any():
            continue
        rows = per_node[np.repeat(chosen, n_nodes)].astype(dtype, copy=False)
        totals = np.add.reduceat(rows, np.cumsum(n_nodes[chosen]) - n_nodes[chosen]) // repeats
        counts = [n_nodes[chosen].astype(dtype), *totals.T]
        # int64 products may wrap, but the sums are right modulo 2⁶⁴ and fit.
        products = np.column_stack([prod(counts[part] for part in s.parts) for s in shapes(size)])
        result[chosen] = products @ ratios.astype(dtype) // _SCALE
    return result


@cache
def _ratios(max_size: int) -> Array:
    """120 times the map from products of connected counts to the counts of all shapes.

    A product counts tuples of node sets, whose union induces some shape. So it is a fixed linear
    combination of the shapes' counts, which the shapes themselves suffice to determine.
    """
    every = shapes(max_size)
    shape_of = {
        induced_code(shape.edges, order): position
        for position, shape in enumerate(every)
        for order in permutations(range(shape.size))
    }
    induced = np.zeros((len(every), len(every)), dtype=np.int64)
    for row, shape in zip(induced, every):
        subsets = (s for k in range(shape.size) for s in combinations(range(shape.size), k + 1))
        found = Counter(shape_of[induced_code(shape.edges, subset)] for subset in subsets)
        row[list(found)] = list(found.values())
    products = np.column_stack([induced[:, shape.parts].prod(axis=1) for shape in every])
    ratios = np.rint(_SCALE * np.linalg.solve(products, induced)).astype(np.int64)
    if not np.array_equal(products @ ratios, _SCALE * induced):
        raise RuntimeError("The counts of disconnected graphlets were not determined exactly.")
    return ratios
