"""The contract of estimators whose samples are triples."""

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV

from tests.kit.contract import Contract, assert_same
from tests.kit.sklearn_checks import FromRows

EVERY_TRIPLE = np.argwhere(np.ones((3, 2, 3)))


class TriplesFromRows(FromRows):
    def samples(self, rows):
        return EVERY_TRIPLE[(np.abs(rows).sum(axis=1) * 7).astype(int) % len(EVERY_TRIPLE)]

    def fit(self, X, y=None):
        """On all triples, since an unseen entity is an error, and so is any y."""
        self._convert(X, True)
        self._as_estimator("fit", EVERY_TRIPLE)
        return self

    def fit_transform(self, X, y=None):
        return self.fit(X).transform(X)

    def decision_function(self, X):
        return self._as_estimator("decision_function", self._convert(X, False))

    def score(self, X, y=None):
        return self._as_estimator("score", self._convert(X, False))


class TripleContract(Contract):
    adapter = TriplesFromRows

    @pytest.fixture
    def X(self):
        return np.random.default_rng(0).integers([6, 2, 6], size=(40, 3))

    @pytest.fixture
    def large_X(self):
        return np.random.default_rng(0).integers([300, 5, 300], size=(3000, 3))

    def test_parallel_grid_search_equals_serial(self, estimator, X):
        searches = (GridSearchCV(estimator, {"n_epochs": [1, 2]}, cv=2, n_jobs=n) for n in (1, 2))
        assert_same(*(search.fit(X).cv_results_["mean_test_score"] for search in searches))
