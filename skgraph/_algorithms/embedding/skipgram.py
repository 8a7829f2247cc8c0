"""Training node vectors on streamed walks, on several threads and repeatably.

For each chunk of walks a fresh hash splits the nodes into as many blocks as there are threads. In
round s, thread i trains the inputs of block i against the outputs of block i + s. No two threads
ever share a vector, so there are no races, and every pair of a window is trained exactly once.
"""

from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph._algorithms.core.simd import SINGLE_LANES
from skgraph._algorithms.embedding.alias import alias_table
from skgraph._algorithms.embedding.skipgram_step import Scratch, padded_vectors
from skgraph._algorithms.embedding.skipgram_windows import Blocks, Model, Places, train_blocks
from skgraph._algorithms.embedding.walker import Walker
from skgraph.graph.storage.values import Array, IntArray

_LAST_RATE = 0.004  # of the first
_CHUNK_STEPS = 400_000
_MIN_CHUNKS = 20


class Settings(NamedTuple):
    n_components: int
    p: float
    q: float
    walk_length: int
    n_walks: int
    window: int
    n_negative: int
    n_epochs: int
    learning_rate: float

    def cost(self, n_nodes: int) -> float:
        n_steps = float(n_nodes) * self.n_walks * self.walk_length * self.n_epochs
        return n_steps * (self.window + 1) * (self.n_negative + 1) * (self.n_components + 32) / 20


def block_count(n_nodes: int, n_workers: int) -> int:
    """A block needs enough nodes to draw negatives from, and enough of each window."""
    return max(min(n_workers, n_nodes // 256, 16), 1)


def connected_nodes(walker: Walker) -> Array:
    """Whether each node has an arc to or from another."""
    graph = walker.graph
    connected = graph.degrees() > 0
    single = np.flatnonzero(graph.degrees() == 1)
    connected[single] = graph.indices[graph.indptr[single]] != single
    if not walker.symmetric:
        connected[graph.indices[graph.indices != graph.sources()]] = True
    return connected


def negative_table(walker: Walker) -> Array:
    """Build the alias table that draws connected nodes in proportion to strength^¾."""
    strengths = walker.strengths
    if not walker.symmetric:
        weights = walker.weights if len(walker.weights) else None
        strengths = strengths + np.bincount(walker.indices, weights, len(strengths))
    shares = strengths**0.75 * connected_nodes(walker)
    return alias_table(np.array([0, len(shares)]), shares if shares.any() else shares + 1)


class SkipGram:
    def __init__(self, walker: Walker, settings: Settings, seed: int, runner: Runner) -> None:
        self.walker, self.settings, self.runner = walker, settings, runner
        self.rng, self.negatives = np.random.default_rng(seed), negative_table(walker)
        self.connected, size = connected_nodes(walker), settings.n_components
        self.n_blocks = block_count(len(self.connected), runner.n_workers)
        self.inputs, self.outputs = (padded_vectors(len(self.connected), size) for _ in range(2))
        for start, stop in even_ranges(len(self.inputs), self.inputs.size / 1e6):
            noise = self.rng.random((stop - start, size), np.float32)
            self.inputs[start:stop, :size] = (2 * noise - 1) / size
        self.inputs[~self.connected] = 0

    def train(self) -> tuple[Array, Array, Array]:
        """The input vectors, the output vectors, and the mean loss of a pair in each epoch."""
        settings, losses = self.settings, np.zeros((self.settings.n_epochs, 2))
        nodes = np.flatnonzero(self.connected & (self.walker.strengths > 0))
        wanted = len(nodes) * settings.walk_length / _CHUNK_STEPS, _MIN_CHUNKS / settings.n_walks
        parts = even_ranges(len(nodes), max(wanted))
        n_chunks = len(parts) * settings.n_walks * settings.n_epochs
        for chunk in self.runner.progress(range(n_chunks), n_chunks, "training"):
            if not chunk % len(parts):
                self.rng.shuffle(nodes)
            walks = self._walks(nodes[slice(*parts[chunk % len(parts)])])
            rate = settings.learning_rate * (1 - (1 - _LAST_RATE) * chunk / n_chunks)
            losses[chunk * settings.n_epochs // n_chunks] += self._train_on(walks, rate)
        size, curve = settings.n_components, losses[:, 0] / np.maximum(losses[:, 1], 1)
        return self.inputs[:, :size], self.outputs[:, :size], curve

    def _walks(self, starts: IntArray) -> Array:
        settings, seed = self.settings, int(self.rng.integers(2**63))
        walks = np.empty((len(starts), settings.walk_length), np.int32)
        walks[:, 0] = starts
        self.runner.fill(
            lambda a, b: self.walker.walk(settings.p, settings.q, seed, a, walks[a:b]),
            even_ranges(len(walks), self.n_blocks),
        )
        return walks

    def _train_on(self, walks: IntArray, rate: float) -> Array:
        settings, n_blocks = self.settings, self.n_blocks
        key, seeds = self.rng.integers(2**63), self.rng.integers(2**63, size=(n_blocks, n_blocks))
        losses = np.zeros((n_blocks, n_blocks, 2))
        tables = (vectors.reshape(-1, SINGLE_LANES) for vectors in (self.inputs, self.outputs))
        (inputs, outputs), width = tables, self.inputs.shape[1] // SINGLE_LANES
        model = Model(inputs, outputs, width, self.negatives, settings.window, settings.n_negative)

        def train_pair(i: int, j: int) -> None:
            blocks, length = Blocks(np.uint64(key), n_blocks, i, j), walks.shape[1]
            places = Places(*np.empty((3, length + 1), np.int64))
            drawn = np.empty(length * settings.n_negative, np.int64)
            scratch = Scratch.of(seeds[i, j], length)
            losses[i, j] = train_blocks(model, walks, blocks, rate, scratch, places, drawn)

        for shift in range(n_blocks):
            self.runner.fill(train_pair, [(i, (i + shift) % n_blocks) for i in range(n_blocks)])
        return losses.sum(axis=(0, 1))
