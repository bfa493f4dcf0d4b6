"""Showing a game search, and the board on which a game is played."""
