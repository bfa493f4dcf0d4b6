"""Game search: what a game is, the tree that minimax and alpha-beta work on, and their run."""
