"""The budget of a search. It counts nodes, never seconds, so it ends the same everywhere."""

import sys
from collections.abc import Callable

from aisearch.core.problem import State
from aisearch.core.progress import EVERY

SAMPLE = 1_000  # nodes, of which one state is weighed
STATE_BYTES = 500_000_000


class OutOfBudget(BaseException):
    """Stops a strategy. It is no `Exception`, so `except Exception` cannot swallow it."""


class Budget:
    def __init__(
        self, max_nodes: int | None = None, progress: Callable[[int], object] | None = None
    ) -> None:
        self.max_nodes = sys.maxsize if max_nodes is None else max_nodes
        self.progress = progress
        self.weighs = True  # False where finished states are forgotten
        self.out_of_room = False
        self.due = 0  # until this node, `spend` has nothing to do
        self._state_bytes = 0

    def allow(self, nodes: int) -> None:
        if nodes > self.max_nodes:
            raise OutOfBudget

    def spend(self, number: int, state: State) -> None:
        """On the node that is to have this number."""
        if number > self.max_nodes:
            raise OutOfBudget
        if number % SAMPLE == 0:
            # States that grow with their depth can fill the memory long before the budget ends.
            self._state_bytes += SAMPLE * sys.getsizeof(state) * self.weighs
            if self._state_bytes > max(STATE_BYTES, 500 * self.max_nodes):
                self.max_nodes, self.out_of_room = number, True
            if number % EVERY == 0 and self.progress:
                self.progress(number)
        self.due = min(self.max_nodes + 1, number - number % SAMPLE + SAMPLE)
