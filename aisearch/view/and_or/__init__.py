"""Showing an AND/OR search."""
