"""Sparse linear algebra: series, eigenvectors and singular vectors."""
