"""A weighted sum of kernels."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.metrics.pairwise import kernel_metrics
from sklearn.pipeline import make_pipeline
from sklearn.utils import _safe_indexing  # documented as public, despite its name
from sklearn.utils.validation import check_is_fitted

from skgraph._base.estimator import GraphEstimator, clone_part
from skgraph._base.graphs import as_collection
from skgraph._base.kernel import BagKernel
from skgraph._base.parameters import check_option, check_real
from skgraph._base.wrapped import end_step
from skgraph.graph.storage.values import Array, object_array
from skgraph.graph.types import Targets
from skgraph.kernels.colors import ColorKernel
from skgraph.kernels.numeric import NumericKernel


class KernelSum(TransformerMixin, GraphEstimator):
    """A weighted sum of kernels on graphs and on numbers beside them.

    Parameters
    ----------
    kernels : list of (name, kernel) or (name, kernel, columns)
        A kernel is a graph kernel, a pipeline that ends in one, the name of one of scikit-learn's
        ("rbf", "linear", …), "drop", or any other transformer, whose features get the linear
        kernel. `columns` selects from a dataframe or 2-d array, as in a `ColumnTransformer`.
        A search reaches a part as ``name``, and its parameters as ``name__parameter``.
    weights : list, or dict by name, optional
        Not negative; 1 by default.

    Attributes
    ----------
    kernels_ : list of (name, fitted kernel, columns, weight)
        The parts that are neither dropped nor of weight 0.

    Examples
    --------
    >>> total = KernelSum([("wl", WLKernel()), ("paths", ShortestPathKernel())], weights=[1, 0.5])
    >>> total.set_params(wl__n_iter=1).fit_transform([{0: [1], 1: [0]}])
    array([[1.5]])
    """

    output = "gram"

    def __init__(self, kernels: Sequence[tuple[Any, ...]], weights: Any = None) -> None:
        self.kernels = kernels
        self.weights = weights

    def fit(self, X: Any, y: Targets = None) -> Self:
        """Fit each part on its columns of `X`."""
        X, parts = _reusable(X), self._fresh_parts()
        for _, kernel, columns, _ in parts:
            kernel.fit(_select(X, kernel, columns), y)
        self.kernels_, self.n_train_ = parts, _n_rows(X)
        return self

    def fit_transform(self, X: Any, y: Targets = None) -> Array:
        """The (n, n) Gram matrix."""
        X, parts = _reusable(X), self._fresh_parts()
        total = _add_up(parts, X, "fit_transform", y)
        self.kernels_, self.n_train_ = parts, len(total)
        return total

    def transform(self, X: Any) -> Array:
        """The (n, n_train) kernel between `X` and the training samples."""
        check_is_fitted(self)
        return _add_up(self.kernels_, _reusable(X), "transform")

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """One name for each training sample."""
        check_is_fitted(self)
        return object_array(f"kernelsum{column}" for column in range(self.n_train_))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Get the parameters, and with `deep` also each part by name and its parameters."""
        parameters = super().get_params(deep=False)
        for name, kernel, *_ in self.kernels if deep and _is_well_formed(self.kernels) else ():
            parameters[name] = kernel
            if hasattr(kernel := _as_estimator(kernel), "get_params"):
                parameters |= {f"{name}__{key}": v for key, v in kernel.get_params().items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Set parameters, by the keys that `get_params` returns."""
        self.kernels = parameters.pop("kernels", self.kernels)
        if _is_well_formed(self.kernels):
            tuned = {key.partition("__")[0] for key in parameters if "__" in key}
            entries = [(n, parameters.pop(n, kernel), *rest) for n, kernel, *rest in self.kernels]
            entries = [(n, _as_estimator(k) if n in tuned else k, *rest) for n, k, *rest in entries]
            if any(new[1] is not old[1] for new, old in zip(entries, self.kernels)):
                self.kernels = entries
        return super().set_params(**parameters)

    def _fresh_parts(self) -> list[tuple[str, Any, Any, float]]:
        if not _is_well_formed(self.kernels):
            raise ValueError("kernels must be a list of (name, kernel) or (name, kernel, columns).")
        names = [entry[0] for entry in self.kernels]
        for name in names:
            if names.count(name) > 1 or "__" in name or name in ("kernels", "weights"):
                raise ValueError(
                    f"The kernel name {name!r} is repeated, reserved or has '__' in it."
                )
        parts = []
        for (name, kernel, *columns), weight in zip(self.kernels, self._weights(names)):
            check_real(weight, f"The weight of {name!r}", 0)
            if not hasattr(kernel, "fit"):
                check_option(
                    kernel, f"The kernel {name!r}, if no transformer,", ["drop", *kernel_metrics()]
                )
            if weight and kernel != "drop":
                parts.append(
                    (
                        name,
                        _as_kernel(clone_part(self, _as_estimator(kernel))),
                        *(columns or [None]),
                        weight,
                    )
                )
        if not parts:
            raise ValueError("Every kernel is dropped or has weight 0.")
        kernels = [end_step(kernel, -1) for _, kernel, *_ in parts]
        if not all(isinstance(kernel, ColorKernel) for kernel in kernels):
            for kernel in filter(lambda kernel: isinstance(kernel, BagKernel), kernels):
                kernel._has_partner = len(kernels) > 1
        return parts

    def _weights(self, names: list[str]) -> list[Any]:
        if self.weights is None or isinstance(self.weights, Mapping):
            for name in self.weights or ():
                check_option(name, "Each key of weights", names)
            return [(self.weights or {}).get(name, 1) for name in names]
        if np.shape(self.weights) != (len(names),):
            raise ValueError(f"weights needs one number for each of {names}, not {self.weights!r}.")
        return list(self.weights)


def _is_well_formed(kernels: Any) -> bool:
    return isinstance(kernels, list | tuple) and all(
        isinstance(entry, list | tuple) and len(entry) in (2, 3) and isinstance(entry[0], str)
        for entry in kernels
    )


def _as_estimator(kernel: Any) -> Any:
    return NumericKernel(kernel) if isinstance(kernel, str) and kernel != "drop" else kernel


def _as_kernel(estimator: Any) -> Any:
    gives_gram = getattr(end_step(estimator, -1), "output", None) == "gram"
    return estimator if gives_gram else make_pipeline(estimator, NumericKernel("linear"))


def _reusable(X: Any) -> Any:
    return list(X) if isinstance(X, Iterator) else X


def _n_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def _select(X: Any, kernel: Any, columns: Any) -> Any:
    if columns is None:
        return X
    if len(getattr(X, "shape", ())) != 2:
        raise ValueError(
            f"To select the columns {columns!r}, X must be a dataframe or a 2-d array."
        )
    is_one = isinstance(columns, str | int | np.integer)
    wants_table = not isinstance(end_step(kernel, 0), GraphEstimator)
    return _safe_indexing(X, [columns] if is_one and wants_table else columns, axis=1)


def _add_up(
    parts: list[tuple[str, Any, Any, float]], X: Any, method: str, *arguments: Any
) -> Array:
    total, graphs = None, {}
    for _, kernel, columns, weight in parts:
        samples, first = _select(X, kernel, columns), end_step(kernel, 0)
        if getattr(first, "_takes_graphs", False):
            if repr(columns) not in graphs:  # converted once for all parts
                graphs[repr(columns)] = as_collection(samples)
            samples = graphs[repr(columns)]
        gram = getattr(kernel, method)(samples, *arguments)
        # Only a graph kernel's matrix is surely new. Others may be the caller's own `X`.
        is_new = isinstance(end_step(kernel, -1), BagKernel)
        gram = np.require(gram, np.float64, ["W", "E"]) if is_new else np.array(gram, np.float64)
        gram *= weight
        total = gram if total is None else np.add(total, gram, out=total)
    return np.asarray(total)
