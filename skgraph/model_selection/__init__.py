"""Training and test pairs for link prediction."""

from skgraph.model_selection.edge_splits import sample_pairs, split_edges
from skgraph.model_selection.time_splits import split_edges_by_time
from skgraph.model_selection.triple_splits import TripleKFold, split_triples

__all__ = ["TripleKFold", "sample_pairs", "split_edges", "split_edges_by_time", "split_triples"]
