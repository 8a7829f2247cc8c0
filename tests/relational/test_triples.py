import pickle

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.pipeline import make_pipeline

from devtools.data import triples
from skgraph import Graph, TripleEmbedding
from skgraph._algorithms.embedding.triples import MODELS, Batch, Training, Vectors, gradients
from skgraph.model_selection import TripleKFold, split_triples

# Six generations of five: each is parent of the next and peer of its own.
FAMILY = [
    (f"p{a}", relation, f"p{b}")
    for a in range(30)
    for b in range(30)
    for relation, gap in (("parent", 1), ("peer", 0))
    if b // 5 - a // 5 == gap and a != b
]
BRIEF = {"n_components": 16, "n_epochs": 20, "random_state": 0}


def score_by_definition(model, head, relation, tail):
    if model == "transe":
        return -np.sum((head + relation - tail) ** 2, axis=-1) / 2
    if model == "complex":
        head, relation, tail = (x[..., 0::2] + 1j * x[..., 1::2] for x in (head, relation, tail))
    return np.sum(head * relation * tail.conj(), axis=-1).real


@pytest.mark.parametrize("model", MODELS)
def test_gradients_match_finite_differences(model):
    rng, penalty = np.random.default_rng(0), 0.1
    tables = rng.normal(size=(6, 4)), rng.normal(size=(2, 4))
    lists = [0, 3, 3], [1, 2, 3], [1, 3, 4, 5], [0, 0, 0.7, 0], [0, 0, 1, 2], [0, 1, 3, 0]
    batch = Batch(*map(np.array, lists))

    def objective(penalty):
        total = 0
        for row, column in zip(batch.rows, batch.columns):
            start, relation = tables[0][batch.entities[row]], tables[1][batch.relations[row] % 2]
            others = tables[0][batch.candidates]
            ends = (others, start) if batch.relations[row] >= 2 else (start, others)
            scores = score_by_definition(model, ends[0], relation, ends[1])
            total += np.logaddexp.reduce(scores + batch.log_weights) - scores[column]
            used = np.array([start, relation, others[column]])
            total += penalty * np.sum(
                np.abs(used.view(complex) if model == "complex" else used) ** 3
            )
        return total

    loss, by_starts, by_moves, by_ends = gradients(Vectors(model, *tables), batch, penalty)
    assert loss == pytest.approx(objective(0))
    found = np.zeros((6, 4)), np.zeros((2, 4))
    np.add.at(
        found[0], np.append(batch.entities, batch.candidates), np.vstack([by_starts, by_ends])
    )
    np.add.at(found[1], batch.relations % 2, by_moves)
    for table, gradient in zip(tables, found):
        for index in np.ndindex(table.shape):
            table[index] += 1e-6
            above = objective(penalty)
            table[index] -= 2e-6
            assert gradient[index] == pytest.approx((above - objective(penalty)) / 2e-6, abs=1e-6)
            table[index] += 1e-6


