"""The skip-gram steps of some walks, for one block of inputs and one of outputs."""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE, ZERO, fetch, signed
from skgraph._algorithms.core.hashing import below, draw, mix
from skgraph._algorithms.core.jit import compiled, helper, inlined
from skgraph._algorithms.core.simd import SINGLE_LANES
from skgraph._algorithms.embedding.alias import pick
from skgraph._algorithms.embedding.skipgram_step import (
    CENTRES,
    TILE,
    Scratch,
    find_errors,
    move_both,
    set_tile,
)
from skgraph._algorithms.embedding.walker import END
from skgraph.graph.storage.values import FloatArray, IntArray

_LOSS_EVERY = 16  # walks
_NOWHERE = 2**62


class Model(NamedTuple):
    inputs: FloatArray  # a table of lanes, with `width` rows for each node
    outputs: FloatArray
    width: int
    negative_table: IntArray
    window: int
    n_negative: int


class Blocks(NamedTuple):
    """A partition of the nodes by a hash, and the two of its blocks that a thread trains."""

    key: np.uint64
    n_blocks: int
    of_inputs: int
    of_outputs: int


class Places(NamedTuple):
    """Positions in the current walk."""

    inputs: IntArray  # those in the input block, followed by _NOWHERE
    centres: IntArray  # those in the output block
    n_inputs_before: IntArray  # for every position


@inlined
def _block(node: int, key: np.uint64, n_blocks: int) -> int:
    """Hash a node to its block. Eight nodes share one, since the processor reads ahead."""
    return below(mix(key + np.uint64(node >> 3)), n_blocks)


@inlined
def _fetch(table: FloatArray, width: int, node: int) -> None:
    for part in range(0, width, 2):
        fetch(table, (node * width + part) * SINGLE_LANES)


@helper
def _loss(scratch: Scratch, n_members: int) -> tuple[float, float]:
    """The loss of a step and its number of pairs, both times the learning rate."""
    loss = n_pairs = 0.0
    for member in range(n_members):
        for slot in range(TILE):
            rate = scratch.rates[member, slot]
            if rate:
                loss -= rate * np.log(max(1 - abs(scratch.errors[member, slot] / rate), 1e-7))
                n_pairs += rate * scratch.labels[0, slot]
    return loss, n_pairs


@inlined
def _set_windows(
    scratch: Scratch, width: int, walk: IntArray, places: Places, first: int, last: int, reach: int
) -> int:
    """List the inputs within `reach` of the centres `first` … `last`, and return their number."""
    centres = places.centres[first], places.centres[min(first + 1, last)], places.centres[last]
    for centre in range(CENTRES):
        scratch.centres[centre] = walk[centres[centre]]
    second, third = reach * (last > first), reach * (last > first + 1)  # 0 for a missing centre
    reaches = np.uint64(reach), np.uint64(second), np.uint64(third)
    n_members, position = ZERO, np.uint64(places.n_inputs_before[max(centres[0] - reach, 0)])
    while places.inputs[position] <= centres[-1] + reach:
        place, is_paired = places.inputs[position], False
        for centre in range(CENTRES):
            is_near = bool(np.uint64(abs(place - centres[centre]) - 1) < reaches[centre])
            scratch.paired[n_members, centre], is_paired = is_near, is_paired | is_near
        scratch.members[n_members] = signed(walk[np.uint64(place)]) * width
        n_members, position = n_members + np.uint64(is_paired), position + ONE
    return signed(n_members)


@inlined
def _find_places(walk: IntArray, blocks: Blocks, places: Places) -> int:
    """List the places of the walk that are in each block. Returns the number of centres."""
    key, n_blocks, inner, outer = blocks
    n_inputs = n_centres = 0
    for place in range(len(walk)):
        if walk[place] == END:
            break
        block = _block(walk[place], key, n_blocks)
        places.inputs[n_inputs] = places.centres[n_centres] = place
        places.n_inputs_before[place] = n_inputs
        n_inputs, n_centres = n_inputs + (block == inner), n_centres + (block == outer)
    places.inputs[n_inputs] = _NOWHERE
    return n_centres


@helper
def _draw_negatives(
    table: IntArray, blocks: Blocks, stream: IntArray, n_wanted: int, drawn: IntArray
) -> int:
    """Draw from the output block and return the count, which is short if its weight is tiny."""
    key, n_blocks, _, outer = blocks
    n_drawn, n_tries = 0, 64 * n_blocks * n_wanted
    while n_drawn < n_wanted and n_tries:
        drawn[n_drawn] = node = pick(table, 0, len(table), draw(stream))
        n_drawn, n_tries = n_drawn + (_block(node, key, n_blocks) == outer), n_tries - 1
    return n_drawn


@compiled
def train_blocks(
    model: Model,
    walks: IntArray,
    blocks: Blocks,
    rate: float,
    scratch: Scratch,
    places: Places,
    negatives: IntArray,
) -> tuple[float, float]:
    """Train on the walks' pairs between two blocks. Return a sample's loss and number of pairs."""
    inputs, outputs, width, negative_table, window, n_negative = model
    # A tile holds only its block's share of the pairs, so several tiles share their negatives.
    sharing = CENTRES * blocks.n_blocks
    loss = n_pairs = 0.0
    for row in range(len(walks)):
        walk, n_fetched = walks[row], 0
        n_centres = _find_places(walk, blocks, places)
        n_wanted = -(-n_centres // sharing) * n_negative
        n_drawn = _draw_negatives(negative_table, blocks, scratch.stream, n_wanted, negatives)
        for first in range(0, n_centres, CENTRES):
            last, start = min(first + CENTRES, n_centres) - 1, first // sharing * n_negative
            # The next tile's vectors are prefetched while this one is computed.
            for number in range(last + 1, min(last + 1 + CENTRES, n_centres)):
                _fetch(outputs, width, walk[places.centres[number]])
            while places.inputs[n_fetched] <= places.centres[last] + window + sharing:
                _fetch(inputs, width, walk[places.inputs[n_fetched]])
                n_fetched += 1
            if not first % sharing:
                for number in range(start + n_negative, min(start + 2 * n_negative, n_drawn)):
                    _fetch(outputs, width, negatives[number])
            reach = 1 + below(draw(scratch.stream), window)
            size = _set_windows(scratch, width, walk, places, first, last, reach)
            n_left = max(min(n_negative, n_drawn - start), 0)
            for number in range(0, CENTRES + n_left if size else 0, TILE):
                set_tile(scratch, width, negatives, start, n_left, number, rate)
                find_errors(inputs, outputs, width, scratch, size)
                move_both(inputs, outputs, width, scratch, size)
                if not row % _LOSS_EVERY:
                    step_loss, step_pairs = _loss(scratch, size)
                    loss, n_pairs = loss + step_loss / rate, n_pairs + step_pairs / rate
    return loss, n_pairs
