"""Vectors for entities and relations, such that true triples score highest.

A query (entity, relation) becomes one vector, whose products with all entities are their scores.
Relation r + n_relations asks for the heads of r. Training follows Lacroix, Usunier and Obozinski
2018: a softmax over the entities, the N3 penalty, and Adagrad.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from skgraph._algorithms.core.jit import compiled
from skgraph._algorithms.core.ranges import even_ranges
from skgraph._algorithms.core.runner import Runner
from skgraph.graph.storage.values import Array, FloatArray, IntArray

MODELS = ("complex", "distmult", "transe")
_MIN_BATCHES = 8


class Vectors(NamedTuple):
    """For "complex", the columns are real and imaginary parts in turn."""

    model: str
    entities: FloatArray
    relations: FloatArray

    def numbers(self, rows: FloatArray) -> Array:
        if self.model != "complex":
            return rows
        return rows.view(np.result_type(rows.dtype, np.complex64))

    def turned(self, rows: FloatArray, is_backward: Array) -> Array:
        """Invert, in place, the relation vectors of head queries. The map is its own adjoint."""
        if self.model != "distmult":
            columns = slice(1, None, 2) if self.model == "complex" else slice(None)
            rows[:, columns] *= np.where(is_backward, -1, 1).astype(rows.dtype)[:, None]
        return rows

    def parts(self, entities: IntArray, relations: IntArray) -> tuple[Array, Array]:
        is_backward, relations = np.divmod(relations, len(self.relations))
        return self.entities[entities], self.turned(self.relations[relations], is_backward)

    def queries(self, starts: FloatArray, moves: FloatArray) -> Array:
        if self.model == "transe":
            return starts + moves
        return (self.numbers(starts) * self.numbers(moves)).view(starts.dtype)

    def terms(self, queries: FloatArray, answers: FloatArray) -> Array:
        """Return the terms of each row's score, which add up to it."""
        return -np.square(queries - answers) / 2 if self.model == "transe" else queries * answers

    def scores(self, queries: FloatArray, candidates: FloatArray) -> Array:
        """Score every candidate for every query."""
        scores = queries @ candidates.T
        if self.model == "transe":
            scores -= np.einsum("ij,ij->i", candidates, candidates) / 2
            scores -= np.einsum("ij,ij->i", queries, queries)[:, None] / 2
        return scores


class Answers(NamedTuple):
    """The known answers to each query, whose key is entity × 2 n_relations + relation."""

    keys: IntArray
    matrix: sparse.csr_array  # a row a key, and a last empty one

    @classmethod
    def of(cls, triples: IntArray, n_entities: int, n_relations: int) -> "Answers":
        starts, relations, ends = both_directions(triples, n_relations)
        keys, rows = np.unique(starts * 2 * n_relations + relations, return_inverse=True)
        entries = np.ones(len(rows), bool), (rows, ends)
        return cls(keys, sparse.csr_array(entries, shape=(len(keys) + 1, n_entities)))

    def to(self, keys: IntArray) -> sparse.csr_array:
        rows = np.searchsorted(self.keys, keys)
        return self.matrix[np.where(np.append(self.keys, -1)[rows] == keys, rows, len(self.keys))]


def both_directions(triples: IntArray, n_relations: int) -> tuple[Array, Array, Array]:
    """Entity, relation and answer: first of the queries for tails, then of those for heads."""
    heads, relations, tails = triples.astype(np.int64).T
    relations = np.append(relations, relations + n_relations)
    return np.append(heads, tails), relations, np.append(tails, heads)


class Batch(NamedTuple):
    entities: IntArray
    relations: IntArray
    candidates: IntArray  # distinct, and with all the answers among them
    log_weights: FloatArray  # how many entities each candidate stands for
    rows: IntArray  # with `columns`: which candidate answers which query
    columns: IntArray


def gradients(vectors: Vectors, batch: Batch, penalty: float) -> tuple[float, Array, Array, Array]:
    """The batch's cross-entropy, and the gradients of that plus the penalty.

    The gradients are with respect to the rows of its entities, its relations and its candidates.
    """
    starts, moves = vectors.parts(batch.entities, batch.relations)
    queries, candidates = vectors.queries(starts, moves), vectors.entities[batch.candidates]
    errors = vectors.scores(queries, candidates)
    n_answers = np.bincount(batch.rows).astype(starts.dtype)
    errors += batch.log_weights
    errors -= errors.max(axis=1, keepdims=True)
    loss = -errors[batch.rows, batch.columns].sum(dtype=np.float64)
    # Smaller powers would be subnormal numbers, which slow every product down.
    totals = np.exp(np.maximum(errors, -40, out=errors), out=errors).sum(axis=1)
    errors *= (n_answers / totals)[:, None]
    errors[batch.rows, batch.columns] -= 1
    by_queries, by_candidates = errors @ candidates, errors.T @ queries
    if vectors.model == "transe":
        by_candidates -= errors.sum(axis=0)[:, None] * candidates
        by_starts, by_moves = by_queries, by_queries.copy()
    else:
        by_starts, by_moves = (
            (vectors.numbers(by_queries) * vectors.numbers(other).conj()).view(starts.dtype)
            for other in (moves, starts)
        )
    n_answered = np.bincount(batch.columns, minlength=len(candidates)).astype(starts.dtype)
    for rows, uses, total in (
        (starts, n_answers, by_starts),
        (moves, n_answers, by_moves),
        (candidates, n_answered, by_candidates),
    ):
        _add_penalty(rows, uses * starts.dtype.type(3 * penalty), vectors.model == "complex", total)
    by_moves = vectors.turned(by_moves, batch.relations >= len(vectors.relations))
    return loss + float(n_answers @ np.log(totals)), by_starts, by_moves, by_candidates


