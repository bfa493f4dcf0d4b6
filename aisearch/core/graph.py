"""Reading the search graph back from a log."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from aisearch.core.events import BEGINS_STEP, DUPLICATE, GENERATES, Kind
from aisearch.core.log import Log
from aisearch.core.node import Node

if TYPE_CHECKING:
    import networkx as nx


class GrowingGraph:
    """One DiGraph, brought level with the log on demand."""

    def __init__(self, log: Log, annotate: Callable[[nx.DiGraph[int], Kind, int, Any], None]):
        import networkx as nx  # slow to import, and a run that nobody looks at has no need of it

        self.graph: nx.DiGraph[int] = nx.DiGraph()
        self._log, self._annotate = log, annotate
        self._read = self._repeats = 0  # events, and the duplicates among them
        self._current = 0  # the node of the latest step

    def grow(self, stop: int) -> nx.DiGraph[int]:
        """Add what the first `stop` events built."""
        graph, log = self.graph, self._log
        kinds = Kind if log.facts else (*GENERATES, *BEGINS_STEP, Kind.REDIRECT, Kind.DUPLICATE)
        for time, kind, number, extra in log.select(kinds, self._read, stop):
            if kind == DUPLICATE:
                # A DiGraph has one edge for a pair of nodes. A second operator must not replace it.
                if not graph.has_edge(self._current, number):
                    action, cost = log.actions[self._repeats], log.costs[self._repeats]
                    graph.add_edge(
                        self._current, number, action=action, cost=cost, kind="duplicate"
                    )
                self._repeats += 1
            elif kind in GENERATES:
                self._attach(log.nodes[number - 1])
            elif kind in BEGINS_STEP:
                self._current = number
            elif kind == Kind.REDIRECT:
                graph.edges[graph.nodes[number]["parent"], number]["kind"] = "duplicate"
                self._attach(log.routes[extra])
            if log.facts:
                self._annotate(graph, kind, number, log.facts[time])
        self._read = stop
        return graph

    def _attach(self, node: Node) -> None:
        graph, number = self.graph, node.number
        parent = node.parent.number if node.parent else None
        graph.add_node(number, state=node.state, parent=parent, depth=node.depth, g=node.g)
        if self._log.setup.rated:
            graph.add_node(number, h=node.h, f=node.f)
        if parent:
            graph.add_edge(parent, number, action=node.action, cost=node.cost, kind="tree")
