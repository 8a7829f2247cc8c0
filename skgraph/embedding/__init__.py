"""Vectors for nodes, sets of nodes and whole graphs."""
