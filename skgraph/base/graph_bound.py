"""What node and pair estimators share: the `graph` parameter that bare ids refer to."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any, Self, TypeVar

from sklearn.base import TransformerMixin
from sklearn.utils.validation import check_is_fitted

from skgraph.base.graph_input import GraphEstimator
from skgraph.graph import Graph, as_graph
from skgraph.graph.values import Array

View = TypeVar("View", bound=Any)


class GraphBound(GraphEstimator):
    graph: Any
    graph_: Graph
    graph_source_: Any  # the parameter that `graph_` was converted from, if any

    def _plain_clone(self) -> Self:
        # We never change the graph, and copying a networkx one costs more than most features.
        bare = copy(self)
        bare.graph = None
        twin = super(GraphBound, bare)._plain_clone()
        twin.graph = self.graph
        return twin

    def _graph_parameter(self) -> Any:
        return self.graph

    def _fit_to(self, graph: Graph) -> None:
        """Set the fitted attributes."""
        raise NotImplementedError

    def _fit_view(self, X: Any, resolve: Callable[[Any, Callable[[], Graph | None]], View]) -> View:
        """Fit to the graph of `X`, which `resolve` makes a view. None is the `graph` parameter."""
        parameter, converted = self._graph_parameter(), []
        if X is None and parameter is None:
            raise ValueError("There is no graph. Pass graph=G to the estimator, or a graph as X.")

        def own_graph() -> Graph | None:
            converted.append(None if parameter is None else as_graph(parameter))
            return converted[0]

        view = resolve(own_graph() if X is None else X, own_graph)
        # Fitted on a copy, so that an interrupted fit leaves the earlier one whole.
        fitted = copy(self)
        fitted._fit_to(view.graph)
        fitted.graph_ = view.graph
        fitted.graph_source_ = parameter if converted and converted[0] is view.graph else None
        self.__dict__.update(fitted.__dict__)
        return view

    def _current_graph(self) -> Graph:
        """The graph that bare ids refer to: the parameter, even if it was set after the fit."""
        check_is_fitted(self, "graph_")
        parameter = self._graph_parameter()
        is_fitted_one = parameter is None or parameter is self.graph_source_
        return self.graph_ if is_fitted_one else as_graph(parameter)


class BoundTransformer(TransformerMixin, GraphBound):
    feature_names_: Array  # set by `_fit_to`

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """One name a column."""
        check_is_fitted(self, "graph_")
        return self.feature_names_.copy()


class ViewTransformer(BoundTransformer):
    """For pairs and sets of nodes. `X` is resolved once, so it may be a generator."""

    def _view(self, X: Any, own_graph: Callable[[], Graph | None], fitting: bool = False) -> Any:
        """`X` with its graph. `own_graph` gives the graph that bare ids refer to."""
        raise NotImplementedError

    def _features(self, view: Any) -> Array:
        raise NotImplementedError

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Fit to the graph of the samples `X`, which may also be just a graph. `y` is ignored."""
        self._fit_view(X, partial(self._view, fitting=True))
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        """`fit`, and one row for each sample."""
        return self._features(self._fit_view(X, self._view))

    def transform(self, X: Any) -> Array:
        """One row for each sample."""
        check_is_fitted(self, "graph_")
        return self._features(self._view(X, self._current_graph))
