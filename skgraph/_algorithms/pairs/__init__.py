"""Scores of pairs of nodes, and the pairs that could become links."""
