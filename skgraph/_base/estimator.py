"""The base of every estimator: cloning, pickling, and the parameters that it was fitted with."""

import itertools
from collections.abc import Iterator
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from skgraph._base.cache import IN_WORKER, family_of_clones
from skgraph.graph import Graph
from skgraph.graph.storage.pickling import reduce_by_public_name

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


class GraphEstimator(BaseEstimator):
    """An estimator whose input is not a table of numbers.

    `fit` ends with `_record_parameters`, and methods that use its result start with `_require_fit`.
    """

    # Parameters that are newer than some pickles, with the values that keep those as they were.
    _added_parameters: ClassVar[tuple[tuple[str, Any], ...]] = ()
    _fit_parameters: dict[str, Any]
    _takes_graphs = False  # whether its samples are whole graphs
    # For the cache. None of these is stored with a fitted estimator.
    _family: int | None = None  # set on clones only
    _fit_digest = b""  # where a result depends on what was fitted
    _calls_since_fit: Iterator[int] = itertools.repeat(0)

    __reduce_ex__ = reduce_by_public_name

    def __sklearn_clone__(self) -> Self:
        twin = self._plain_clone()
        twin._family = family_of_clones(self)
        return twin

    def _plain_clone(self) -> Self:
        return super().__sklearn_clone__()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        for name in "_fit_digest", "_calls_since_fit":
            state.pop(name, None)
        if state.pop("_family", None) is not None and "_fit_parameters" not in state:
            state["_family"] = IN_WORKER
        if "_fit_parameters" in state:  # not all picklers keep two references to one array as one
            state["_fit_parameters"] = dict.fromkeys(self._changed_parameters(), "another value")
        return state

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(dict(self._added_parameters) | state)
        if any(name.endswith("_") for name in state):
            self._record_parameters()
            self._fit_parameters |= state.get("_fit_parameters", {})

    def _may_be_scoring(self) -> bool:
        """Whether this call may be a search's, whose result other candidates will need.

        A search transforms a fold's training part, its test part, and perhaps the first again.
        Any later call is a prediction, which is not kept.
        """
        return next(self._calls_since_fit) < 3

    def _record_parameters(self) -> None:
        self._calls_since_fit = itertools.count()
        self._fit_parameters = {
            name: list(value) if isinstance(value, list) else value  # a list may change in place
            for name, value in self.get_params(deep=False).items()
            if name not in _FREE_AFTER_FIT
        }

    def _require_fit(self, attribute: str | None = None, message: str | None = None) -> None:
        check_is_fitted(self, attribute, msg=message)
        if changed := self._changed_parameters():
            message = (
                f"The parameter {changed[0]} of this {type(self).__name__} was changed after fit, "
                "and what was learned belongs to the old value. Call fit again."
            )
            if changed[0] == "graph":
                message += " To score another graph, pass Nodes(G, ids) or Pairs(G, pairs) as X."
            raise NotFittedError(message)

    def _changed_parameters(self) -> list[str]:
        recorded = self._fit_parameters.items()
        return [name for name, value in recorded if not _is_same(value, getattr(self, name))]


def clone_part(owner: GraphEstimator, part: Any) -> Any:
    """A clone of a wrapped estimator for `owner` to fit. It shares results if `owner` does."""
    twin, uncopied = clone(part), set(map(id, part.get_params().values()))  # as when frozen
    for estimator in twin, *twin.get_params().values():
        if isinstance(estimator, GraphEstimator) and id(estimator) not in uncopied:
            estimator._family = owner._family
    return twin


def _is_same(first: Any, second: Any) -> bool:
    if first is second:
        return True
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_is_same, first, second))
    has_value = str | int | float | np.generic | Graph
    return isinstance(first, has_value) and isinstance(second, has_value) and bool(first == second)
