"""Resolution: terms and clauses, the list that the strategy works on, and its run."""
