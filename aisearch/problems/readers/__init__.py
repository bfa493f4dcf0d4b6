"""Reading problems from files."""
