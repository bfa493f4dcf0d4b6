"""Checks for students' answers."""
