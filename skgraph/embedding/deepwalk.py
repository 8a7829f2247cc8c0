"""Node vectors from plain random walks."""

from skgraph._base.node_embedding import embedding, most_similar
from skgraph._base.nodes import NodeTransformer
from skgraph.embedding.node2vec import Node2Vec
from skgraph.graph.types import GraphLike, MemoryLike, Seed


class DeepWalk(NodeTransformer):
    """`Node2Vec` with p = q = 1 (Perozzi, Al-Rfou and Skiena 2014), and its other parameters.

    Examples
    --------
    >>> DeepWalk(n_components=4).fit_transform(Graph.from_edges([(0, 1), (1, 2)])).shape
    (3, 4)
    """

    p = q = 1
    _is_embedding = True
    embedding_, most_similar = embedding, most_similar
    _added_parameters = Node2Vec._added_parameters
    _table = Node2Vec._table

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        n_components: int = 128,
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
