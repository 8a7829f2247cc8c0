"""Every estimator joins the shared checks with one line here."""

import networkx as nx
import numpy as np
import pytest
from sklearn.base import clone

from skgraph import (
    HOPE,
    AnonymousWalkEmbedding,
    BagOfNodes,
    DeepWalk,
    GraphletDegreeVector,
    GraphletKernel,
    KernelSum,
    LaplacianEmbedding,
    LinkPairFeaturizer,
    MotifProfile,
    Node2Vec,
    NodeFeatureTransformer,
    NodePairFeaturizer,
    PooledEmbedding,
    RandomWalkKernel,
    ReFeX,
    RolX,
    ShortestPathKernel,
    TripleEmbedding,
    VirtualNodeEmbedding,
    WLKernel,
    WLOptimalAssignmentKernel,
)
from skgraph.nodes.measures import FEATURES
from tests.kit.graph_level import GraphContract
from tests.kit.graphs import shuffled
from tests.kit.node_level import EmbeddingContract, InductiveContract, LearningContract
from tests.kit.pair_level import PairContract
from tests.kit.set_level import SetContract
from tests.kit.triple_level import TripleContract

GRAPH_ESTIMATORS = [
    WLKernel(),
    WLKernel(output="features", initial_labels="degree", normalize=False, n_iter=1),
    WLOptimalAssignmentKernel(),
    ShortestPathKernel(),
    ShortestPathKernel(distance="weight", output="features"),
    GraphletKernel(k=5, output="features"),
    GraphletKernel(initial_labels="auto"),
    GraphletKernel(initial_labels="degree", connected=True, output="features"),
    RandomWalkKernel(),
    RandomWalkKernel(n_steps=None, decay=0.001),
    BagOfNodes(),
    BagOfNodes(NodeFeatureTransformer(features=["clustering", "pagerank"]), n_bins=3),
    BagOfNodes(GraphletDegreeVector(max_size=4), pooling=["max", "std"]),
    KernelSum([("wl", WLKernel()), ("degrees", BagOfNodes())], weights=[1, 2]),
    AnonymousWalkEmbedding(4, random_state=0),
    BagOfNodes(ReFeX(max_depth=1)),
]
NODE_ESTIMATORS = [
    NodeFeatureTransformer(features=[name for name in FEATURES if name != "attributes"]),
    NodeFeatureTransformer(features=["harmonic", "degree"], distance="inverse_weight"),
    GraphletDegreeVector(),
]
LEARNING_ESTIMATORS = [ReFeX(), RolX()]
BRIEF = {"n_components": 6, "n_walks": 2, "walk_length": 8, "random_state": 0}
EMBEDDINGS = [
    Node2Vec(p=0.5, q=2, **BRIEF),
    DeepWalk(**BRIEF),
    LaplacianEmbedding(n_components=3),
    HOPE(n_components=4),
]
SET_ESTIMATORS = [
    PooledEmbedding(LaplacianEmbedding(n_components=3), pooling=["mean", "max"]),
    VirtualNodeEmbedding(**BRIEF),
]
PAIR_ESTIMATORS = [
    LinkPairFeaturizer(),
    NodePairFeaturizer(NodeFeatureTransformer(features=["degree", "pagerank"]), operator="l1"),
]


def estimator_fixture(estimators):
    @pytest.fixture(params=estimators, ids=lambda estimator: type(estimator).__name__)
    def estimator(self, request):
        return clone(request.param)

    return estimator


class TestGraphEstimators(GraphContract):
    estimator = estimator_fixture(GRAPH_ESTIMATORS)


class TestNodeEstimators(InductiveContract):
    estimator = estimator_fixture(NODE_ESTIMATORS)


class TestLearningEstimators(LearningContract):
    estimator = estimator_fixture(LEARNING_ESTIMATORS)


class TestMotifProfile(GraphContract):
    estimator = estimator_fixture([MotifProfile(n_null=3, random_state=0)])

    def test_node_order_changes_nothing(self, estimator):
        """But for the sampling error."""
        graph = nx.karate_club_graph()
        rows = estimator.set_params(size=4, n_null=2000).fit_transform([graph, shuffled(graph)])
        np.testing.assert_allclose(*rows, atol=0.05)


class TestPairEstimators(PairContract):
    estimator = estimator_fixture(PAIR_ESTIMATORS)


class TestEmbeddings(EmbeddingContract):
    estimator = estimator_fixture(EMBEDDINGS)


class TestSetEstimators(SetContract):
    estimator = estimator_fixture(SET_ESTIMATORS)


class TestTripleEmbedding(TripleContract):
    estimator = estimator_fixture(
        [TripleEmbedding("distmult", n_components=4, n_epochs=2, random_state=0)]
    )
