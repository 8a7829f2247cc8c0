"""Readers and generators of graph data."""

from skgraph.datasets.download import fetch_tu
from skgraph.datasets.edge_lists import read_edgelist
from skgraph.datasets.generators import make_graph_classification
from skgraph.datasets.smiles import SmilesToGraphs
from skgraph.datasets.tu import read_tu

__all__ = ["SmilesToGraphs", "fetch_tu", "make_graph_classification", "read_edgelist", "read_tu"]
