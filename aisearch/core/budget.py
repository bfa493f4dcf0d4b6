"""The budget of a search. It counts nodes, never seconds, so it ends the same everywhere.

Only a search whose nodes are unusually large is stopped sooner, by the memory that it has filled.
"""

import sys

from aisearch.core.machine import MemoryGrowth
from aisearch.core.progress import Progress

SAMPLE = 10_000  # nodes; the memory is measured at least this often
NODE_BYTES = 650  # allowed for each node of the budget
LEAST_BYTES = 650_000_000  # allowed for any search


class OutOfBudget(BaseException):
    """Stops a strategy. It is not an `Exception`, so `except Exception` cannot catch it."""


class Budget:
    """Allows a search its nodes, and shows its progress."""

    def __init__(self, max_nodes: int | None = None, progress: Progress | None = None) -> None:
        self.max_nodes = sys.maxsize if max_nodes is None else max_nodes
        self._progress = progress or Progress(every=sys.maxsize)
        self.filled = 0  # the bytes that the search had filled, if that is why it was stopped
        self.due = 0  # until this node, `spend` has nothing to do
        self._memory = MemoryGrowth(self.most_bytes)

    @property
    def most_bytes(self) -> int:
        return max(LEAST_BYTES, NODE_BYTES * self.max_nodes)

    def allow(self, nodes: int) -> None:
        if nodes > self.max_nodes:
            raise OutOfBudget
        if nodes >= self._progress.due:
            self._progress.reach(nodes)

    def spend(self, number: int) -> None:
        """Allow the node that is to have this number, or raise `OutOfBudget`."""
        self.allow(number)
        if self._memory.is_due() and self._memory.is_too_much():
            self.max_nodes = number - 1  # so it stays stopped, if the strategy tries again
            self.filled = self._memory.grown
            self.due = 0
            raise OutOfBudget
        # More often at first, since states that grow quickly can fill the memory in a few nodes.
        soon = number + 1 + number // 32
        next_sample = number - number % SAMPLE + SAMPLE
        self.due = min(self.max_nodes + 1, soon, next_sample, self._progress.due)
