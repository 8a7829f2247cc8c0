"""Estimators whose samples are whole graphs."""
