"""Working with a transformer that the user hands to one of ours."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.pipeline import Pipeline

from skgraph.graph.values import Array


def end_step(estimator: Any, position: int) -> Any:
    """The first (0) or last (−1) step, through nested pipelines."""
    return end_step(estimator[position], position) if isinstance(estimator, Pipeline) else estimator


def dense_floats(rows: Any) -> Array:
    return np.asarray(rows.toarray() if sparse.issparse(rows) else rows, dtype=np.float64)


def column_names(transformer: Any, width: int) -> list[str]:
    try:
        return list(transformer.get_feature_names_out())
    except AttributeError:
        return [f"x{column}" for column in range(width)]
