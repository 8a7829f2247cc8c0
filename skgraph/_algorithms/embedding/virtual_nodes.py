"""Skip-gram for one new input vector at a time, against frozen output vectors."""

import numpy as np

from skgraph._algorithms.core.hashing import below, draw, mix_array
from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.sample_hashes import run_hashes
from skgraph._algorithms.core.simd import SINGLE_LANES
from skgraph._algorithms.embedding.alias import pick
from skgraph._algorithms.embedding.skipgram import Settings, negative_table
from skgraph._algorithms.embedding.skipgram_step import (
    CENTRES,
    TILE,
    Scratch,
    find_errors,
    move_first_input,
    padded_vectors,
    set_tile,
)
from skgraph._algorithms.embedding.walker import END, Walker
from skgraph.graph.storage.store import frozen
from skgraph.graph.storage.values import Array, FloatArray, IntArray

_N_WALKS = 1000  # about as many pairs as a real node gets at the default settings


def virtual_vectors(
    walker: Walker,
    outputs: FloatArray,
    settings: Settings,
    seed: int,
    offsets: IntArray,
    members: IntArray,
    runner: Runner,
) -> Array:
    """Train a vector for each set of sorted, distinct members, independently of the other sets."""
    n_nodes, size = outputs.shape
    vectors, negatives = padded_vectors(len(offsets) - 1, size), negative_table(walker)
    if size != vectors.shape[1]:
        outputs, unpadded = padded_vectors(n_nodes, size), outputs
        outputs[:, :size] = unpadded
    table = frozen(outputs).reshape(-1, SINGLE_LANES)
    keys = mix_array(run_hashes(members, offsets) + np.uint64(seed))

    def fill(start: int, stop: int) -> None:
        for row in range(start, stop):
            nodes = members[offsets[row] : offsets[row + 1]]
            if len(nodes):
                key = int(keys[row])
                walks = np.empty((max(_N_WALKS, len(nodes)), settings.window), np.int32)
                walks[:, 0] = np.resize(np.random.default_rng(key).permutation(nodes), len(walks))
                walker.walk(settings.p, settings.q, key, 0, walks)
                vector, drawn = vectors[row], np.empty(settings.n_negative, np.int64)
                arrays = vector.reshape(-1, SINGLE_LANES), table, negatives, walks, drawn
                _train(*arrays, settings.learning_rate, Scratch.of(key, 1))

    runner.fill(fill, even_ranges(len(vectors), len(vectors) / 8), "sets")
    return vectors[:, :size]


@compiled
def _train(
    vector: FloatArray,
    outputs: FloatArray,
    negative_table: IntArray,
    walks: IntArray,
    negatives: IntArray,
    first_rate: float,
    scratch: Scratch,
) -> None:
    """Train one input vector to predict the first nodes of each walk, at a falling rate."""
    width, scratch.paired[0, 0] = len(vector), 1
    for row in range(len(walks)):
        rate = first_rate * (1 - row / len(walks))
        for position in range(1 + below(draw(scratch.stream), walks.shape[1])):
            centre = walks[row, position]
            if centre == END:
                break
            scratch.centres[0] = centre
            for slot in range(len(negatives)):
                negatives[slot] = pick(negative_table, 0, len(negative_table), draw(scratch.stream))
            for first in range(0, CENTRES + len(negatives), TILE):
                set_tile(scratch, width, negatives, 0, len(negatives), first, rate)
                find_errors(vector, outputs, width, scratch, 1)
                move_first_input(vector, outputs, width, scratch)
