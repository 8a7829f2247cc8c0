"""One step of skip-gram with negative sampling (Mikolov et al. 2013), on a tile of vectors.

The windows of three nearby centres share their five negatives (Ji et al. 2016 share them within
one window). So a dozen inputs meet the same eight outputs, and the step is three small matrix
products whose sums stay in registers. A vector is `width` consecutive rows of a table of lanes,
and is named by its first row.
"""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.hashing import new_stream
from skgraph._algorithms.core.jit import helper, inlined
from skgraph._algorithms.core.simd import (
    SINGLE_LANES,
    Lanes,
    Row,
    aligned_zeros,
    clipped,
    filled,
    load,
    multiply_add,
    store,
    totals,
)
from skgraph.graph.storage.values import Array, FloatArray, IntArray

TILE, CENTRES = SINGLE_LANES, 3


class Scratch(NamedTuple):
    """One thread's working arrays for a step."""

    stream: IntArray
    centres: IntArray  # nodes
    members: IntArray  # the inputs
    tile: IntArray  # the outputs
    paired: FloatArray  # [member, centre] is 1 if they are a pair, else 0
    patterns: FloatArray  # [centre, slot] is the rate at which its pairs train against that output
    labels: FloatArray  # [0, slot]
    rates: FloatArray  # [member, slot]
    errors: FloatArray  # [member, slot]

    @classmethod
    def of(cls, seed: int, n_members: int) -> "Scratch":
        room = n_members + 1
        lists = (aligned_zeros((size,), np.int64) for size in (CENTRES, room, TILE))
        tables = (
            aligned_zeros((size, TILE), np.float32) for size in (room, CENTRES, 1, room, room)
        )
        return cls(new_stream(seed), *lists, *tables)


