"""Structural roles."""

from functools import cache, partial
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from skgraph._algorithms.core.scaling import inverse
from skgraph._algorithms.roles import factorization as roles
from skgraph._base.cache import cached
from skgraph._base.estimator import clone_part
from skgraph._base.node_embedding import most_similar
from skgraph._base.nodes import NodeTransformer
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import check_integer, seed_from
from skgraph._base.wrapped import dense_floats
from skgraph.graph import Graph
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import GraphLike, MemoryLike, NodeSamples, Seed, Targets
from skgraph.nodes.egonets import Egonets
from skgraph.nodes.features import NodeFeatureTransformer
from skgraph.nodes.refex import ReFeX

NO_ROLE = -1


class RolX(NodeTransformer):
    """Roles such as hub, leaf or clique member, and each node's mixture of them.

    Roles are non-negative factors of structural features (Henderson et al. 2012). They are frozen
    after `fit`, so the columns of `transform` mean the same on any graph. A row sums to 1, but an
    isolated node has no role and gets zeros. `X` is ids of nodes of `graph`, a whole graph, or a
    `Nodes` view.

    Parameters
    ----------
    graph : graph, optional
    n_roles : int or "mdl", default="mdl"
        "mdl" takes the number with the shortest description.
    max_roles : int, default=10
        The most that "mdl" tries. It stops sooner once more roles do not help.
    node_transformer : transformer, optional
        Gives the features, which must not be negative. By default `ReFeX`.
    handle_unknown, memory, n_jobs, verbose
        As for `NodeFeatureTransformer`.
    random_state : int or RandomState, optional
        For the start of the factorisation. By default a fixed one.

    Attributes
    ----------
    graph_ : Graph
    n_roles_ : int
    components_ : ndarray of shape (n_roles, 3 × n_features)
        Each role's shares of the low, middling and high level of each feature. The commonest role
        is first.
    feature_ranges_ : ndarray of shape (3, n_features)
        Each feature's unit, and the range of its logarithm in training.
    node_transformer_ : the fitted transformer
    description_lengths_ : ndarray of shape (n_tried, 3)
        The number of roles, the bits for the factors, and the bits for their error.

    Examples
    --------
    >>> star = Graph.from_edges([("hub", leaf) for leaf in "abcd"])
    >>> RolX(n_roles=2).fit(star).predict(["a", "b", "hub"])
    array([0, 0, 1])
    """

    most_similar = most_similar
    _learns_from_graph = True
    feature_scales_: Array  # in place of `feature_ranges_`, in a model stored in format 1

    def __init__(
        self,
        graph: GraphLike | None = None,
        *,
        n_roles: int | str = "mdl",
        max_roles: int = 10,
        node_transformer: Any = None,
        handle_unknown: str = "error",
        memory: MemoryLike = None,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.graph = graph
        self.n_roles = n_roles
        self.max_roles = max_roles
        self.node_transformer = node_transformer
        self.handle_unknown = handle_unknown
        self.memory = memory
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def predict(self, X: NodeSamples) -> Array:
        """The main role of each node, or −1 if it has none."""
        return _main_roles(np.asarray(self.transform(X)))

    def fit_predict(self, X: NodeSamples | None = None, y: Targets = None) -> Array:
        """`fit`, and the main role of each node."""
        return _main_roles(np.asarray(self.fit_transform(X)))

    def role_measures(
        self, features: Any = ("degree", "clustering", "core_number", "pagerank")
    ) -> Bunch:
        """What each role means, in the `features` of a `NodeFeatureTransformer` on `graph_`.

        Returns `names`, and `ratios` of shape (n_roles, n_features): the role's mean, in which
        nodes count by their membership, over the mean of all nodes.
        """
        self._require_fit()
        measurer = NodeFeatureTransformer(features=features, n_jobs=self.n_jobs)
        values = dense_floats(measurer.fit_transform(self.graph_))
        means = values.mean(axis=0)
        ratios = self._role_means(values) / np.where(means > 0, means, 1)
        return Bunch(names=list(measurer.get_feature_names_out()), ratios=ratios)

    def role_affinity(self) -> Array:
        """Entry (r, s) is the share of role s among the neighbours of a node of role r."""
        self._require_fit()
        neighbors = Egonets(self.graph_, runner_of(self)).neighbors
        sums = np.column_stack([neighbors @ column.copy() for column in self.features_.T])
        shares = self._role_means(sums / np.maximum(neighbors.graph.degrees(), 1)[:, None])
        return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)

    def _role_means(self, values: Array) -> Array:
        """Each role's mean, over the nodes in proportion to their membership."""
        return inverse(self.features_.sum(axis=0))[:, None] * (self.features_.T @ values)

    @property
    def _sees_only_components(self) -> bool:
        return self.node_transformer is None or getattr(
            self.node_transformer, "_sees_only_components", False
        )

    def _check_parameters(self) -> None:
        check_integer(self.max_roles, "max_roles", 1)
        if self.n_roles != "mdl":
            check_integer(self.n_roles, 'n_roles, if it is not "mdl",', 1)

    def _fit_to(self, graph: Graph) -> None:
        default = ReFeX(memory=self.memory, n_jobs=self.n_jobs, verbose=self.verbose)
        is_default = self.node_transformer is None
        inner = clone_part(self, default if is_default else self.node_transformer)
        self.node_transformer_ = inner.fit(graph)
        features = self._node_features(graph)
        self.feature_ranges_ = roles.feature_ranges(features)
        seed = 0 if self.random_state is None else seed_from(self.random_state)
        key = "rolx", self.n_roles, self.max_roles, seed
        find = partial(self._find_roles, features, seed)
        self.components_, self.description_lengths_ = cached(
            self, (graph if is_default else features, *key), find
        )
        self.n_roles_ = len(self.components_)
        self.features_, names = self._memberships(features)
        self.feature_names_ = object_array(names)

    def _find_roles(self, features: Array, seed: int) -> tuple[Array, Array]:
        nodes, counts = roles.typical_nodes(features, self.feature_ranges_)
        rows = roles.as_levels(features[nodes], self.feature_ranges_)
        most = max(min(rows.shape), 1)
        if self.n_roles != "mdl" and int(self.n_roles) > most:
            raise ValueError(
                f"n_roles={self.n_roles}, but this graph has {features.shape[1]} distinct features "
                f"and {len(rows)} kinds of nodes, which allow at most {most}. Lower n_roles."
            )
        if not len(rows):
            return np.zeros((1, rows.shape[1])), np.array([[1.0, 0, 0]])
        numbers = (
            range(1, min(most, self.max_roles) + 1)
            if self.n_roles == "mdl"
            else [int(self.n_roles)]
        )
        tried, lengths, best = [], [], 0
        factorize = cache(partial(roles.factorize_rows, rows, counts, seed=seed))
        # With one kind of node, the error of one role is mere rounding.
        first_error = factorize(1)[1] if len(rows) > 1 else np.inf
        for number in runner_of(self).progress(numbers, len(numbers), "roles"):
            components, error = factorize(number)
            share = error / (first_error or 1)
            tried.append(components)
            lengths.append((number, *roles.description_length(number, counts.sum(), share)))
            best = int(np.argmin(np.array(lengths)[:, 1:].sum(axis=1)))
            if len(tried) - best > 2 or not lengths[-1][2]:
                break
        return tried[best], np.array(lengths)

    def _node_features(self, graph: Graph) -> Array:
        inner = self.node_transformer_
        if isinstance(inner, NodeTransformer) and inner.graph_ is graph:
            features = dense_floats(inner.features_)  # saves a copy of the largest array
        else:
            features = dense_floats(inner.transform(graph))
        if features.size and not 0 <= features.min() <= features.max() < np.inf:
            raise ValueError("RolX needs features that are finite and not negative.")
        return features

    def _table(self, graph: Graph) -> tuple[Array, list[str]]:
        return self._memberships(self._node_features(graph))

    def _memberships(self, features: Array) -> tuple[Array, list[str]]:
        encode = (
            partial(roles.as_levels, ranges=self.feature_ranges_)
            if hasattr(self, "feature_ranges_")
            else partial(roles.as_shares, scales=self.feature_scales_)
        )
        members = roles.memberships(features, encode, self.components_, runner_of(self))
        return members, [f"role_{role}" for role in range(self.n_roles_)]


def _main_roles(members: Array) -> Array:
    return np.where(members.any(axis=1), members.argmax(axis=1), NO_ROLE)
