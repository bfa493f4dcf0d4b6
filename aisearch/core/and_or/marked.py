"""What AO* asks of its graph besides: where the marks lead, and which node is lowest."""

from collections.abc import Callable, Iterable

from aisearch.core.and_or.graph import SearchGraph, Subproblem
from aisearch.core.messages import listing, say
from aisearch.core.problem import State
from aisearch.core.scribe import Scribe
from aisearch.core.state_text import state_text


class MarkedGraph(SearchGraph):
    def __init__(self, scribe: Scribe, h: Callable[[State], float]) -> None:
        self._levels: dict[Subproblem, int] = {}  # the longest way down to each node
        super().__init__(scribe, h)

    def follow_marks(self) -> Subproblem:
        """The leftmost unexpanded node that the marked connectors lead to. This begins a step."""
        node = self.start
        while node.marked:
            self.spend()
            node = next(part for part in node.marked.parts if not part.label)
        return self.take(node)

    def lowest(self, nodes: Iterable[Subproblem]) -> Subproblem:
        """One that has no descendant among them."""
        return max(nodes, key=lambda node: (self._levels.get(node, 0), -node.number))

    def expand(self, node: Subproblem) -> list[Subproblem]:
        children, stack = super().expand(node), [node]
        above: dict[Subproblem, Subproblem] = {}
        while stack:
            parent = stack.pop()
            level = self._levels.get(parent, 0) + 1
            for child in parent.children:
                if child is node:
                    raise ValueError(self._cycle(node, parent, above))
                if self._levels.get(child, 0) < level:
                    self.spend()
                    self._levels[child], above[child] = level, parent
                    stack.append(child)
        return children

    def _cycle(
        self, node: Subproblem, last: Subproblem, above: dict[Subproblem, Subproblem]
    ) -> str:
        cycle = [node, last]
        while cycle[-1] is not node:
            cycle.append(above[cycle[-1]])
        names = (state_text(self._problem, each.state) for each in reversed(cycle))
        return say("and_or.cycle", cycle=listing(names, " → "))
