"""Node vectors from biased random walks."""

from typing import Any

from skgraph._base.node_embedding import NodeEmbedding
from skgraph.embedding.training import trained_vectors
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array


class Node2Vec(NodeEmbedding):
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

    __module__ = "skgraph"

    _added_parameters = (("directed", True),)

    def __init__(
        self,
        graph: Any = None,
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
        memory: Any = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Any = None,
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
        return self._numbered(vectors)
