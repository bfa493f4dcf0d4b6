"""An OPEN that keeps the node of least f at the front."""

from collections.abc import Iterator
from heapq import heappop, heappush

from aisearch.core.events import CHECK, NUMBER, REMOVE, SORT_IN
from aisearch.core.log import Setup
from aisearch.core.node import Node
from aisearch.core.path.tables import Closed, NodeTable, set_up
from aisearch.core.path.watcher import Watcher
from aisearch.core.problem import Problem
from aisearch.core.ranges import check_choice

TIES = ("fifo", "lifo", "low_h")


def rank(node: Node, arrival: int, ties: str) -> tuple[float, float, int, Node]:
    """Least goes first. No two nodes arrive together, so states are never compared."""
    return node.f, node.h if ties == "low_h" else 0, -arrival if ties == "lifo" else arrival, node


class SortedOpen(NodeTable):
    def __init__(self, watcher: Watcher, ties: str) -> None:
        super().__init__(watcher, watcher.in_open)
        self._ties = ties
        self._heap: list[tuple[float, float, int, Node]] = []
        self._size = self._arrivals = 0

    def __bool__(self) -> bool:
        if self._log.traces:
            self._log.add(CHECK, 0, self._size)
        return self._size > 0

    def __iter__(self) -> Iterator[Node]:
        return (node for f, _, _, node in sorted(self._heap) if f == node.f)

    def __len__(self) -> int:
        return self._size

    def add(self, node: Node) -> None:
        self._watcher.number(node)
        self._sort_in(node, is_new=True)
        if self._log.record:
            self._log.tail.append(node.number * NUMBER + SORT_IN)

    def redirect(self, node: Node, better: Node) -> None:
        """Give `node` the parent and the values of `better`, and the place that they earn."""
        self._log.redirect(node, better)
        self._sort_in(node, is_new=node.state not in self._by_state)

    def pop_first(self) -> Node:
        """Take out the node of least f. This begins a step."""
        f, _, _, node = heappop(self._heap)
        while f != node.f:  # its place before a redirection, which a heap cannot delete
            f, _, _, node = heappop(self._heap)
        self._size -= 1
        self._leave(node)
        self._watcher.begin_step(REMOVE, node)
        return node

    def _sort_in(self, node: Node, is_new: bool) -> None:
        self._arrivals += 1
        heappush(self._heap, rank(node, self._arrivals, self._ties))
        if is_new:
            self._enter(node)
            self._size += 1
        self._log.stats.saw_open(self._size)


def sorted_tables(problem: Problem, ties: str = "fifo") -> tuple[SortedOpen, Closed]:
    """An empty OPEN that sorts its nodes by f, and an empty CLOSED."""
    check_choice(ties, "ties", TIES)
    watcher = set_up(problem, Setup(("open", "closed"), rated=True, ties=ties))
    return SortedOpen(watcher, ties), Closed(watcher)
