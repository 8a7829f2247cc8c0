"""The connected motifs on a few nodes, derived from their definition.

A labelled digraph's code has two bits for each pair i < j: 1 for i → j, and 2 for j → i.
"""

from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.graphlets.catalog import Edges, connected_graphlets
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array


class Motif(NamedTuple):
    name: str
    familiar_name: str  # or the name again
    edges: Edges


# Names are conventions: Holland and Leinhardt's triad codes, and the words of Milo et al. 2002.
_TRIADS = {
    "021D": ("01 02", "fan-out"),
    "021U": ("02 12", "fan-in"),
    "021C": ("01 12", "three-chain"),
    "111D": ("01 10 21", ""),
    "111U": ("01 10 12", ""),
    "030T": ("01 02 12", "feed-forward loop"),
    "030C": ("01 12 20", "three-node feedback loop"),
    "201": ("01 10 12 21", ""),
    "120D": ("01 02 12 21", "regulated mutual dyad"),
    "120U": ("01 10 02 12", "regulating mutual dyad"),
    "120C": ("01 12 02 20", ""),
    "210": ("01 12 21 02 20", ""),
    "300": ("01 10 12 21 02 20", "fully connected triad"),
}
_TETRADS = {
    "bi-fan": "02 03 12 13",
    "bi-parallel": "01 02 13 23",
    "four-chain": "01 12 23",
    "four-node feedback loop": "01 12 23 30",
}


def _parsed(arcs: str) -> Edges:
    return tuple((int(arc[0]), int(arc[1])) for arc in arcs.split())


def _shift(low: int, high: int) -> int:
    return 2 * (high * (high - 1) // 2 + low)


def code_of(arcs: Edges) -> int:
    return sum(1 << _shift(min(arc), max(arc)) + (arc[0] > arc[1]) for arc in arcs)


@cache
def _numbers(size: int) -> Array:
    """For each code, its least adjacency matrix read as a number, or 0 if it is not connected."""
    codes = np.arange(4 ** (size * (size - 1) // 2))
    matrices = np.zeros((len(codes), size, size), np.int64)
    for arc in permutations(range(size), 2):
        matrices[:, arc[0], arc[1]] = codes & code_of((arc,)) > 0
    bit_values = 1 << np.arange(size * size).reshape(size, size)
    orders = map(list, permutations(range(size)))
    numbers = np.min(
        [np.tensordot(matrices, bit_values[order][:, order]) for order in orders], axis=0
    )
    steps = matrices + matrices.transpose(0, 2, 1) + np.eye(size, dtype=np.int64)
    return numbers * np.linalg.matrix_power(steps, size).all(axis=(1, 2))


@cache
def motifs(size: int, directed: bool) -> tuple[Motif, ...]:
    if not directed:
        return tuple(
            Motif(g.name, g.name, g.edges) for g in connected_graphlets(size) if g.size == size
        )
    if size == 3:
        return tuple(
            Motif(code, word or code, _parsed(arcs)) for code, (arcs, word) in _TRIADS.items()
        )
    known = {_numbers(size)[code_of(_parsed(arcs))]: name for name, arcs in _TETRADS.items()}
    found = []
    for number in np.unique(_numbers(size))[1:].tolist():
        arcs = tuple(divmod(bit, size) for bit in range(size * size) if number >> bit & 1)
        name = known.get(number, f"id{number}")
        found.append(Motif(name, name, _parsed(_TETRADS[name]) if number in known else arcs))
    return tuple(found)


@cache
def motif_of_code(size: int) -> Array:
    """Map each code to its position among the directed motifs, or past them if not connected."""
    numbers, every = _numbers(size), motifs(size, True)
    position = np.full(numbers.max() + 1, len(every))
    position[[numbers[code_of(motif.edges)] for motif in every]] = range(len(every))
    return frozen(position[numbers])


@cache
def induced_from_loose(size: int) -> Array:
    """Return the integer matrix that turns non-induced counts into induced ones."""
    every, pairs = motifs(size, True), list(combinations(range(size), 2))
    masks = [
        sum(3 << _shift(*p) for p, kept in zip(pairs, keeps) if kept)
        for keeps in product((0, 1), repeat=len(pairs))
    ]
    parts = np.zeros((len(every), len(every) + 1), np.int64)
    for row, motif in zip(parts, every):
        np.add.at(
            row, motif_of_code(size)[np.unique(np.bitwise_and(masks, code_of(motif.edges)))], 1
        )
    # A motif contains itself once and otherwise only sparser ones, so the inverse is integral.
    return frozen(np.rint(np.linalg.inv(parts[:, :-1])).astype(np.int64))