def test_the_sampled_softmax_is_unbiased():
    rng, training, totals = np.random.default_rng(0), Training(1, 1, 5, 0.1, 0), np.zeros(20)
    for _ in range(3000):
        candidates, log_weights, columns = training._candidates(np.array([7, 2, 7]), 20, rng)
        assert candidates[columns].tolist() == [7, 2, 7]
        totals[candidates] += np.exp(log_weights) / 3000
    np.testing.assert_allclose(totals, 1, atol=0.12)


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("n_negative", [10, 1000])
def test_scores_ranks_and_answers_agree_with_the_definition(name, n_negative):
    train, test = split_triples(FAMILY, 0.15, random_state=0)
    model = TripleEmbedding(name, n_negative=n_negative, **BRIEF).fit(train)
    assert model.loss_curve_[-1] < 0.8 * model.loss_curve_[0]
    relations = model.relation_embedding_[[list(model.relations_).index(r) for r in test[:, 1]]]
    vectors = model.entity_vectors(test[:, 0]), relations, model.entity_vectors(test[:, 2])
    np.testing.assert_allclose(
        model.decision_function(test), score_by_definition(name, *vectors), atol=1e-5
    )
    np.testing.assert_allclose(
        model.transform(test).sum(axis=1), model.decision_function(test), atol=1e-5
    )
    ranks = []
    for h, r, t in test:
        own = model.decision_function([(h, r, t)])
        for rivals in [(h, r, e) for e in model.entities_], [(e, r, t) for e in model.entities_]:
            ranks.append(
                1 + np.sum(model.decision_function(list(set(rivals) - set(FAMILY))) >= own)
            )
    result = model.evaluate(test)
    assert result.ranks.ravel().tolist() == ranks
    assert result.mrr == model.score(test) == pytest.approx(np.mean(1 / np.array(ranks)))
    assert result.hits[3] == np.mean(np.array(ranks) <= 3)
    assert model.evaluate(test[:5], known=test).ranks.ravel().tolist() == ranks[:10]
    known = set(map(tuple, train))
    for found in (
        {("p7", "parent", tail): score for tail, score in model.top_tails("p7", "parent", 99)},
        {(head, "parent", "p7"): score for head, score in model.top_heads("parent", "p7", 99)},
    ):
        assert len(found) >= 25 and not known & set(found)
        np.testing.assert_allclose(
            sorted(found.values())[::-1], model.decision_function(list(found)), atol=1e-5
        )


def test_distmult_is_symmetric_and_complex_learns_direction():
    train, test = split_triples(FAMILY, 0.2, random_state=0)
    parents = test[test[:, 1] == "parent"]
    distmult, complex_ = (
        TripleEmbedding(name, **BRIEF).fit(train) for name in ("distmult", "complex")
    )
    np.testing.assert_allclose(
        distmult.decision_function(parents), distmult.decision_function(parents[:, ::-1]), atol=1e-5
    )
    assert (
        complex_.decision_function(parents).min()
        > complex_.decision_function(parents[:, ::-1]).max()
    )


def test_ties_and_unseen_entities_count_against_the_model():
    model = TripleEmbedding(**BRIEF).fit(FAMILY)
    model.entity_embedding_[:] = 1
    result = model.evaluate([("p0", "peer", "p1"), ("p0", "peer", "zed"), ("p0", "foe", "p1")])
    assert result.ranks.tolist() == [[27, 27], [np.inf] * 2, [np.inf] * 2]
    assert (result.n_unseen, result.mrr) == (2, pytest.approx(1 / 81))
    assert model.score([("zed", "peer", "p1")]) == 0


def test_every_form_of_x_repeats_bit_for_bit():
    model, frame = (
        TripleEmbedding(**BRIEF),
        pd.DataFrame(FAMILY, columns=["head", "relation", "tail"]),
    )
    expected = model.fit_transform(FAMILY)
    for X in (
        np.array(FAMILY),
        iter(FAMILY),
        frame[["tail", "head", "relation"]],
        pl.DataFrame(FAMILY, orient="row"),
    ):
        assert np.array_equal(clone(model).fit_transform(X), expected)
    stored = pickle.dumps(model, protocol=2)
    assert b"cskgraph." not in stored
    assert np.array_equal(pickle.loads(stored).transform(FAMILY), expected)
    assert list(model.set_output(transform="pandas").transform(FAMILY)) == list(
        model.get_feature_names_out()
    )
    graph = Graph.from_edges(FAMILY, label=1, directed=True)
    for X in graph, graph.to_networkx():
        fitted = clone(model).fit(X)
        heads, relations, tails = fitted.triples_.T
        assert set(
            zip(fitted.entities_[heads], fitted.relations_[relations], fitted.entities_[tails])
        ) == set(FAMILY)


