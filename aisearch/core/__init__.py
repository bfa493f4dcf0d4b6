"""What every strategy stands on: nodes, OPEN and CLOSED, the log, and `solve`."""
