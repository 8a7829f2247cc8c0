import networkx as nx
import numpy as np
import pytest
from numba import njit
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize

from skgraph import DeepWalk, Node2Vec, PooledEmbedding, VirtualNodeEmbedding, as_graph
from skgraph._algorithms.core.hashing import draw, new_stream
from skgraph._algorithms.embedding import skipgram_step as step
from skgraph._algorithms.embedding.alias import pick
from skgraph._algorithms.embedding.skipgram import negative_table
from skgraph.embedding.walks import walker_of
from tests.kit.chance import assert_frequencies

BLOCKS = as_graph(
    nx.to_numpy_array(nx.planted_partition_graph(4, 150, 0.08, 0.004, seed=0), range(600))
)
BLOCK_OF = BLOCKS.node_ids // 150


@njit
def one_step(inputs, outputs, width, scratch, n_members, negatives, rate):
    step.set_tile(scratch, width, negatives, 0, len(negatives), 0, rate)
    step.find_errors(inputs, outputs, width, scratch, n_members)
    step.move_both(inputs, outputs, width, scratch, n_members)


@pytest.mark.parametrize("members", [[4], [0, 5, 2, 8], [1, 2, 3, 4, 5]])
@pytest.mark.parametrize("negatives", [[1, 2, 3, 4, 5], [8, 8, 7], [0]])
@pytest.mark.parametrize("spread", [0.1, 2])
def test_a_step_is_the_gradient(members, negatives, spread):
    rng, centres, rate = np.random.default_rng(0), [7, 3, 7], 0.05
    inputs, outputs = rng.normal(scale=spread, size=(2, 9, 48)).astype(np.float32)
    paired = rng.random((len(members), 3)) < 0.7
    new_inputs, new_outputs = inputs.astype(float), outputs.astype(float)
    for member, centre in ((members[i], centres[j]) for i, j in np.argwhere(paired)):
        for node, label in [(centre, 1), *((node, 0) for node in negatives if node != centre)]:
            error = rate * (label - expit(inputs[member] @ outputs[node]))
            new_inputs[member] += error * outputs[node]
            new_outputs[node] += error * inputs[member]
    scratch = step.Scratch.of(0, len(members))
    scratch.centres[:], scratch.members[:-1] = centres, np.multiply(members, 6)
    scratch.paired[:-1, :3] = paired
    tables = inputs.reshape(-1, 8), outputs.reshape(-1, 8)
    one_step(*tables, 6, scratch, len(members), np.array(negatives), rate)
    np.testing.assert_allclose(inputs, new_inputs, atol=5e-6)
    np.testing.assert_allclose(outputs, new_outputs, atol=5e-6)


def test_negatives_follow_the_strength():
    graph = nx.karate_club_graph()
    graph.add_node("alone")
    table = negative_table(walker_of(as_graph(graph)))
    sample = njit(lambda table, stream: [pick(table, 0, 35, draw(stream)) for _ in range(200_000)])
    shares = np.array([strength for _, strength in graph.degree(weight="weight")]) ** 0.75
    assert_frequencies(
        np.bincount(sample(table, new_stream()), minlength=35), shares / shares.sum()
    )


@pytest.mark.parametrize("n_negative", [2, 5, 12])
def test_products_approach_the_shifted_mutual_information(n_negative):
    """The optimum of the objective (Levy and Goldberg 2014), here with a window of one step."""
    matrix = np.random.default_rng(0).uniform(1, 6, (12, 12))
    matrix += matrix.T
    model = VirtualNodeEmbedding(
        matrix, n_components=16, window=1, n_walks=1500, n_negative=n_negative, random_state=0
    ).fit()
    strengths = matrix.sum(axis=1)
    noise = strengths**0.75 / np.sum(strengths**0.75)
    steps = matrix / strengths[:, None]
    # A negative that is the centre itself is skipped.
    optimum = np.log(steps / (n_negative * noise * (1 - steps)))
    assert np.abs(model.embedding_ @ model.context_embedding_.T - optimum).mean() < 0.06


