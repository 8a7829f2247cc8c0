"""What estimators of nodes, pairs and node sets share: the `graph` that bare ids refer to."""

from collections.abc import Callable
from copy import copy
from typing import Any, Self, TypeVar

from scipy import sparse

from skgraph._base.estimator import GraphEstimator
from skgraph.graph import Graph, as_graph
from skgraph.graph.storage.values import Array
from skgraph.graph.views import is_graph

View = TypeVar("View", bound=Any)


class OneGraphEstimator(GraphEstimator):
    """A subclass implements `_fit_to`, and the base of its kind of sample does the rest."""

    graph: Any
    graph_: Graph
    fitted_on_parameter_: bool  # False if `X` brought a graph of its own

    def _plain_clone(self) -> Self:
        # We never change the graph, and copying a networkx one costs more than most features.
        bare = copy(self)
        bare.graph = None
        twin = super(OneGraphEstimator, bare)._plain_clone()
        twin.graph = self.graph
        return twin

    def __getstate__(self) -> dict[str, Any]:
        """Another library's graph may carry anything, so only what is read of it is stored."""
        state = super().__getstate__()
        if is_graph(self.graph) and not sparse.issparse(self.graph):
            graph = self._as_graph(self.graph)
            state["graph"] = self.graph_ if graph == state.get("graph_") else graph
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "graph_source_" in state:  # format 1 kept the object that `graph_` was converted from
            self.fitted_on_parameter_ = (
                self.__dict__.pop("graph_source_") is self._graph_parameter()
            )

    def _wrapped(self) -> Any:
        """The estimator whose `graph` is the default for this one's, if there is one."""
        return None

    def _graph_parameter(self) -> Any:
        return getattr(self._wrapped(), "graph", None) if self.graph is None else self.graph

    def _as_graph(self, graph: Any) -> Graph:
        """Convert a graph, with all the data that this estimator reads."""
        return getattr(self._wrapped(), "_as_graph", as_graph)(graph)

    def _fit_to(self, graph: Graph) -> None:
        """Set the fitted attributes."""
        raise NotImplementedError

    def _fit_samples(self, view: Any, y: Any) -> None:
        """Set the fitted attributes that depend on the samples as well. Most have none."""

    def _fit_view(
        self, X: Any, resolve: Callable[[Any, Callable[[], Graph | None]], View], y: Any = None
    ) -> View:
        """Fit to the graph of `X`, which `resolve` makes a view. None is the `graph` parameter."""
        parameter, converted = self._graph_parameter(), []
        if X is None and parameter is None:
            raise ValueError("There is no graph. Pass graph=G to the estimator, or a graph as X.")

        def own_graph() -> Graph | None:
            converted.append(None if parameter is None else self._as_graph(parameter))
            return converted[0]

        view = resolve(own_graph() if X is None else X, own_graph)
        # Fitted on a copy, so that an interrupted fit leaves the earlier one whole.
        fitted = copy(self)
        fitted._fit_to(view.graph)
        fitted._fit_samples(view, y)
        fitted.graph_ = view.graph
        fitted.fitted_on_parameter_ = bool(converted) and converted[0] is view.graph
        fitted._record_parameters()
        self.__dict__.update(fitted.__dict__)
        return view

    def _current_graph(self) -> Graph:
        """The graph that bare ids refer to: the parameter, or else the graph of the fit."""
        self._require_fit("graph_")
        parameter = self._graph_parameter()
        is_fitted_one = parameter is None or self.fitted_on_parameter_
        return self.graph_ if is_fitted_one else self._as_graph(parameter)


def feature_names_out(self: Any, input_features: Any = None) -> Array:
    """One name for each column. `input_features` is ignored."""
    self._require_fit("graph_")
    return self.feature_names_.copy()
