"""Problem reduction: the AND/OR graph that its strategies work on, and their run."""