def test_defaults_work_on_the_karate_club():
    graph = nx.karate_club_graph()
    clubs = [graph.nodes[node]["club"] for node in graph]
    for seed in range(3):
        model = make_pipeline(Node2Vec(graph, random_state=seed), LogisticRegression())
        assert cross_val_score(model, list(graph), clubs, cv=3).mean() > 0.9


def test_threads_learn_as_well_and_repeat_bit_for_bit():
    options = {
        "n_components": 24,
        "n_walks": 3,
        "walk_length": 30,
        "n_epochs": 2,
        "random_state": 0,
    }
    one, two, again = (DeepWalk(n_jobs=n_jobs, **options).fit(BLOCKS) for n_jobs in (1, 2, 2))
    assert np.array_equal(two.embedding_, again.embedding_)
    assert not np.array_equal(one.embedding_, two.embedding_)
    assert np.array_equal(one.embedding_, Node2Vec(**options).fit_transform(BLOCKS))
    np.testing.assert_allclose(one.loss_curve_, two.loss_curve_, rtol=0.05)
    for model in one, two:
        assert model.loss_curve_[1] < model.loss_curve_[0] < 6 * np.log(2)
        assert cross_val_score(LogisticRegression(), model.embedding_, BLOCK_OF).mean() > 0.97


@pytest.mark.parametrize("graph", [nx.path_graph(2), nx.star_graph(600), nx.complete_graph(3)])
def test_training_is_stable_where_windows_repeat_a_node(graph):
    assert np.abs(Node2Vec(n_jobs=2, random_state=0).fit_transform(graph)).max() < 10


def test_most_similar():
    graph = nx.relabel_nodes(nx.barbell_graph(5, 0), "n{}".format)
    graph.add_edge("loop", "loop")
    model = Node2Vec(n_components=16, random_state=0).fit(graph)
    found = model.most_similar("n0", k=100)
    assert {node for node, _ in found[:4]} == {"n1", "n2", "n3", "n4"}
    unit = normalize(model.embedding_)
    np.testing.assert_allclose(
        [s for _, s in found], np.sort(unit[1:10] @ unit[0])[::-1], atol=1e-5
    )
    for node, message in ("loop", "row is zero"), ("zed", "'zed'"):
        with pytest.raises(ValueError, match=message):
            model.most_similar(node)


def test_progress_and_the_limit_on_time(capsys):
    Node2Vec(verbose=1, n_walks=1).fit(nx.path_graph(4))
    assert "Node2Vec: training" in capsys.readouterr().err
    with pytest.raises(ValueError, match=r"hours.*n_walks"):
        Node2Vec(n_walks=10**9).fit(nx.path_graph(4))


def test_a_virtual_node_lands_among_its_members():
    model = VirtualNodeEmbedding(BLOCKS, n_components=24, n_walks=4, random_state=0).fit()
    frozen = model.context_embedding_.copy()
    nodes = np.arange(0, 600, 20)
    cosines = normalize(model.transform(nodes[:, None])) @ normalize(model.embedding_).T
    ranks = np.sum(cosines > cosines[np.arange(30), nodes, None], axis=1)
    assert ranks.mean() < 2
    sets = np.random.default_rng(0).integers(150, size=(40, 5)) + np.arange(40)[:, None] % 4 * 150
    classifier = LogisticRegression().fit(model.embedding_, BLOCK_OF)
    assert np.array_equal(classifier.predict(model.transform(sets)), np.arange(40) % 4)
    assert np.array_equal(model.context_embedding_, frozen)


def test_pooling_is_the_mean_of_the_members():
    embedding = Node2Vec(nx.karate_club_graph(), n_components=4, random_state=0)
    rows = embedding.fit_transform([0, 5, 33])
    pooled = PooledEmbedding(embedding, pooling=["mean", "max"]).fit_transform([[33, 0, 5, 0]])
    np.testing.assert_allclose(pooled[0], [*rows.mean(axis=0), *rows.max(axis=0)], atol=1e-6)