def test_a_search_needs_no_y_and_a_classifier_needs_a_frozen_model():
    cv = KFold(3, shuffle=True, random_state=0)
    search = GridSearchCV(
        TripleEmbedding(**BRIEF), {"model": ["distmult", "complex"]}, cv=cv, n_jobs=2
    )
    assert search.fit(FAMILY).best_params_ == {"model": "complex"}
    train, test = split_triples(FAMILY, 0.3, random_state=0)
    X, y = test.copy(), np.arange(len(test)) % 2
    X[y == 0, 2] = [f"p{(int(tail[1:]) + 15) % 30}" for tail in X[y == 0, 2]]
    with pytest.raises(ValueError, match="FrozenEstimator"):
        make_pipeline(TripleEmbedding(), LogisticRegression()).fit(X, y)
    pipeline = make_pipeline(
        FrozenEstimator(TripleEmbedding(**BRIEF).fit(train)), LogisticRegression()
    )
    assert roc_auc_score(y[40:], pipeline.fit(X[:40], y[:40]).decision_function(X[40:])) > 0.95


def test_splits_keep_entities_and_never_hold_a_triple_twice():
    rng = np.random.default_rng(0)
    rows = [(int(h), f"r{r}", int(t)) for h, r, t in rng.integers([60, 9, 60], size=(150, 3))]
    train, test = split_triples(rows + rows, 40, random_state=0)
    assert len(test) == 40 and sorted(map(tuple, [*train, *test])) == sorted(set(rows))
    assert set(test[:, [0, 2]].ravel()) <= set(train[:, [0, 2]].ravel())
    assert set(test[:, 1]) <= set(train[:, 1])
    _, test = split_triples(Graph.from_edges(rows, label=1), 40, random_state=0)
    assert set(map(tuple, test)) == set(map(tuple, test[:, ::-1]))
    with pytest.raises(ValueError, match="can be spared"):
        split_triples(rows, 0.9)


@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([FAMILY[0], ("p0", "peer", "zed")], r"X\[1\]: the tail 'zed' was not in training"),
        ([("p0", "foe", "p1")], r"X\[0\]: the relation 'foe'"),
        ([FAMILY[0], ("p0", "p1")], r"X\[1\] has 2 values"),
        ([("p0", "p1")], r"X\[0\] has 2 values, but a triple"),
        (["p0", "peer", "p1"], r"X\[0\] is 'p0', not a \(head, relation, tail\)"),
        ([("p0", None, "p1")], r"X\[0\]: the relation is missing"),
        (nx.path_graph(3), 'no edges with a "label"'),
    ],
)
def test_bad_triples(X, message):
    with pytest.raises(ValueError, match=message):
        TripleEmbedding(n_epochs=1).fit(FAMILY).decision_function(X)


def test_defaults_on_umls():
    train, valid, test = triples("UMLS")
    assert TripleEmbedding(random_state=0).fit(train).evaluate(test, known=valid).mrr > 0.94


def test_symmetric_facts_do_not_leak_through_their_reverses():
    edges = nx.gnm_random_graph(100, 600, seed=0).to_directed().edges
    rows = [(u, "meets", v) for u, v in edges] + [(u, "follows", u + 1) for u in range(99)]
    model, (train, test) = TripleEmbedding(**BRIEF), split_triples(rows, random_state=0)
    assert sorted(map(tuple, [*train, *test])) == sorted(rows)
    folds = TripleKFold(3, random_state=0), KFold(3, shuffle=True, random_state=0)
    ours, plain = (cross_val_score(model, train, cv=cv).mean() for cv in folds)
    assert max(ours, model.fit(train).score(test)) < 0.1 < plain


@pytest.mark.parametrize(
    "names", [["Head", "Tail", "Relation"], ["source", "target", "label"], ["a", "b", "type"]]
)
def test_columns_go_by_their_names(names):
    frame = pd.DataFrame([(h, t, r) for h, r, t in FAMILY], columns=names)
    model = TripleEmbedding(n_components=2, n_epochs=1).fit(frame)
    assert sorted(model.relations_) == ["parent", "peer"]
    with pytest.raises(ValueError, match="was not in training"):
        model.evaluate(frame.to_numpy())
