"""The stand-in for the problem that `solve` hands to a strategy. It logs what it is asked."""

from collections.abc import Callable, Iterator
from typing import Any

from aisearch.core.log import Kind, Log
from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.problem import Problem, State, Successor, check_amount, check_state
from aisearch.core.progress import EVERY


class OutOfBudget(BaseException):
    """Stops a strategy. It is no `Exception`, so `except Exception` cannot swallow it."""


class Watcher:
    def __init__(
        self,
        problem: Problem,
        log: Log,
        max_nodes: int | None = None,
        after_step: Callable[[], object] | None = None,
        progress: Callable[[int], object] | None = None,
    ) -> None:
        self.problem = problem
        self.start = problem.start
        self.log = log
        self.max_nodes = max_nodes
        self.after_step = after_step
        self.progress = progress
        self.has_tables = False
        self.current: Node | None = None  # the node that left OPEN last
        self.in_open: dict[State, Node] = {}
        self.in_closed: dict[State, Node] = {}
        self.at_limit: set[State] = set()  # cut off, and not expanded since

    def __getattr__(self, name: str) -> Any:
        return getattr(self.problem, name)

    def find(self, state: State) -> Node | None:
        """The node that a strategy means when it names a state."""
        if self.current and state is self.current.state:
            return self.current
        return self.in_open.get(state) or self.in_closed.get(state)

    def number(self, node: Node) -> None:
        """Give a new node the next number, if the budget allows."""
        stats = self.log.stats
        if stats.generated == self.max_nodes:
            raise OutOfBudget
        node.number = stats.generated = stats.generated + 1
        if self.log.record:
            self.log.nodes.append(node)
        if node.number % EVERY == 0 and self.progress:
            self.progress(node.number)

    def is_goal(self, state: State) -> bool:
        found = bool(self.problem.is_goal(state))
        if node := self.find(state):
            self.log.add(Kind.TEST, node.number, found)
        return found

    def successors(self, state: State) -> Iterator[Successor]:
        node, log, stats = self.find(state), self.log, self.log.stats
        if not node:
            raise TypeError(say("error.tables"))
        stats.expanded += 1
        log.add(Kind.EXPAND, node.number)
        if self.at_limit:
            self.at_limit.discard(state)
        for successor in self._checked_successors(state):
            generated = stats.generated
            yield successor
            # Back here, the strategy has dealt with it. If it got no number, it was a repeat.
            if stats.generated == generated and (twin := self.find(successor[1])):
                log.add_duplicate(twin, successor[0], successor[2])

    def _checked_successors(self, state: State) -> Iterator[Successor]:
        successors = self.problem.successors(state)
        if successors is None:
            raise TypeError(say("error.no_successors", state=state))
        if isinstance(successors, (set, frozenset)):  # their order depends on the hash seed
            successors = sorted(successors, key=repr)
        for successor in successors:
            if not isinstance(successor, (tuple, list)) or len(successor) != 3:
                raise TypeError(say("error.successor", state=state, given=successor))
            action, child, cost = successor
            check_state(child)
            if type(cost) is not int or cost < 0:
                check_amount(cost, "cost", source=state, target=child)
            yield action, child, cost
