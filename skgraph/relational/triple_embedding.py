"""Predicting typed links."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import TransformerMixin
from sklearn.utils import Bunch
from sklearn.utils.validation import check_is_fitted

from skgraph._algorithms.core.blas import blas_threads
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.embedding.triples import (
    MODELS,
    Answers,
    Training,
    Vectors,
    both_directions,
)
from skgraph._base.estimator import GraphEstimator
from skgraph._base.limits import require_memory
from skgraph._base.parallel import runner_of
from skgraph._base.parameters import (
    check_integer,
    check_option,
    check_positive,
    check_real,
    seed_from,
)
from skgraph.graph.convert.triples import PARTS, number_triples, triple_columns
from skgraph.graph.storage.lookup import UNKNOWN, as_id_column
from skgraph.graph.storage.values import Array, IntArray, as_column, object_array
from skgraph.graph.types import Seed, Targets
from skgraph.metrics.ranking import filtered_ranks
from skgraph.relational.vocabulary import codes_in

_BLOCK = 2**23  # scores at a time


class TripleEmbedding(TransformerMixin, GraphEstimator):
    """Vectors for entities and relations, to score (head, relation, tail) triples.

    `X` is such rows, a dataframe of three columns, or a graph whose edge labels are the relations.

    Parameters
    ----------
    model : {"complex", "distmult", "transe"}, default="complex"
        The score is Re Σ h r t̄ (Trouillon et al. 2016), Σ h r t (Yang et al. 2015), or
        −½ ‖h + r − t‖² (after Bordes et al. 2013).
    n_components : int, default=512
        Real numbers in a vector. Even for "complex", where two make a complex one.
    n_epochs : int, default=20
    batch_size : int, default=256
        Queries in a step. A query is an entity and a relation, with all its known answers.
    n_negative : int, default=1000
        Answers compete with all entities, or with a sample of this many if there are more.
    learning_rate : float, default=0.1
    regularization : float, default=0.01
        The weight of the N3 penalty.
    max_hours : float or None, default=1
        Refuse a job that is estimated to take longer.
    n_jobs, verbose, random_state
        As in scikit-learn. The same `random_state` and `n_jobs` repeat bit for bit.

    Attributes
    ----------
    entities_, relations_ : ndarray
        In order of first appearance.
    entity_embedding_, relation_embedding_ : ndarray of float32
    triples_ : ndarray of shape (n_triples, 3)
        The training triples, as positions in those.
    loss_curve_ : ndarray of shape (n_epochs,)

    Examples
    --------
    >>> facts = [(a, "likes", b) for a in "abc" for b in "xyz"][1:] + [("d", "likes", "w")]
    >>> model = TripleEmbedding(n_components=2, random_state=0).fit(facts)
    >>> model.top_tails("a", "likes", k=1)[0][0]
    'x'
    """

    def __init__(
        self,
        model: str = "complex",
        *,
        n_components: int = 512,
        n_epochs: int = 20,
        batch_size: int = 256,
        n_negative: int = 1000,
        learning_rate: float = 0.1,
        regularization: float = 0.01,
        max_hours: float | None = 1,
        n_jobs: int | None = None,
        verbose: int = 0,
        random_state: Seed = None,
    ) -> None:
        self.model = model
        self.n_components = n_components
        self.n_epochs = n_epochs
        self.batch_size = batch_size
        self.n_negative = n_negative
        self.learning_rate = learning_rate
        self.regularization = regularization
        self.max_hours = max_hours
        self.n_jobs = n_jobs
        self.verbose = verbose
        self.random_state = random_state

    def fit(self, X: Any, y: Targets = None) -> Self:
        """Train on the triples `X`, which are all taken as true."""
        if y is not None:
            raise ValueError(
                "TripleEmbedding takes only true triples, and no y. A classifier in the same "
                "pipeline would be trained on triples that the vectors have memorised. Fit on one "
                "part of the triples, and give FrozenEstimator(model) and the rest to the pipeline."
            )
        training, runner = self._training(), runner_of(self)
        triples, entities, relations = number_triples(triple_columns(X))
        if not len(triples):
            raise ValueError("X has no triples: fitting needs at least one.")
        answers, width = Answers.of(triples, len(entities), len(relations)), int(self.n_components)
        job = f"Embedding {len(entities):,} entities"
        require_memory(8 * len(entities) * width, job, "Lower n_components.")
        runner.refuse_if_too_slow(
            training.cost(answers, width), job, "Lower n_epochs or n_components"
        )
        rng = np.random.default_rng(seed_from(self.random_state))
        tables = [
            rng.standard_normal((len(ids), width), np.float32) for ids in (entities, relations)
        ]
        for table in tables:
            table *= 0.001
        with blas_threads(runner.n_workers):
            losses = training.run(Vectors(self.model, *tables), answers, rng, runner)
        self.entity_embedding_, self.relation_embedding_ = tables
        self.entities_, self.relations_, self.triples_ = entities, relations, triples
        self.model_, self.loss_curve_ = self.model, losses
        return self

    def fit_transform(self, X: Any, y: Targets = None) -> Array:
        """`fit`, and `transform`."""
        X = list(X) if isinstance(X, Iterator) else X
        return self.fit(X, y).transform(X)

    def transform(self, X: Any) -> Array:
        """For each triple, the `n_components` terms that add up to its score."""
        return self._terms(self._codes(X))

    def decision_function(self, X: Any) -> Array:
        """The score of each triple, higher for likelier ones."""
        codes = self._codes(X)
        blocks = even_ranges(len(codes), len(codes) / 4096)
        return np.concatenate([self._terms(codes[a:b]).sum(axis=1, dtype=float) for a, b in blocks])

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """One name a column of `transform`."""
        return object_array(f"tripleembedding{i}" for i in range(self._vectors().entities.shape[1]))

    def entity_vectors(self, ids: Any) -> Array:
        """A row for each entity. In a pipeline: ``FunctionTransformer(model.entity_vectors)``."""
        return self._vectors().entities[
            codes_in(self.entities_, as_id_column(ids, "ids"), "entity", "ids[{}]")
        ]

    def top_tails(
        self, head: Any, relation: Any, k: int = 10, *, include_known: bool = False
    ) -> list[tuple[Any, float]]:
        """The best answers to (head, relation, ?) that were not in training, with their scores."""
        return self._top(head, relation, False, k, include_known)

    def top_heads(
        self, relation: Any, tail: Any, k: int = 10, *, include_known: bool = False
    ) -> list[tuple[Any, float]]:
        """The best answers to (?, relation, tail) that were not in training, with their scores."""
        return self._top(tail, relation, True, k, include_known)

    def evaluate(self, X: Any, *, known: Any = (), hits_at: Sequence[int] = (1, 3, 10)) -> Bunch:
        """Rank the tail and the head of each true triple of `X` among all entities.

        Other true answers are filtered out: those in training, in `X` and in `known`. Ties count
        against the model, and so does a triple with an entity or a relation that training lacks.

        Returns
        -------
        Bunch
            `mrr`; `hits`, a dict by k; `n_unseen` triples; and `ranks` of shape (n, 2), for the
            tail and the head, which are infinite for those.
        """
        codes, others = self._codes(X, strict=False), self._codes(known, False, "known")
        if not len(codes):
            raise ValueError("X has no triples, so there is nothing to rank.")
        is_seen, n_relations = np.all(codes != UNKNOWN, axis=1), len(self.relations_)
        if len(codes) >= 10 and not is_seen.any():
            self._codes(X)  # says what is unknown, as when the columns are in another order
        if len(others) and np.all(others[:, [0, 2]] == UNKNOWN):
            self._codes(known, name="known")
        true = np.vstack([self.triples_, codes[is_seen], others[np.all(others != UNKNOWN, axis=1)]])
        answers = Answers.of(true, len(self.entities_), n_relations)
        starts, relations, ends = both_directions(codes[is_seen], n_relations)
        found = []
        with blas_threads(runner_of(self).n_workers):
            for block in (
                slice(*b) for b in even_ranges(len(ends), len(ends) * len(self.entities_) / _BLOCK)
            ):
                filtered = answers.to(starts[block] * 2 * n_relations + relations[block])
                found.append(
                    filtered_ranks(
                        self._scores(starts[block], relations[block]), ends[block], filtered
                    )
                )
        ranks = np.full((len(codes), 2), np.inf)
        ranks[is_seen] = np.concatenate(found).reshape(2, -1).T
        hits = {k: float(np.mean(ranks <= k)) for k in hits_at}
        return Bunch(
            mrr=float(np.mean(1 / ranks)), hits=hits, n_unseen=int(np.sum(~is_seen)), ranks=ranks
        )

    def score(self, X: Any, y: Targets = None) -> float:
        """The filtered mean reciprocal rank of `evaluate`. `y` is ignored."""
        return self.evaluate(X).mrr

    def _training(self) -> Training:
        check_option(self.model, "model", MODELS)
        for name in ("n_components", "n_epochs", "batch_size", "n_negative"):
            check_integer(getattr(self, name), name, 1)
        if self.model == "complex" and self.n_components % 2:
            raise ValueError(f'n_components must be even for "complex", not {self.n_components}.')
        check_positive(self.learning_rate, "learning_rate", 100)
        check_real(self.regularization, "regularization", 0, 1e6)
        return Training(*(getattr(self, name) for name in Training._fields))

    def _vectors(self) -> Vectors:
        check_is_fitted(self)
        return Vectors(self.model_, self.entity_embedding_, self.relation_embedding_)

    def _codes(self, X: Any, strict: bool = True, name: str = "X") -> Array:
        check_is_fitted(self)
        tables = self.entities_, self.relations_, self.entities_
        parts = zip(tables, triple_columns(X, name), PARTS)
        return np.column_stack([codes_in(*part, f"{name}[{{}}]", strict) for part in parts])

    def _terms(self, codes: IntArray) -> Array:
        vectors = self._vectors()
        queries = vectors.queries(*vectors.parts(codes[:, 0], codes[:, 1]))
        return vectors.terms(queries, vectors.entities[codes[:, 2]])

    def _scores(self, entities: Array, relations: Array) -> Array:
        vectors = self._vectors()
        return vectors.scores(
            vectors.queries(*vectors.parts(entities, relations)), vectors.entities
        )

    def _top(
        self, entity: Any, relation: Any, backward: bool, k: int, include_known: bool
    ) -> list[tuple[Any, float]]:
        check_is_fitted(self)
        check_integer(k, "k", 1)
        start = codes_in(self.entities_, as_column([entity]), "entity", "The query")
        kind = codes_in(self.relations_, as_column([relation]), "relation", "The query")
        scores = self._scores(start, kind + backward * len(self.relations_))[0]
        starts, kinds, ends = (self.triples_[:, ::-1] if backward else self.triples_).T
        order = np.argsort(-scores, kind="stable")
        if not include_known:
            order = order[~np.isin(order, ends[(starts == start) & (kinds == kind)])]
        return list(zip(self.entities_[order[:k]].tolist(), scores[order[:k]].tolist()))
