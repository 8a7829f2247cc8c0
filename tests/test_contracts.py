"""Every estimator joins the shared checks with one line here."""

import pytest
from sklearn.base import clone

from skgraph import GraphletDegreeVector, NodeFeatureTransformer, WLKernel
from skgraph.nodes.measures import FEATURES
from tests.kit.graph_level import GraphContract
from tests.kit.node_level import NodeContract

GRAPH_ESTIMATORS = [
    WLKernel(),
    WLKernel(output="features", initial_labels="degree", normalize=False, n_iter=1),
]
NODE_ESTIMATORS = [
    NodeFeatureTransformer(features=[name for name in FEATURES if name != "attributes"]),
    NodeFeatureTransformer(features=["harmonic", "degree"], distance="inverse_weight"),
    GraphletDegreeVector(),
]


def estimator_fixture(estimators):
    @pytest.fixture(params=estimators, ids=lambda estimator: type(estimator).__name__)
    def estimator(self, request):
        return clone(request.param)

    return estimator


class TestGraphEstimators(GraphContract):
    estimator = estimator_fixture(GRAPH_ESTIMATORS)


class TestNodeEstimators(NodeContract):
    estimator = estimator_fixture(NODE_ESTIMATORS)
