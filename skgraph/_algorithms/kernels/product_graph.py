"""Walks on the product of two labelled graphs, which is never built.

A product node is a pair of nodes with one label, so values lie in one dense block for each label.
A product arc is a pair of arcs of one class: the same labels at both ends.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from skgraph._algorithms.core.bits import ONE
from skgraph._algorithms.core.jit import compiled, helper
from skgraph._algorithms.kernels.label_groups import group_by_label
from skgraph.graph.storage.assembly import repeats_previous
from skgraph.graph.storage.store import Store, frozen
from skgraph.graph.storage.values import Array, BoolArray, FloatArray, IntArray

INFINITE = -1


class Factors(NamedTuple):
    """Graphs with their nodes sorted by label and their arcs by class, then head."""

    directed: BoolArray
    group_offsets: IntArray
    groups: IntArray  # rows of (label, size)
    class_offsets: IntArray
    classes: IntArray  # rows of (key, source group, target group, first arc, end); groups are local
    tails: IntArray  # of each arc, as a rank within its group
    heads: IntArray
    weights: FloatArray


def factors_of(store: Store, labels: IntArray, n_labels: int) -> Factors:
    groups = group_by_label(store, labels)
    ranks = np.empty(store.n_nodes, dtype=np.uint32)
    ranks[groups.order] = np.arange(store.n_nodes) - groups.starts[groups.group[groups.order]]
    tails, heads = store.sources(), store.targets()
    order = np.lexsort((heads, groups.group[heads], groups.group[tails]))
    tails, heads = tails[order], heads[order]
    starts = np.flatnonzero(~repeats_previous(groups.group[tails], groups.group[heads]))
    tail, head = tails[starts], heads[starts]
    ends = np.append(starts, len(order))[1:]
    keys = labels[tail] * n_labels + labels[head]
    classes = keys, groups.local[tail], groups.local[head], starts, ends
    parts = (
        store.directed,
        groups.offsets,
        np.column_stack([groups.labels, np.diff(groups.starts)]),
        np.searchsorted(starts, store.arc_offsets),
        np.column_stack(classes),
        ranks[tails],
        ranks[heads],
        store.weights()[order],
    )
    return Factors(*map(frozen, parts))


def row_costs(left: Factors, right: Factors) -> Array:
    """For each left graph, the product nodes and arcs over all right graphs."""
    costs = np.zeros(len(left.directed))
    for offsets, (keys, sizes), (other_keys, other_sizes) in zip(
        (left.group_offsets, left.class_offsets), _keys_and_sizes(left), _keys_and_sizes(right)
    ):
        codes = np.unique(np.concatenate([keys, other_keys]), return_inverse=True)[1]
        partners = np.bincount(codes[len(keys) :], other_sizes, len(codes))[codes[: len(keys)]]
        costs += np.diff(
            np.append(0, np.cumsum(sizes * partners + 3 * len(right.directed)))[offsets]
        )
    return costs + 50 * len(right.directed)


def _keys_and_sizes(factors: Factors) -> list[tuple[Array, Array]]:
    groups, classes = factors.groups, factors.classes
    return [(groups[:, 0], groups[:, 1]), (classes[:, 0], classes[:, 4] - classes[:, 3])]


def own_product_sizes(factors: Factors) -> Array:
    """Count the nodes of each graph's product with itself. The largest bounds all products."""
    return np.diff(np.append(0, np.cumsum(factors.groups[:, 1] ** 2))[factors.group_offsets])


class Workspace(NamedTuple):
    blocks: IntArray  # for each left group: where its block starts, and its width
    matches: IntArray  # pairs of classes
    vectors: FloatArray
    row: FloatArray


class _Product(NamedTuple):
    n_nodes: int
    n_matches: int


def workspace_for(left: Factors, right: Factors) -> Workspace:
    size = max(own_product_sizes(factors).max(initial=0) for factors in (left, right))
    n_groups, n_classes = (
        np.diff(o).max(initial=0) for o in (left.group_offsets, left.class_offsets)
    )
    return Workspace(
        np.empty((n_groups, 2), np.uint64),
        np.empty((n_classes, 2), np.int64),
        np.empty((3, size)),
        np.empty(int(size**0.5) + 1),
    )


def own_product_step(
    factors: Factors, graph: int, work: Workspace
) -> tuple[Callable[[Array], Array], int]:
    """Multiplication by the adjacency matrix of a graph's product with itself, and its size."""
    size, n_matches = match(factors, factors, graph, graph, work)

    def step(vector: FloatArray) -> Array:
        image = np.zeros(size)
        add_step(factors, factors, work, n_matches, 1.0, vector, image)
        return image

    return step, size


@compiled
def match(left: Factors, right: Factors, i: int, j: int, work: Workspace) -> _Product:
    """Lay out the product of graphs i and j in `work`, and count its nodes and matching classes."""
    size, other, stop = 0, right.group_offsets[j], right.group_offsets[j + 1]
    for group in range(left.group_offsets[i], left.group_offsets[i + 1]):
        while other < stop and right.groups[other, 0] < left.groups[group, 0]:
            other += 1
        if other < stop and right.groups[other, 0] == left.groups[group, 0]:
            local = group - left.group_offsets[i]
            work.blocks[local, 0], work.blocks[local, 1] = size, right.groups[other, 1]
            size += left.groups[group, 1] * right.groups[other, 1]
    n_matches, own, other = 0, left.class_offsets[i], right.class_offsets[j]
    while own < left.class_offsets[i + 1] and other < right.class_offsets[j + 1]:
        own_key, other_key = left.classes[own, 0], right.classes[other, 0]
        work.matches[n_matches, 0], work.matches[n_matches, 1] = own, other
        n_matches += own_key == other_key
        own += own_key <= other_key
        other += other_key <= own_key
    return _Product(size, n_matches)


