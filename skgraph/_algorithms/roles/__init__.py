"""Recursive structural features, and their factors."""
