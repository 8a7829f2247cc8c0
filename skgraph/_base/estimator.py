"""The base of every estimator: it remembers the parameters that it was fitted with."""

from typing import Any, ClassVar

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from skgraph._base.reuse import ClonesShareWork
from skgraph.graph import Graph

# Nothing that `fit` learned depends on these, or it holds the seed that they gave.
_FREE_AFTER_FIT = {
    "handle_unknown",
    "hide_edges",
    "max_hours",
    "memory",
    "n_jobs",
    "random_state",
    "verbose",
}


class GraphEstimator(ClonesShareWork):
    """An estimator whose input is not a table of numbers.

    `fit` ends with `_record_parameters`, and methods that use its result start with `_require_fit`.
    """

    # Parameters that are newer than some pickles, with the values that keep those as they were.
    _added_parameters: ClassVar[tuple[tuple[str, Any], ...]] = ()
    _fit_parameters: dict[str, Any]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(dict(self._added_parameters) | state)
        if "_fit_parameters" not in state and any(name.endswith("_") for name in state):
            self._record_parameters()

    def _record_parameters(self) -> None:
        self._fit_parameters = {
            name: list(value) if isinstance(value, list) else value  # a list may change in place
            for name, value in self.get_params(deep=False).items()
            if name not in _FREE_AFTER_FIT
        }

    def _require_fit(self, attribute: str | None = None, message: str | None = None) -> None:
        check_is_fitted(self, attribute, msg=message)
        for name, value in self._fit_parameters.items():
            if not _is_same(value, getattr(self, name)):
                advice = " To score another graph, pass Nodes(G, ids) or Pairs(G, pairs) as X."
                raise NotFittedError(
                    f"The parameter {name} of this {type(self).__name__} was changed after fit, "
                    f"and what was learned belongs to the old value. Call fit again."
                    + advice
                    * (name == "graph")
                )


def _is_same(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_is_same, first, second))
    has_value = str | int | float | np.generic | Graph
    return isinstance(first, has_value) and isinstance(second, has_value) and bool(first == second)
