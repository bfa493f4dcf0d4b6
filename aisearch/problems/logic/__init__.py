"""Theorems to prove: formulas, reading them, and turning them into clauses."""
