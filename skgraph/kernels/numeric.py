"""scikit-learn's kernels on numbers, in the form that graph kernels have."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from skgraph.graph.storage.pickling import reduce_by_public_name
from skgraph.graph.storage.values import Array
from skgraph.graph.types import Targets


class NumericKernel(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Rows of numbers → their kernel with the training rows: what a name in `KernelSum` means.

    Parameters
    ----------
    metric : str or callable, default="rbf"
        As for `sklearn.metrics.pairwise.pairwise_kernels`.
    gamma, degree, coef0 : optional
        For the metrics that have them.
    """

    __reduce_ex__ = reduce_by_public_name

    output = "gram"

    def __init__(
        self,
        metric: Any = "rbf",
        *,
        gamma: float | None = None,
        degree: float | None = None,
        coef0: float | None = None,
    ) -> None:
        self.metric = metric
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def fit(self, X: Any, y: Targets = None) -> Self:
        """Keep the training rows. `y` is ignored."""
        self.rows_ = validate_data(self, X, accept_sparse="csr", dtype=np.float64, copy=True)
        return self

    def transform(self, X: Any) -> Array:
        """The (n, n_train) kernel."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        options = {name: getattr(self, name) for name in ("gamma", "degree", "coef0")}
        chosen = {name: value for name, value in options.items() if value is not None}
        return pairwise_kernels(X, self.rows_, self.metric, filter_params=True, **chosen)

    @property
    def _n_features_out(self) -> int:
        return self.rows_.shape[0]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
