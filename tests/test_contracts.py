"""Every estimator joins the shared checks with one line here."""

import pytest
from sklearn.base import clone

from skgraph import WLKernel
from tests.kit.graph_level import GraphContract

GRAPH_ESTIMATORS = [
    WLKernel(),
    WLKernel(output="features", initial_labels="degree", normalize=False, n_iter=1),
]


def estimator_fixture(estimators):
    @pytest.fixture(params=estimators, ids=lambda estimator: "".join(repr(estimator).split()))
    def estimator(self, request):
        return clone(request.param)

    return estimator


class TestGraphEstimators(GraphContract):
    estimator = estimator_fixture(GRAPH_ESTIMATORS)
