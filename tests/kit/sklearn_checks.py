"""scikit-learn's estimator checks, which feed numeric rows, applied to graph estimators."""

import numpy as np
from sklearn.utils.estimator_checks import check_estimator
from sklearn.utils.validation import check_is_fitted, validate_data

from skgraph import GraphCollection


class FromRows:
    """Mixed in ahead of an estimator, so that its own parameters and state are what is checked."""

    def samples(self, rows):
        raise NotImplementedError

    def _convert(self, X, reset):
        return self.samples(validate_data(self, X, reset=reset))

    def _as_estimator(self, method, X, *arguments):
        # The estimator's methods may call each other: only the outermost call converts.
        inner = object.__new__(type(self).__bases__[1])
        vars(inner).update(vars(self))
        result = getattr(inner, method)(X, *arguments)
        if method.startswith("fit"):
            vars(self).update(vars(inner))
        return result

    def fit(self, X, y=None):
        self._as_estimator("fit", self._convert(X, True), y)
        return self

    def fit_transform(self, X, y=None):
        return self._as_estimator("fit_transform", self._convert(X, True), y)

    def transform(self, X):
        check_is_fitted(self)
        return self._as_estimator("transform", self._convert(X, False))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = True
        tags.transformer_tags.preserves_dtype = []
        return tags


class GraphsFromRows(FromRows):
    def samples(self, rows):
        """A path with chords that the row's values choose."""
        matrices = []
        for row in rows:
            matrix = np.eye(7, k=1)
            for position, value in enumerate(row):
                matrix[position % 3, 3 + int(abs(value) * 3) % 4] = 1
            matrices.append(matrix + matrix.T)
        return GraphCollection(matrices)


def run_sklearn_checks(estimator, adapter):
    name = f"{type(estimator).__name__}{adapter.__name__}"
    # Registered in this module so that it pickles.
    globals()[name] = type(name, (adapter, type(estimator)), {"__module__": __name__})
    adapted = globals()[name](**estimator.get_params(deep=False))
    results = check_estimator(adapted, on_fail=None, on_skip=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []
    # Without the adapter nearly all of them skip, silently.
    assert sum(result["status"] == "passed" for result in results) >= 40
