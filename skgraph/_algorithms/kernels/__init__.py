"""Counting the features of whole graphs, and multiplying the counts."""
