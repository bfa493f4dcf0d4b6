"""OPEN and CLOSED. They log their own changes, so that a strategy need not."""

import sys
from collections import deque

from aisearch.core.log import Kind, Log
from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.problem import Problem, State, check_problem
from aisearch.core.watcher import Watcher


class Open:
    """The nodes that wait their turn. `state in OPEN` asks whether one of them has that state."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._log = watcher, watcher.log
        self._by_state = watcher.in_open
        self._queue: deque[Node] = deque()

    def __bool__(self) -> bool:
        self._log.add(Kind.CHECK, 0, len(self._queue))
        return bool(self._queue)

    def __contains__(self, state: State) -> bool:
        return state in self._by_state

    def append(self, node: Node) -> None:
        """Put a node at the back."""
        self._admit(node)
        self._queue.append(node)
        self._log.add(Kind.APPEND, node.number)

    def insert(self, position: int, node: Node) -> None:
        """Put a node behind the first `position` nodes: 0 is the very front."""
        self._admit(node)
        self._queue.insert(position, node)
        self._log.add(Kind.INSERT, node.number, position)

    def pop_first(self) -> Node:
        """Take out the node at the front. This begins a step."""
        if self._watcher.after_step:
            self._watcher.after_step()
        node = self._watcher.current = self._queue.popleft()
        self._by_state.pop(node.state, None)
        self._log.stats.steps += 1
        self._log.add(Kind.REMOVE, node.number)
        return node

    def _admit(self, node: Node) -> None:
        self._watcher.number(node)
        self._by_state[node.state] = node
        if len(self._queue) == self._log.stats.max_open:
            self._log.stats.max_open += 1


class Closed:
    """The nodes that have had their turn. `CLOSED[state]` is the latest one with that state."""

    def __init__(self, watcher: Watcher) -> None:
        self._watcher, self._log = watcher, watcher.log
        self._by_state = watcher.in_closed

    def __contains__(self, state: State) -> bool:
        return state in self._by_state

    def __getitem__(self, state: State) -> Node:
        return self._by_state[state]

    def add(self, node: Node) -> None:
        self._by_state[node.state] = node
        self._log.add(Kind.CLOSE, node.number)

    def cut_off(self, node: Node) -> None:
        """Note that a node stays unexpanded, so that failing does not prove there is no path."""
        self._watcher.at_limit.add(node.state)
        self._log.add(Kind.CUT_OFF, node.number)


def tables(problem: Problem) -> tuple[Open, Closed]:
    """An empty OPEN and an empty CLOSED, for one search of `problem`."""
    if not isinstance(problem, Watcher):  # the strategy was called without `solve`
        check_problem(problem)
        problem = Watcher(problem, Log(record=False))
    if problem.has_tables:
        raise TypeError(say("error.tables"))
    problem.has_tables = True
    frame = problem.log.frame = sys._getframe(1)
    problem.log.source = frame.f_code.co_filename, frame.f_code.co_firstlineno
    return Open(problem), Closed(problem)
