"""Showing resolution, and the working of clause form and of unification."""