def padded_vectors(n_nodes: int, n_components: int) -> Array:
    """Zeros, with rows of whole cache lines. The padding stays zero in training."""
    return aligned_zeros((n_nodes, -(-n_components // 16) * 16), np.float32)


@inlined
def set_tile(
    scratch: Scratch,
    width: int,
    negatives: IntArray,
    start: int,
    n_negative: int,
    first: int,
    rate: float,
) -> None:
    """Choose a step's eight outputs, from position `first` in: the centres, then the negatives."""
    for slot in range(TILE):
        number = first + slot
        is_negative = CENTRES <= number < CENTRES + n_negative
        node = (
            negatives[start + number - CENTRES]
            if is_negative
            else scratch.centres[number % CENTRES]
        )
        scratch.tile[slot], scratch.labels[0, slot] = node * width, number < CENTRES
        for centre in range(CENTRES):
            counts = (number == centre) | (is_negative & (node != scratch.centres[centre]))
            scratch.patterns[centre, slot] = rate * counts


@inlined
def _constant(value: float) -> Lanes:
    return filled(np.float32(value))


@inlined
def _sigmoid(z: Lanes) -> Lanes:
    """Approximate σ(z) to 10⁻⁶, from e⁻ᶻ = (e^(−z/32))³² and five terms of the series."""
    one, x = _constant(1), clipped(z, _constant(-15), _constant(15)) * _constant(-1 / 32)
    power = multiply_add(multiply_add(x, _constant(1 / 24), _constant(1 / 6)), x, _constant(1 / 2))
    power = multiply_add(multiply_add(power, x, one), x, one)
    for _ in range(5):
        power = power * power
    return one / (one + power)


@inlined
def _dot_line(x: Lanes, y: Lanes, table: FloatArray, row: int, part: int, total: Lanes) -> Lanes:
    total = multiply_add(x, load(table, (row, part)), total)
    return multiply_add(y, load(table, (row, part, 1)), total)


@helper
def find_errors(
    inputs: FloatArray, outputs: FloatArray, width: int, scratch: Scratch, n_members: int
) -> None:
    """errors[i, j] = rates[i, j] × (labels[j] − σ(input i · output j))."""
    tile, errors = scratch.tile, scratch.errors
    for member in range(np.uint64(n_members)):
        # Each pass reads a cache line. The eight sums are separate variables, to stay in registers.
        a = b = c = d = e = f = g = h = _constant(0)
        row = scratch.members[member]
        for part in range(0, width, 2):
            x, y = load(inputs, (row, part)), load(inputs, (row, part, 1))
            a = _dot_line(x, y, outputs, tile[0], part, a)
            b = _dot_line(x, y, outputs, tile[1], part, b)
            c = _dot_line(x, y, outputs, tile[2], part, c)
            d = _dot_line(x, y, outputs, tile[3], part, d)
            e = _dot_line(x, y, outputs, tile[4], part, e)
            f = _dot_line(x, y, outputs, tile[5], part, f)
            g = _dot_line(x, y, outputs, tile[6], part, g)
            h = _dot_line(x, y, outputs, tile[7], part, h)
        store(errors, member, totals((a, b, c, d, e, f, g, h)))
    for member in range(np.uint64(n_members)):
        rates = _constant(0)
        for centre in range(CENTRES):
            pattern = load(scratch.patterns, centre)
            rates = multiply_add(filled(scratch.paired[member, centre]), pattern, rates)
        store(scratch.rates, member, rates)
        store(errors, member, rates * (load(scratch.labels, 0) - _sigmoid(load(errors, member))))


@inlined
def _add_gradient(
    error: float, before: Lanes, after: Lanes, output: Lanes, change: Lanes
) -> tuple[Lanes, Lanes]:
    """Add one pair's gradient to the input `after` and to the output's pending `change`."""
    lanes = filled(error)
    return multiply_add(lanes, output, after), multiply_add(lanes, before, change)


@inlined
def _add(table: FloatArray, row: Row, change: Lanes) -> None:
    store(table, row, load(table, row) + change)


@helper
def move_both(
    inputs: FloatArray, outputs: FloatArray, width: int, scratch: Scratch, n_members: int
) -> None:
    """Apply the gradient step that `find_errors` prepared, to the inputs and the outputs."""
    members, tile, errors = scratch.members, scratch.tile, scratch.errors
    for part in range(width):
        old = (
            load(outputs, (tile[0], part)),
            load(outputs, (tile[1], part)),
            load(outputs, (tile[2], part)),
            load(outputs, (tile[3], part)),
            load(outputs, (tile[4], part)),
            load(outputs, (tile[5], part)),
            load(outputs, (tile[6], part)),
            load(outputs, (tile[7], part)),
        )
        a = b = c = d = e = f = g = h = _constant(0)
        for member in range(np.uint64(n_members)):
            x = load(inputs, (members[member], part))
            moved, a = _add_gradient(errors[member, 0], x, x, old[0], a)
            moved, b = _add_gradient(errors[member, 1], x, moved, old[1], b)
            moved, c = _add_gradient(errors[member, 2], x, moved, old[2], c)
            moved, d = _add_gradient(errors[member, 3], x, moved, old[3], d)
            moved, e = _add_gradient(errors[member, 4], x, moved, old[4], e)
            moved, f = _add_gradient(errors[member, 5], x, moved, old[5], f)
            moved, g = _add_gradient(errors[member, 6], x, moved, old[6], g)
            moved, h = _add_gradient(errors[member, 7], x, moved, old[7], h)
            store(inputs, (members[member], part), moved)
        _add(outputs, (tile[0], part), a)
        _add(outputs, (tile[1], part), b)
        _add(outputs, (tile[2], part), c)
        _add(outputs, (tile[3], part), d)
        _add(outputs, (tile[4], part), e)
        _add(outputs, (tile[5], part), f)
        _add(outputs, (tile[6], part), g)
        _add(outputs, (tile[7], part), h)


@helper
def move_first_input(inputs: FloatArray, outputs: FloatArray, width: int, scratch: Scratch) -> None:
    """Apply the gradient step to the input at row 0 only. The outputs stay frozen."""
    for part in range(width):
        moved = load(inputs, part)
        for slot in range(TILE):
            output = load(outputs, scratch.tile[slot] + part)
            moved = multiply_add(filled(scratch.errors[0, slot]), output, moved)
        store(inputs, part, moved)
