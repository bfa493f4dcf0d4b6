"""What every family of strategies writes its log with: node numbers, steps and the budget."""

import sys
from collections.abc import Callable
from typing import Any

from aisearch.core.budget import SAMPLE, Budget
from aisearch.core.log import Log
from aisearch.core.node import Node


class Scribe:
    def __init__(
        self, problem: Any, log: Log, budget: Budget, after_step: Callable[[], object] | None = None
    ) -> None:
        self.problem, self.log, self.budget, self.after_step = problem, log, budget, after_step
        self.kept: Any = None  # the tree, graph or list that the strategy works on
        self._step_ended = False

    def number(self, node: Node) -> None:
        """Give a new node the next number, if the budget allows."""
        log = self.log
        number = log.stats.generated + 1
        if number > self.budget.max_nodes or not number % SAMPLE:
            self.budget.spend(number, node.state)
        node.number = log.stats.generated = number
        if log.record:
            log.nodes.append(node)

    def next_step(self) -> None:
        if self.after_step:
            self.end_step()
        elif self.log.record and not self._step_ended:
            self.log.end_step()
        self._step_ended = False
        self.log.stats.steps += 1

    def end_step(self) -> None:
        if not self._step_ended:
            self._step_ended = True
            self.log.end_step()
            if self.after_step:
                self.after_step()


class Handed:
    """What `solve` hands to a strategy: the problem, and with it the run's scribe."""

    def __init__(self, scribe: Scribe) -> None:
        self._scribe = scribe

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # copy and pickle look for these before there is a scribe
            raise AttributeError(name)
        return getattr(self._scribe.problem, name)


def scribe_of(problem: Any, check: Callable[[Any], object]) -> Scribe:
    """For the function that sets a strategy up."""
    if isinstance(problem, Handed) and problem._scribe.kept is None:
        problem._scribe.log.trace(sys._getframe(2))  # the strategy's
        return problem._scribe
    check(problem)  # the strategy was called without `solve`, or is called by another
    return Scribe(problem, Log(record=False), Budget())
