"""Why this prediction: a model's decision on a graph, as one contribution per node."""

from copy import copy
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.utils import Bunch
from sklearn.utils.validation import check_is_fitted

from skgraph.graph import GraphCollection
from skgraph.graph.storage.values import Array


def node_contributions(model: Any, graph: Any) -> Bunch:
    """Split a fitted model's decision on one graph among its nodes.

    The decision is linear in the graph's colour counts, and each count is a sum over nodes, so
    the split is exact: ``contributions.sum(axis=0) + intercept`` is the decision.

    Parameters
    ----------
    model : Pipeline, or a search over one
        Fitted. It holds a `WLKernel` and ends in a linear model, or in an SVM or kernel ridge
        with a precomputed or linear kernel. Steps between the two must be linear.
    graph : one sample
        What the pipeline's first step takes: a graph, or a SMILES string.

    Returns
    -------
    Bunch
        The `graph` and its `node_ids`; `contributions`, of shape (n_nodes,) or (n_nodes,
        n_decisions); `intercept`; `decision`; and `classes`, which has for each decision the class
        that positive values speak for and the one that they speak against (None for all others).
        An `SVC` on several classes has one decision per pair. For a regressor, `classes` is None.
    """
    before, kernel, after = _split_at_kernel(model)
    graphs: Any = [graph]
    for step in before:
        graphs = step.transform(graphs)
    graphs = GraphCollection(graphs)
    *between, final = after
    if not (hasattr(final, "coef_") or getattr(final, "kernel", "") in ("precomputed", "linear")):
        raise TypeError(
            f"The decision of {final!r} is not a sum over nodes. Use a linear model, or an SVM "
            'with kernel="precomputed" or "linear".'
        )
    pairwise = hasattr(final, "decision_function_shape")
    if pairwise:
        final = copy(final)  # the default shape holds votes, which are not linear
        final.decision_function_shape, final.break_ties = "ovo", False

    def decide(rows: Any) -> Array:
        for step in between:
            rows = step.transform(rows)
        return np.asarray(getattr(final, "decision_function", final.predict)(rows))

    whole = kernel.transform(graphs)
    decision, intercept = decide(whole)[0], decide(whole * 0)[0]
    contributions = np.zeros((0, *np.shape(decision)))
    if graphs[0].n_nodes:
        shares = kernel.transform_nodes(graphs)
        if hasattr(whole, "columns"):
            shares = type(whole)(dict(zip(whole.columns, shares.T)))
        contributions = decide(shares) - intercept
    scale = np.abs(contributions).sum() + np.abs(intercept).max()
    if np.abs(contributions.sum(axis=0) + intercept - decision).max() > 1e-7 * scale:
        raise TypeError(f"The decision is not a sum over nodes: one of {after} is not linear.")
    return Bunch(
        graph=graphs[0],
        node_ids=graphs[0].node_ids,
        contributions=contributions,
        intercept=intercept,
        decision=decision,
        classes=_classes(final, pairwise),
    )


def _split_at_kernel(model: Any) -> tuple[list[Any], Any, list[Any]]:
    check_is_fitted(model)
    steps = _steps(model)
    for position, step in enumerate(steps[:-1]):
        if hasattr(step, "transform_nodes"):
            return steps[:position], step, steps[position + 1 :]
    raise TypeError(
        "node_contributions needs a fitted pipeline with a WLKernel before its last step, such as "
        "make_pipeline(kernel, svm) of the two fitted parts. No other kernel splits by node."
    )


def _steps(model: Any) -> list[Any]:
    model = getattr(model, "best_estimator_", model)
    if isinstance(model, Pipeline):
        return [step for _, part in model.steps for step in _steps(part)]
    return [] if model is None or model == "passthrough" else [model]


def _classes(final: Any, pairwise: bool) -> list[tuple[Any, Any]] | None:
    if not hasattr(final, "classes_"):
        return None
    classes = final.classes_.tolist()
    if len(classes) == 2:
        return [(classes[1], classes[0])]
    return list(combinations(classes, 2)) if pairwise else [(label, None) for label in classes]
