"""Showing a local search."""
