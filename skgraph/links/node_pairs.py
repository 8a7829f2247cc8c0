"""Any node features, lifted to pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np

from skgraph._algorithms.core.runner import Runner
from skgraph._base.pairs import PairTransformer
from skgraph._base.parameters import check_option
from skgraph._base.wrapped import end_step, fit_node_transformer, node_rows
from skgraph.graph import Graph
from skgraph.graph.storage.holder import links_go_both_ways
from skgraph.graph.storage.values import Array, first_true, object_array
from skgraph.graph.views import Pairs
from skgraph.links.cross_fitting import edges_among


def _cosine(a: Array, b: Array) -> Array:
    norms = np.linalg.norm(a, axis=1, keepdims=True) * np.linalg.norm(b, axis=1, keepdims=True)
    return OPERATORS["dot"](a, b) / np.where(norms > 0, norms, 1)


OPERATORS: dict[str, Callable[[Array, Array], Array]] = {
    "hadamard": np.multiply,
    "average": lambda a, b: (a + b) / 2,
    "l1": lambda a, b: np.abs(a - b),
    "l2": lambda a, b: np.square(a - b),
    "concat": lambda a, b: np.hstack([a, b]),
    "dot": lambda a, b: np.einsum("ij,ij->i", a, b)[:, None],
    "cosine": _cosine,
}


class NodePairFeaturizer(PairTransformer):
    """Combine the features of a pair's two nodes.

    An edge cannot be hidden from node features, so pairs that are edges of the graph are refused.
    Get the graph and the pairs from `split_edges`.

    Parameters
    ----------
    node_transformer : transformer
        Of nodes, or a pipeline that starts with one. It is fitted on all nodes of the graph.
    operator : {"hadamard", "average", "l1", "l2", "concat", "dot", "cosine"}, default="hadamard"
        The product, mean, absolute or squared difference of each feature; both nodes' features
        side by side; or one similarity.
    graph : graph, optional
        The graph that ids in `X` refer to. By default that of `node_transformer`.

    Attributes
    ----------
    graph_ : Graph
    node_transformer_ : the fitted transformer

    Examples
    --------
    >>> path = Graph.from_edges([(0, 1), (1, 2), (2, 3)])
    >>> degrees = NodeFeatureTransformer(path, features=["degree"])
    >>> NodePairFeaturizer(degrees, operator="concat").fit_transform([(0, 2)])
    array([[1., 2.]])
    """

    node_transformer_: Any

    def __init__(
        self, node_transformer: Any, *, operator: str = "hadamard", graph: Any = None
    ) -> None:
        self.node_transformer = node_transformer
        self.operator = operator
        self.graph = graph

    def _wrapped(self) -> Any:
        return end_step(self.node_transformer, 0)

    def _features(self, pairs: Pairs) -> Array:
        if not len(pairs):
            return np.empty((0, len(self.feature_names_)))
        rows, ends = node_rows(self.node_transformer_, pairs.graph, pairs.positions.ravel())
        return OPERATORS[self.operator](rows[ends[0::2]], rows[ends[1::2]])

    def _view(self, X: Any, own_graph: Callable[[], Graph | None], fitting: bool = False) -> Pairs:
        check_option(self.operator, "operator", OPERATORS)
        pairs = super()._view(X, own_graph, fitting)
        known = edges_among(pairs, links_go_both_ways(pairs.graph), Runner())
        if known.any():
            row = first_true(known)
            raise ValueError(
                f"X[{row}] = {pairs[row]} is an edge of the graph, as are {known.sum():,} pairs in "
                "all. Node features have seen these edges, so a model would learn to recognise "
                "them and not to predict links. Take the graph and the pairs from "
                "skgraph.model_selection.split_edges."
            )
        return pairs

    def _fit_to(self, graph: Graph) -> None:
        names = fit_node_transformer(self, graph)
        if self.operator in ("dot", "cosine"):
            self.feature_names_ = object_array([self.operator])
        else:
            prefixes = ("source", "target") if self.operator == "concat" else (self.operator,)
            self.feature_names_ = object_array(f"{p}({name})" for p in prefixes for name in names)
