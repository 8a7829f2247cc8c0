"""From each kind of input to a Store, and back to networkx."""
