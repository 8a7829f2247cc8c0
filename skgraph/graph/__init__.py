"""Graphs, their conversion from other types, and the checks on input."""

from skgraph.graph.collection import GraphCollection
from skgraph.graph.convert.dispatch import as_graph
from skgraph.graph.graph import Graph

__all__ = ["Graph", "GraphCollection", "as_graph"]
