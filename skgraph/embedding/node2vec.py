"""Node vectors from biased random walks."""

from typing import Any

from skgraph._algorithms.embedding.skipgram import Settings, SkipGram, block_count
from skgraph._base.cache import cached
from skgraph._base.limits import require_memory
from skgraph._base.node_embedding import embedding, most_similar, numbered_columns
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_flag, check_integer, check_positive, seed_from
from skgraph.embedding.walks import check_walk_parameters, walker_of
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array
from skgraph.graph.types import GraphLike, MemoryLike, Seed


class Node2Vec(NodeTransformer):
    """Vectors in which nodes are close if random walks meet them together.

    Skip-gram with negative sampling on `random_walks` (Grover and Leskovec 2016). `X` is ids of
    nodes of `graph`, a whole graph, or a `Nodes` view. All nodes of the graph are embedded, and
    any other graph is refused. A node with no edge to another gets a row of zeros.

    Parameters
    ----------
    graph : graph, optional
        The graph that ids in `X` refer to.
    n_components : int, default=128
    p, q, walk_length, n_walks
        As for `random_walks`. A low `p` keeps a walk near its start, and a low `q` drives it away.
    window : int, default=10
        A node is paired with those up to r steps away, for a random r from 1 to `window`.
    n_negative : int, default=5
        Contrasting nodes for each pair, drawn in proportion to strength^¾.
    n_epochs : int, default=1
        Each epoch takes new walks.
    learning_rate : float, default=0.02
        At the start. It falls linearly to almost zero.
    directed : bool, default=False
        Walk only along arcs, as the paper does. Walks then end at once where arcs lead one way,
        as from buyers to items or in citations. By default an arc is walked in both directions.
    handle_unknown : {"error", "zero"}, default="error"
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    memory : str or joblib.Memory, optional
        Keeps the vectors on disk, so that folds and searches train once for each setting.
    n_jobs, verbose, random_state
        As in scikit-learn. The same `random_state` and `n_jobs` repeat bit for bit.

    Attributes
    ----------
    graph_ : Graph
    embedding_ : ndarray of float32, of shape (n_nodes, n_components)
    loss_curve_ : ndarray of shape (n_epochs,)
        The mean loss of a pair with its negatives, on every sixteenth walk.

    Examples
    --------
    >>> rings = Graph.from_edges([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3)])
    >>> model = Node2Vec(n_components=16, random_state=0).fit(rings)
    >>> sorted(node for node, similarity in model.most_similar(0, k=2))
    [1, 2]
    """

    _is_embedding = True
    embedding_, most_similar = embedding, most_similar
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
        handle_unknown: str = "error",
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
        self.handle_unknown = handle_unknown
        self.max_hours = max_hours
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        vectors, _, self.loss_curve_ = trained_vectors(self, graph)
        return numbered_columns(self, vectors)


def settings_of(estimator: Any) -> Settings:
    """Check the parameters. As plain numbers, they compile once and make one cache key."""
    given = Settings(*(getattr(estimator, name) for name in Settings._fields))
    check_walk_parameters(given.p, given.q, given.walk_length, given.n_walks)
    check_integer(given.walk_length, "walk_length", 2, 10**6)
    for name in ("n_components", "window", "n_epochs"):
        check_integer(getattr(given, name), name, 1, 10**6)
    check_integer(given.n_negative, "n_negative", 1, 1000)
    check_positive(given.learning_rate, "learning_rate", 1)
    return Settings(*(kind(value) for kind, value in zip(Settings.__annotations__.values(), given)))


def trained_vectors(estimator: Any, graph: Graph) -> tuple[Array, Array, Array]:
    """The input vectors, the output vectors and the loss curve."""
    settings, runner = settings_of(estimator), runner_of(estimator)
    check_flag(estimator.directed, "directed")
    seed, directed = seed_from(estimator.random_state), bool(estimator.directed)

    def compute() -> tuple[Array, Array, Array]:
        job = f"Embedding {graph.n_nodes:,} nodes"
        require_memory(8 * graph.n_nodes * settings.n_components, job, "Lower n_components.")
        runner.refuse_if_too_slow(
            settings.cost(graph.n_nodes), job, "Lower n_walks, or raise n_jobs"
        )
        inputs, outputs, losses = SkipGram(
            walker_of(graph, directed), settings, seed, runner
        ).train()
        if inputs.size and not max(inputs.max(), -inputs.min()) < 1e3:
            raise ValueError(f"Training diverged. Lower learning_rate={settings.learning_rate}.")
        return inputs, outputs, losses

    # With `memory` and no seed, any earlier fit is as good as a new one.
    state = None if estimator.random_state is None and estimator.memory is not None else seed
    key = "skip-gram", *settings, directed, state, block_count(graph.n_nodes, runner.n_workers)
    return cached(estimator, (graph, *key), compute)
