"""Showing a path search."""
