"""Path search: OPEN and CLOSED, the watcher that logs a strategy's questions, and the run."""
