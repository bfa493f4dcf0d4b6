"""Logging what a strategy asks of its problem."""

from collections.abc import Callable, Iterator
from math import inf
from types import GeneratorType
from typing import Any

from aisearch.core.budget import Budget
from aisearch.core.log import EXPAND, EXTRA, NUMBER, TEST, Kind, Log
from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.problem import (
    Problem,
    State,
    Successor,
    check_problem,
    checked_successor,
    in_order,
)
from aisearch.core.recorder import Recorder
from aisearch.core.scribe import Scribe


class Watcher(Scribe):
    def __init__(
        self,
        problem: Problem,
        log: Log,
        budget: Budget,
        after_step: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(problem, log, budget, after_step)
        self.start = problem.start
        self.child: State = None  # the latest successor
        self.goals: list[Node] = []  # found in their own step
        self._clear()

    def _clear(self) -> None:
        self.has_tables = False
        self.current: Node | None = None  # the node that this step deals with
        self.in_open: dict[State, Node] = {}
        self.in_closed: dict[State, Node] = {}
        self.on_path: dict[State, Node] = {}
        self.at_limit: set[State] = set()  # cut off, and not expanded since
        self._untested = self.log.stats.generated + 1

    def begin_round(self, limit: float) -> None:
        self.budget.allow(self.log.stats.generated + 1)
        if self.log.stats.steps:
            self.end_step()
        self._clear()
        self.log.add(Kind.ROUND, 0, len(self.log.limits))
        self.log.limits.append(limit)

    def begin_step(self, kind: int, node: Node) -> None:
        log = self.log
        if log.record or self.after_step:
            self.next_step()
        else:
            log.stats.steps += 1
        self.current = node
        if log.record:
            self._untested = log.stats.generated + 1
            log.write(node.number * NUMBER + kind)

    def is_goal(self, state: State) -> bool:
        """It is asked of this step's children in turn, or of this step's own node."""
        found, log, number = self.problem.is_goal(state), self.log, self._untested
        if number <= len(log.nodes) and log.nodes[number - 1].state is state:
            self._untested += 1
        elif self.current and self.current.state is state:
            number = self.current.number
            if found:
                self.goals.append(self.current)
        else:
            number = 0
        if number and log.record:
            log.write(number * NUMBER + (EXTRA + TEST if found else TEST))
        return bool(found)

    def successors(self, state: State) -> Iterator[Successor]:
        node, log = self.current, self.log
        if not node or node.state is not state:
            raise TypeError(say("error.tables"))
        log.stats.expanded += 1
        if log.record:
            log.write(node.number * NUMBER + EXPAND)
        if self.at_limit:
            self.at_limit.discard(state)
        return self._one_by_one(state)

    def _one_by_one(self, state: State) -> Iterator[Successor]:
        """The innermost loop of all. What is plainly in order costs no call."""
        successors, log = self.problem.successors(state), self.log
        if type(successors) not in (GeneratorType, list):
            successors = in_order(successors, state)
        for successor in successors:
            if type(successor) is not tuple or len(successor) != 3:
                successor = checked_successor(successor, state)
            action, child, cost = successor
            if (type(cost) is not int or cost < 0) and (
                type(cost) is not float or not 0 <= cost < inf
            ):
                action, child, cost = successor = checked_successor(successor, state)
            self.child = child
            if not log.record:
                yield successor
                continue
            before = len(log.packed)
            yield successor
            # Back here, the strategy has dealt with it. If nothing happened, it was a repeat.
            if len(log.packed) == before:
                twin = self.on_path.get(child) if self.on_path else None
                twin = twin or self.in_open.get(child) or self.in_closed.get(child)
                if twin is not None:
                    log.add_duplicate(twin, action, cost)


class StandIn:
    """What `solve` hands to a strategy: the problem, with its two questions overheard."""

    def __init__(self, watcher: Watcher, recorder: Recorder | None = None) -> None:
        self._watcher = watcher
        self._listen(recorder or watcher)

    def _listen(self, listener: Watcher | Recorder) -> None:
        """A recorder listens, unless and until the strategy asks for our tables."""
        self._listener = listener
        self.is_goal, self.successors = listener.is_goal, listener.successors

    @property
    def start(self) -> State:
        return self._listener.start

    @property
    def was_cut_off(self) -> bool:
        return bool(self._watcher.at_limit)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # copy and pickle look for these before there is a watcher
            raise AttributeError(name)
        return getattr(self._watcher.problem, name)

    def __deepcopy__(self, memo: object) -> "StandIn":
        return self  # a student's nodes may hold the problem, and be copied


def watcher_of(problem: Problem) -> Watcher:
    if isinstance(problem, StandIn):
        problem._listen(problem._watcher)
        return problem._watcher
    check_problem(problem)  # the strategy was called without `solve`
    return Watcher(problem, Log(record=False), Budget())