@compiled
def _add_penalty(
    rows: FloatArray, factors: FloatArray, is_complex: bool, totals: FloatArray
) -> None:
    """Add the gradient of the N3 penalty Σ |x|³ to `totals`. A complex x has two columns."""
    for row in range(len(rows)):
        x, total, factor = rows[row], totals[row], factors[row]
        if is_complex:
            for i in range(len(x) // 2 if factor else 0):
                scale = factor * np.sqrt(x[2 * i] * x[2 * i] + x[2 * i + 1] * x[2 * i + 1])
                total[2 * i] += scale * x[2 * i]
                total[2 * i + 1] += scale * x[2 * i + 1]
        else:
            for i in range(len(x) if factor else 0):
                total[i] += factor * abs(x[i]) * x[i]


class _Adagrad:
    def __init__(self, table: FloatArray, rate: float) -> None:
        self.table, self.squares, self.rate = table, np.zeros_like(table), np.float32(rate)

    def step(self, rows: IntArray, changes: FloatArray) -> None:
        order, total = np.argsort(rows, kind="stable"), np.zeros(self.table.shape[1], np.float32)
        _descend(rows, order, changes, self.rate, total, self.squares, self.table)


@compiled
def _descend(
    rows: IntArray,
    order: IntArray,
    changes: FloatArray,
    rate: float,
    total: FloatArray,
    squares: FloatArray,
    table: FloatArray,
) -> None:
    """Take an Adagrad step on each listed row, after adding up all the changes to that row."""
    for position in range(len(order)):
        row, change = rows[order[position]], changes[order[position]]
        for i in range(len(total)):
            total[i] += change[i]
        if position + 1 == len(order) or rows[order[position + 1]] != row:
            square, vector = squares[row], table[row]
            for i in range(len(total)):
                square[i] += total[i] * total[i]
                vector[i] -= rate * total[i] / (np.sqrt(square[i]) + np.float32(1e-10))
                total[i] = 0


class Training(NamedTuple):
    n_epochs: int
    batch_size: int
    n_negative: int
    learning_rate: float
    regularization: float

    def cost(self, answers: Answers, width: int) -> float:
        n_candidates = min(answers.matrix.shape[1], self.n_negative + 2 * self.batch_size)
        return float(self.n_epochs) * len(answers.keys) * width * (n_candidates / 10 + 8)

    def run(
        self, vectors: Vectors, answers: Answers, rng: np.random.Generator, runner: Runner
    ) -> Array:
        """Train the vectors in place, and return the mean cross-entropy of each epoch."""
        entities, relations = (_Adagrad(table, self.learning_rate) for table in vectors[1:])
        n_queries, n_relations = len(answers.keys), len(vectors.relations)
        parts = even_ranges(n_queries, max(-(-n_queries // self.batch_size), _MIN_BATCHES))
        losses = np.zeros(self.n_epochs)
        for epoch in runner.progress(range(self.n_epochs), self.n_epochs, "epochs"):
            order = rng.permutation(n_queries)
            keys, known = answers.keys[order], answers.matrix[order]
            for start, stop in parts:
                indptr = known.indptr[start : stop + 1]
                rows = np.repeat(np.arange(stop - start), np.diff(indptr))
                candidates, log_weights, columns = self._candidates(
                    known.indices[indptr[0] : indptr[-1]], known.shape[1], rng
                )
                starts, kinds = np.divmod(keys[start:stop], 2 * n_relations)
                batch = Batch(starts, kinds, candidates, log_weights, rows, columns)
                loss, by_starts, by_moves, by_ends = gradients(vectors, batch, self.regularization)
                entities.step(
                    np.append(batch.entities, batch.candidates), np.vstack([by_starts, by_ends])
                )
                relations.step(batch.relations % n_relations, by_moves)
                losses[epoch] += loss / known.nnz
        return losses

    def _candidates(
        self, ends: IntArray, n_entities: int, rng: np.random.Generator
    ) -> tuple[Array, Array, Array]:
        """Return all entities, or the answers and a sample that is weighted to be unbiased."""
        if n_entities <= self.n_negative:
            return np.arange(n_entities), np.zeros(n_entities, np.float32), ends
        answers, columns = np.unique(ends, return_inverse=True)
        others = np.setdiff1d(rng.choice(n_entities, self.n_negative, replace=False), answers, True)
        weights = np.repeat(
            np.array([1, n_entities / self.n_negative], np.float32), [len(answers), len(others)]
        )
        return np.append(answers, others), np.log(weights), columns
