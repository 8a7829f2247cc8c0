"""What every estimator promises, whatever its samples are."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import joblib
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from skgraph import set_cache_size
from tests.kit.sklearn_checks import run_sklearn_checks


def dense(output):
    return output.toarray() if sparse.issparse(output) else np.asarray(output)


def assert_same(actual, expected):
    np.testing.assert_allclose(dense(actual), dense(expected), rtol=1e-8, atol=1e-10)


class Contract:
    """A subclass gives the fixtures `estimator`, `X`, `y` and `large_X`, and an `adapter`."""

    adapter = None

    def test_sklearn_checks(self, estimator):
        run_sklearn_checks(estimator, self.adapter)

    def test_transform_needs_fit(self, estimator, X):
        with pytest.raises(NotFittedError):
            estimator.transform(X)

    def test_fit_transform_is_fit_then_transform(self, estimator, X):
        assert_same(estimator.fit_transform(X), clone(estimator).fit(X).transform(X))

    def test_pickle_keeps_the_result_and_names_only_public_classes(self, estimator, X):
        stored = pickle.dumps(estimator.fit(X), protocol=2)
        assert_same(pickle.loads(stored).transform(X), estimator.transform(X))
        assert b"cskgraph." not in stored

    def test_input_and_parameters_are_untouched(self, estimator, X):
        before = joblib.hash((X, clone(estimator)))
        estimator.fit(X).transform(X)
        assert joblib.hash((X, clone(estimator))) == before

    def test_a_row_does_not_depend_on_the_others(self, estimator, X):
        together = dense(estimator.fit(X).transform(X))
        for row in (0, 3, len(X) - 1):
            assert_same(estimator.transform(X[row : row + 1]), together[row : row + 1])

    def test_concurrent_transforms(self, estimator, X):
        expected = dense(estimator.fit(X).transform(X))
        with ThreadPoolExecutor(4) as pool:
            for start, part in enumerate(pool.map(lambda i: estimator.transform(X[i:]), range(8))):
                assert_same(part, expected[start:])

    def test_column_names_and_set_output(self, estimator, X):
        output = estimator.fit_transform(X)
        names = estimator.get_feature_names_out()
        assert len(set(names)) == len(names) == output.shape[1]
        if not sparse.issparse(output):
            frame = estimator.set_output(transform="pandas").transform(X)
            assert isinstance(frame, pd.DataFrame)
            assert list(frame.columns) == list(names)
            assert_same(frame, output)

    def test_parallel_grid_search_equals_serial(self, estimator, X, y):
        pipeline = make_pipeline(estimator, RidgeClassifier())
        grid = {"ridgeclassifier__alpha": [0.1, 10]}
        scores = [
            GridSearchCV(pipeline, grid, cv=2, n_jobs=n_jobs, error_score="raise")
            .fit(X, y)
            .cv_results_["mean_test_score"]
            for n_jobs in (1, 2)
        ]
        assert_same(*scores)

    def test_clones_that_share_work_give_the_same(self, estimator, X):
        def outputs():
            for train, test in (X[2:], X), (X[:-2], X[1:]), (X[2:], X[:3]):
                twin = clone(estimator)
                yield from (twin.fit_transform(train), twin.transform(test))

        expected = list(outputs())
        set_cache_size(1e9)
        for _ in range(2):
            for actual, wanted in zip(outputs(), expected):
                assert_same(actual, wanted)
                (actual.data if sparse.issparse(actual) else actual)[...] = 7

    @pytest.mark.parametrize("backend", ["threading", "loky"])
    def test_result_does_not_depend_on_n_jobs(self, estimator, large_X, backend):
        two_jobs = {name: 2 for name in estimator.get_params() if name.endswith("n_jobs")}
        if "learning_rate" in estimator.get_params():  # trained vectors repeat for each n_jobs
            estimator.set_params(**two_jobs)
        expected = clone(estimator).fit_transform(large_X)
        with joblib.parallel_config(backend=backend):
            actual = estimator.set_params(**two_jobs).fit_transform(large_X)
        assert (actual != expected).sum() == 0
