"""One reader per foreign graph type. Each converts a whole batch with a few array operations."""
