"""Small subgraphs that occur more often than chance allows."""
