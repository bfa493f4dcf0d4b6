"""A node of the search tree."""

from aisearch.core.problem import Action, State


class Node:
    """A state, with a pointer to the node that it was reached from.

    >>> child = Node("A", parent=Node("S"), action="go", cost=3)
    >>> child.depth, child.g, child.path()
    (1, 3, ['S', 'A'])
    """

    __slots__ = ("action", "cost", "depth", "g", "number", "parent", "state")

    def __init__(
        self, state: State, parent: "Node | None" = None, action: Action = None, cost: float = 0
    ) -> None:
        self.state = state
        self.parent = parent
        self.action = action
        self.cost = cost
        self.depth: int = parent.depth + 1 if parent else 0
        self.g: float = parent.g + cost if parent else 0
        self.number = 0  # given when the node enters OPEN

    def __repr__(self) -> str:
        return f"<Node {self.number}: {self.state!r}>"

    def lineage(self) -> list["Node"]:
        """The nodes from the start to this one, found by tracing the pointers back."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def path(self) -> list[State]:
        """The states from the start to this node."""
        return [node.state for node in self.lineage()]
