"""Traversals: shortest paths, the centralities made of them, and k-cores."""
