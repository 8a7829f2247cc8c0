"""How loops are compiled and run, and the small pieces that all of them use."""