@compiled
def add_step(
    left: Factors,
    right: Factors,
    work: Workspace,
    n_matches: int,
    factor: float,
    x: FloatArray,
    y: FloatArray,
) -> None:
    """Compute y += factor A× x, where A× is the adjacency matrix of the product graph."""
    for position in range(n_matches):
        own, other = work.matches[position, 0], work.matches[position, 1]
        tail_group, head_group = left.classes[own, 1], left.classes[own, 2]
        first, last = np.uint64(right.classes[other, 3]), np.uint64(right.classes[other, 4])
        start, stop = np.uint64(left.classes[own, 3]), np.uint64(left.classes[own, 4])
        tail_block, tail_width = work.blocks[tail_group, 0], work.blocks[tail_group, 1]
        head_block, head_width = work.blocks[head_group, 0], work.blocks[head_group, 1]
        while start < stop:
            head, end = left.heads[start], start + ONE
            while end < stop and left.heads[end] == head:
                end += ONE
            x_row = head_block + head * head_width
            if (end - start - ONE) * (last - first) > (end - start) * tail_width // np.uint64(2):
                # Arcs with one head share the step on the right, and then add whole rows.
                for node in range(tail_width):
                    work.row[node] = 0
                for mate in range(first, last):
                    work.row[right.tails[mate]] += (
                        right.weights[mate] * x[x_row + right.heads[mate]]
                    )
                for arc in range(start, end):
                    y_row = tail_block + left.tails[arc] * tail_width
                    weight = factor * left.weights[arc]
                    for node in range(tail_width):
                        y[y_row + node] += weight * work.row[node]
            else:
                for arc in range(start, end):
                    y_row = tail_block + left.tails[arc] * tail_width
                    weight = factor * left.weights[arc]
                    for mate in range(first, last):
                        y[y_row + right.tails[mate]] += (
                            weight * right.weights[mate] * x[x_row + right.heads[mate]]
                        )
            start = end


@compiled
def walk_sums(
    left: Factors,
    right: Factors,
    pairs: IntArray,
    n_steps: int,
    decay: float,
    work: Workspace,
    out: FloatArray,
) -> None:
    """Σ decayᵏ 1ᵀA×ᵏ1 for each pair of graphs. An INFINITE series must converge."""
    for pair in range(len(pairs)):
        i, j = pairs[pair, 0], pairs[pair, 1]
        product = match(left, right, i, j, work)
        symmetric = not (left.directed[i] or right.directed[j])
        if symmetric and n_steps == INFINITE:
            out[pair] = _by_conjugate_gradients(left, right, work, product, decay)
        else:
            out[pair] = _term_by_term(left, right, work, product, n_steps, decay, symmetric)


@helper
def _term_by_term(
    left: Factors,
    right: Factors,
    work: Workspace,
    product: _Product,
    n_steps: int,
    decay: float,
    symmetric: bool,
) -> float:
    """Return Σ decayᵏ 1ᵀA×ᵏ1 up to k = `n_steps`, or until the terms are negligible."""
    size, n_matches = product
    x, y = work.vectors[0, :size], work.vectors[1, :size]
    x[:] = 1
    total, done = float(size), 0
    while n_steps == INFINITE or done < n_steps:
        y[:] = 0
        add_step(left, right, work, n_matches, decay, x, y)
        plain = mixed = squared = 0.0
        for node in range(size):
            plain += y[node]
            mixed += x[node] * y[node]
            squared += y[node] * y[node]
        if symmetric:  # 1ᵀA²ᵏ1 = |Aᵏ1|², so a step gives two terms
            total += mixed + (squared if done + 2 <= n_steps else 0)
        else:
            total += plain
        done += 2 if symmetric else 1
        if plain <= (1e-14 if n_steps == INFINITE else 0) or not plain < np.inf:
            break
        x, y = y, x
    return total


@helper
def _by_conjugate_gradients(
    left: Factors, right: Factors, work: Workspace, product: _Product, decay: float
) -> float:
    """Return 1ᵀ(I − decay A×)⁻¹1, which the residuals give without the solution vector."""
    (size, n_matches), vectors = product, work.vectors
    residual, direction, image = vectors[0, :size], vectors[1, :size], vectors[2, :size]
    for node in range(size):
        residual[node] = direction[node] = image[node] = 1
    total, squared_residual = 0.0, float(size)
    while squared_residual > 1e-11 * size:
        add_step(left, right, work, n_matches, -decay, direction, image)
        curvature = 0.0
        for node in range(size):
            curvature += direction[node] * image[node]
        alpha, before, squared_residual = squared_residual / curvature, squared_residual, 0.0
        total += alpha * before
        for node in range(size):
            residual[node] -= alpha * image[node]
            squared_residual += residual[node] * residual[node]
        beta = squared_residual / before
        for node in range(size):
            image[node] = direction[node] = residual[node] + beta * direction[node]
    return total
