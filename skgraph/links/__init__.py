"""Estimators whose samples are pairs of nodes."""
