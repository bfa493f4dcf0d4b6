"""Local search: the landscape that its strategies move over, and their run."""
