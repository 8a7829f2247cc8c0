"""Classical machine learning on graphs, as scikit-learn estimators."""

from skgraph import datasets
from skgraph.graph import Graph, GraphCollection, as_graph
from skgraph.kernels.explanation import node_contributions
from skgraph.kernels.weisfeiler_lehman import WLKernel

__version__ = "0.1.0"

__all__ = [
    "Graph",
    "GraphCollection",
    "WLKernel",
    "as_graph",
    "datasets",
    "node_contributions",
]
