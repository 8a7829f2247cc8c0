"""Node vectors from plain random walks."""

from typing import Any

from skgraph.embedding.node2vec import Node2Vec


class DeepWalk(Node2Vec):
    """`Node2Vec` with p = q = 1 (Perozzi, Al-Rfou and Skiena 2014), and its other parameters.

    Examples
    --------
    >>> DeepWalk(n_components=4).fit_transform(Graph.from_edges([(0, 1), (1, 2)])).shape
    (3, 4)
    """

    __module__ = "skgraph"

    p = q = 1

    def __init__(
        self,
        graph: Any = None,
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
        memory: Any = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Any = None,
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
