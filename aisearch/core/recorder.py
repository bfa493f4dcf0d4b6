"""What every family of strategies records a search with: counts, steps and the budget."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aisearch.core import events
from aisearch.core.budget import Budget
from aisearch.core.families import check_problem
from aisearch.core.log import Log
from aisearch.core.problem import Variant


@dataclass(slots=True)
class Stats:
    """The counts of one search."""

    generated: int = 0  # nodes
    expanded: int = 0  # times that a node's successors were asked for
    max_open: int = 0  # the largest size of OPEN
    steps: int = 0  # passes through the main loop

    def texts(self, *names: str) -> dict[str, str]:
        """Return these counts as text, by name."""
        return {name: f"{getattr(self, name):,}" for name in names}


class Recorder:
    """Counts the nodes and the steps of one search, and holds its log and its budget."""

    def __init__(
        self,
        problem: Any,
        log: Log | None = None,
        stats: Stats | None = None,
        budget: Budget | None = None,
        after_step: Callable[[], object] | None = None,
    ) -> None:
        self.problem = problem
        self.after_step = after_step
        self.log = log or Log(record=False)
        self.stats = stats or Stats()
        self.budget = budget or Budget()
        self.structure: Any = None  # the tree, graph or list that the strategy works on
        self._last_ended = -1  # the latest step that was ended by `end_step`

    def count_node(self, open_size: int = 0) -> int:
        """Count a new node if the budget allows it, and return its number.

        `open_size` is the size that OPEN will have with it.
        """
        stats = self.stats
        if stats.generated + 1 >= self.budget.due:
            self.budget.spend(stats.generated + 1)
        if open_size > stats.max_open:
            stats.max_open = open_size
        stats.generated += 1
        return stats.generated

    def log_check(self, open_size: int) -> None:
        """Log that the strategy asked whether OPEN is empty."""
        if open_size:
            self.log.write((events.CHECK, None, open_size))
        else:
            self.log.write((events.EMPTY, None))

    def next_step(self) -> None:
        """End the current step, and begin another."""
        if self.after_step:
            self.end_step()
        elif self._last_ended != self.stats.steps:  # the same, but a game has a step for each node
            self.log.end_step()
        self.stats.steps += 1

    def end_step(self) -> None:
        """End the current step, unless it has already been ended."""
        if self._last_ended != self.stats.steps:
            self._last_ended = self.stats.steps
            self.log.end_step()
            if self.after_step:
                self.after_step()


class ProblemProxy(Variant):
    """What `solve` gives to a strategy: the problem, which also carries the run's recorder."""

    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder.problem)
        self._recorder = recorder


def recorder_of(problem: Any, family: str) -> Recorder:
    """Return the recorder for the strategy that called our caller with this problem."""
    if isinstance(problem, ProblemProxy) and problem._recorder.structure is None:
        problem._recorder.log.source.follow(sys._getframe(2), whole_file=True)
        return problem._recorder
    check_problem(problem, family)  # the strategy was called without `solve`, or by another one
    return Recorder(problem)
