"""Reading a log back: the search graph, and OPEN and CLOSED at any step."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from aisearch.core.log import Event, Kind, Log
from aisearch.core.problem import State

if TYPE_CHECKING:
    import networkx as nx


class GrowingGraph:
    """One DiGraph, brought level with the log on demand."""

    def __init__(self, log: Log) -> None:
        import networkx as nx  # slow to import, and a run that nobody looks at has no need of it

        self.graph: nx.DiGraph[int] = nx.DiGraph()
        self._log = log
        self._read = 0  # events
        self._expanding = 0

    def grow(self, stop: int) -> nx.DiGraph[int]:
        """Add what the first `stop` events built."""
        graph, log = self.graph, self._log
        for kind, number, extra in log.events(self._read, stop):
            if kind in (Kind.APPEND, Kind.INSERT):
                node = log.node(number)
                parent = node.parent.number if node.parent else None
                graph.add_node(number, state=node.state, parent=parent, depth=node.depth, g=node.g)
                if parent:
                    graph.add_edge(parent, number, action=node.action, cost=node.cost, kind="tree")
            elif kind == Kind.EXPAND:
                self._expanding = number
            # A DiGraph has one edge for a pair of nodes. A second operator must not replace it.
            elif kind == Kind.DUPLICATE and not graph.has_edge(self._expanding, number):
                action, cost = log.actions[extra], log.costs[extra]
                graph.add_edge(self._expanding, number, action=action, cost=cost, kind="duplicate")
        self._read = stop
        return graph


class Tables:
    """The node numbers in OPEN and CLOSED, as the events applied so far leave them."""

    def __init__(self) -> None:
        self.open: deque[int] = deque()
        self.closed: list[int] = []

    def apply(self, event: Event) -> None:
        if event.kind == Kind.APPEND:
            self.open.append(event.number)
        elif event.kind == Kind.INSERT:
            self.open.insert(event.extra, event.number)
        elif event.kind == Kind.REMOVE:
            self.open.popleft()
        elif event.kind == Kind.CLOSE:
            self.closed.append(event.number)


def tables_at(log: Log, step: int) -> Tables:
    tables = Tables()
    for event in log.events():
        if event.kind == Kind.REMOVE:
            if step == 0:
                break
            step -= 1
        tables.apply(event)
    return tables


def states_removed(log: Log) -> Iterator[State]:
    """The state that left OPEN at each step."""
    return (log.node(number).state for kind, number, _ in log.events() if kind == Kind.REMOVE)
