"""Directed subgraph counts, their instances, and the null models to compare them with."""
