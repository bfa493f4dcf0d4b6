"""The search strategies. Each is an ordinary function of a problem, written to be read."""
