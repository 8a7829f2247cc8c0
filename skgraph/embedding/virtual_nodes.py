"""A vector for a set of nodes, as if it were a node joined to them."""

from functools import partial

import numpy as np

from skgraph._algorithms.core.sample_hashes import run_hashes
from skgraph._algorithms.embedding.virtual_nodes import virtual_vectors
from skgraph._base.cache import cached_rows
from skgraph._base.node_embedding import other_graph_error
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import seed_from
from skgraph.embedding.node2vec import settings_of, trained_vectors
from skgraph.embedding.node_sets import NodeSets, SetTransformer
from skgraph.embedding.walks import walker_of
from skgraph.graph import Graph
from skgraph.graph.storage.offsets import offsets_of, ranges
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import GraphLike, MemoryLike, Seed


class VirtualNodeEmbedding(SetTransformer):
    """One vector for each set of nodes of a graph, in the space of its `Node2Vec` vectors.

    `fit` trains the nodes' vectors. Each set, in training or new, is then a virtual node with an
    arc to each member, whose vector is trained on walks from it while all others stay frozen. `X`
    is a sequence of sets of ids of `graph`, or of `Nodes` views. An empty set gets zeros.

    Parameters
    ----------
    graph : graph, optional
    n_components, p, q, walk_length, n_walks, window, n_negative, n_epochs, learning_rate
        As for `Node2Vec`.
    directed, max_hours, memory, n_jobs, verbose, random_state
        As for `Node2Vec`.

    Attributes
    ----------
    graph_ : Graph
    embedding_ : ndarray of float32, of shape (n_nodes, n_components)
        The vectors of the nodes.
    context_embedding_ : ndarray of the same shape
        Their output vectors, which a virtual node is trained against.

    Examples
    --------
    >>> ring = Graph.from_edges([(i, (i + 1) % 9) for i in range(9)])
    >>> VirtualNodeEmbedding(ring, n_components=4).fit_transform([{0, 1}, [4, 5, 6]]).shape
    (2, 4)
    """

    _added_parameters = (("directed", True),)

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        n_components: int = 128,
        p: float = 1,
        q: float = 1,
        walk_length: int = 80,
        n_walks: int = 10,
        window: int = 10,
        n_negative: int = 5,
        n_epochs: int = 1,
        learning_rate: float = 0.02,
        directed: bool = False,
        max_hours: float | None = 1,
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.graph = graph
        self.n_components = n_components
        self.p = p
        self.q = q
        self.walk_length = walk_length
        self.n_walks = n_walks
        self.window = window
        self.n_negative = n_negative
        self.n_epochs = n_epochs
        self.learning_rate = learning_rate
        self.directed = directed
        self.max_hours = max_hours
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def _fit_to(self, graph: Graph) -> None:
        self.embedding_, self.context_embedding_, _ = trained_vectors(self, graph)
        self.seed_ = seed_from(self.random_state)
        self.feature_names_ = object_array(
            f"virtualnodeembedding{i}" for i in range(self.n_components)
        )

    def _features(self, sets: NodeSets) -> Array:
        if sets.graph != self.graph_:
            raise other_graph_error(self, sets.graph)
        if not len(sets.positions):
            return np.zeros((len(sets.offsets) - 1, len(self.feature_names_)), np.float32)
        trained = self.context_embedding_, settings_of(self), self.seed_

        def train(rows: Array) -> Array:
            sizes = np.diff(sets.offsets)[rows]
            members = offsets_of(sizes), sets.positions[ranges(sets.offsets[rows], sizes)]
            walker = walker_of(sets.graph, self.directed)
            return virtual_vectors(walker, *trained, *members, runner_of(self))

        identify = partial(run_hashes, sets.positions, sets.offsets)
        return cached_rows(
            self, (sets.graph, self.directed, *trained), len(sets.offsets) - 1, identify, train
        )
