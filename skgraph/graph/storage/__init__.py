"""The arrays behind a graph, and how they are built, joined and searched."""
