"""Saving runs to files."""
