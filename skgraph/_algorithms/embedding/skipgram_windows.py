"""The skip-gram steps of some walks, for one block of inputs and one of outputs."""

from typing import Any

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
from skgraph.graph.storage.values import Array

_LOSS_EVERY = 16  # walks
_INPUT, _CENTRE, _N_BEFORE = range(3)  # the rows of `places`
_NOWHERE = 2**62


@inlined
def _block(node: int, key: Any, n_blocks: int) -> int:
    """Eight nodes go together: the processor reads ahead within their page of memory."""
    return below(mix(key + np.uint64(node >> 3)), n_blocks)


@inlined
def _fetch(table: Array, width: int, node: int) -> None:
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
    scratch: Scratch,
    width: int,
    walk: Array,
    places: Array,
    cursor: int,
    first: int,
    last: int,
    reach: int,
) -> int:
    """For the centres `first` … `last`, with inputs from `cursor` on. Returns their number."""
    centres = places[_CENTRE, first], places[_CENTRE, min(first + 1, last)], places[_CENTRE, last]
    for centre in range(CENTRES):
        scratch.centres[centre] = walk[centres[centre]]
    reaches = (
        np.uint64(reach),
        np.uint64(reach * (last > first)),
        np.uint64(reach * (last > first + 1)),
    )
    n_members, position = ZERO, np.uint64(cursor)
    while places[_INPUT, position] <= centres[-1] + reach:
        place, is_paired = places[_INPUT, position], False
        for centre in range(CENTRES):
            is_near = bool(np.uint64(abs(place - centres[centre]) - 1) < reaches[centre])
            scratch.paired[n_members, centre], is_paired = is_near, is_paired | is_near
        scratch.members[n_members] = signed(walk[np.uint64(place)]) * width
        n_members, position = n_members + np.uint64(is_paired), position + ONE
    return signed(n_members)


@inlined
def _deal(walk: Array, blocks: Any, places: Array) -> int:
    """List the places of the walk that are in each block. Returns the number of centres."""
    key, n_blocks, inner, outer = blocks
    n_inputs = n_centres = 0
    for place in range(len(walk)):
        if walk[place] == END:
            break
        block = _block(walk[place], key, n_blocks)
        places[_INPUT, n_inputs] = places[_CENTRE, n_centres] = place
        places[_N_BEFORE, place] = n_inputs
        n_inputs, n_centres = n_inputs + (block == inner), n_centres + (block == outer)
    places[_INPUT, n_inputs] = _NOWHERE
    return n_centres


@helper
def _draw_negatives(table: Array, blocks: Any, stream: Array, n_wanted: int, drawn: Array) -> int:
    """Of the output block. Returns their number, which falls short if it has next to no weight."""
    key, n_blocks, _, outer = blocks
    n_drawn, n_tries = 0, 64 * n_blocks * n_wanted
    while n_drawn < n_wanted and n_tries:
        drawn[n_drawn] = node = pick(table, 0, len(table), draw(stream))
        n_drawn, n_tries = n_drawn + (_block(node, key, n_blocks) == outer), n_tries - 1
    return n_drawn


@compiled
def train_blocks(
    inputs: Array,
    outputs: Array,
    width: int,
    negative_table: Array,
    walks: Array,
    blocks: Any,
    window: int,
    n_negative: int,
    rate: float,
    scratch: Scratch,
    places: Array,
    negatives: Array,
) -> tuple[float, float]:
    """Returns the summed loss of the pairs of some walks, and their number."""
    # A tile holds only its block's share of the pairs, so several tiles share their negatives.
    sharing = CENTRES * blocks[1]
    loss = n_pairs = 0.0
    for row in range(len(walks)):
        walk, n_fetched = walks[row], 0
        n_centres = _deal(walk, blocks, places)
        n_wanted = -(-n_centres // sharing) * n_negative
        n_drawn = _draw_negatives(negative_table, blocks, scratch.stream, n_wanted, negatives)
        for first in range(0, n_centres, CENTRES):
            last, start = min(first + CENTRES, n_centres) - 1, first // sharing * n_negative
            # The next tile's vectors travel while this one is computed.
            for number in range(last + 1, min(last + 1 + CENTRES, n_centres)):
                _fetch(outputs, width, walk[places[_CENTRE, number]])
            while places[_INPUT, n_fetched] <= places[_CENTRE, last] + window + sharing:
                _fetch(inputs, width, walk[places[_INPUT, n_fetched]])
                n_fetched += 1
            if not first % sharing:
                for number in range(start + n_negative, min(start + 2 * n_negative, n_drawn)):
                    _fetch(outputs, width, negatives[number])
            reach = 1 + below(draw(scratch.stream), window)
            cursor = places[_N_BEFORE, max(places[_CENTRE, first] - reach, 0)]
            size = _set_windows(scratch, width, walk, places, cursor, first, last, reach)
            n_left = max(min(n_negative, n_drawn - start), 0)
            for number in range(0, CENTRES + n_left if size else 0, TILE):
                set_tile(scratch, width, negatives, start, n_left, number, rate)
                find_errors(inputs, outputs, width, scratch, size)
                move_both(inputs, outputs, width, scratch, size)
                if not row % _LOSS_EVERY:
                    step_loss, step_pairs = _loss(scratch, size)
                    loss, n_pairs = loss + step_loss / rate, n_pairs + step_pairs / rate
    return loss, n_pairs
