"""Graphs whose edges have types."""
