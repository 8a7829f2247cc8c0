"""Exact counts of graphlets and their orbits, on up to five nodes."""
