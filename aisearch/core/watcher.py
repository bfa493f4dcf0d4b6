"""Logging what a strategy asks of its problem."""

from collections.abc import Callable, Iterator
from typing import Any

from aisearch.core.budget import Budget
from aisearch.core.log import Kind, Log
from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.problem import Problem, State, Successor, check_problem, checked_successors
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

    def begin_step(self, kind: Kind, node: Node) -> None:
        self.next_step()
        self.current = node
        self._untested = self.log.stats.generated + 1
        self.log.add(kind, node.number)

    def is_goal(self, state: State) -> bool:
        """It is asked of this step's children in turn, or of this step's own node."""
        found, log = bool(self.problem.is_goal(state)), self.log
        if self._untested <= len(log.nodes) and log.node(self._untested).state is state:
            log.add(Kind.TEST, self._untested, found)
            self._untested += 1
        elif self.current and self.current.state is state:
            log.add(Kind.TEST, self.current.number, found)
            if found:
                self.goals.append(self.current)
        return found

    def successors(self, state: State) -> Iterator[Successor]:
        node, log = self.current, self.log
        if not node or node.state is not state:
            raise TypeError(say("error.tables"))
        log.stats.expanded += 1
        log.add(Kind.EXPAND, node.number)
        if self.at_limit:
            self.at_limit.discard(state)
        successors = checked_successors(self.problem, state)
        return self._noting_repeats(successors) if log.record else successors

    def _noting_repeats(self, successors: Iterator[Successor]) -> Iterator[Successor]:
        for action, state, cost in successors:
            before = len(self.log)
            yield action, state, cost
            # Back here, the strategy has dealt with it. If nothing happened, it was a repeat.
            if len(self.log) == before:
                twin = self.on_path.get(state) or self.in_open.get(state)
                if twin := twin or self.in_closed.get(state):
                    self.log.add_duplicate(twin, action, cost)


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
