"""Scores for rankings of candidate links."""

from skgraph.metrics.ranking import (
    filtered_ranks,
    hits_at_n,
    mean_reciprocal_rank,
    precision_at_k,
    recall_at_k,
)

__all__ = ["filtered_ranks", "hits_at_n", "mean_reciprocal_rank", "precision_at_k", "recall_at_k"]
