"""Random walks, and vectors that are trained on them or on triples."""
