"""Estimators whose samples are nodes."""
