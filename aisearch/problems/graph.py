"""Path finding in a graph that is written out in full."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from copy import copy
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Self

from aisearch.core.messages import say, sentences
from aisearch.core.problem import State, Successor, checked_amount

if TYPE_CHECKING:
    import networkx as nx


class GraphProblem:
    """Find a path from `start` to `goal` in a networkx graph of any of the four classes.

    Successors come in the order in which their edges were added. An edge costs its `weight`,
    by default 1. Its operator is its `action`, or a multigraph's named key, or else the node
    that it leads to. A node's `h` is its heuristic estimate, and its `pos` its place on the map.
    `goal` is a node, or a function that tells whether a node is a goal.

    >>> import networkx as nx
    >>> GraphProblem(nx.DiGraph(["SA", "SG"]), "S", "G").successors("S")
    [('A', 'A', 1), ('G', 'G', 1)]
    """

    def __init__(self, graph: nx.Graph[Any], start: State, goal: State) -> None:
        import networkx as nx  # the caller has a graph, so this costs nothing

        if not isinstance(graph, nx.Graph):
            raise TypeError(say("graph.type", name=type(graph).__name__))
        self.graph = graph
        self.start = find_node(graph, start, "start")
        self._by_test = callable(goal) and goal not in graph
        self.goal = goal if self._by_test else find_node(graph, goal, "goal")
        self._estimates_hold = True
        # All is checked now: a search may never come to the edge that is wrong.
        for node, data in graph.nodes(data=True):
            list(self._edges_from(node))
            checked_amount(data.get("h", 0), "estimate", state=node)
        names = {name for *_, data in graph.edges(data=True) for name in data}
        for name in ("cost", "distance", "length") if "weight" not in names else ():
            if name in names:
                raise ValueError(say("graph.weight", name=name))

    def is_goal(self, state: State) -> bool:
        return bool(self.goal(state) if self._by_test else state == self.goal)

    def successors(self, state: State) -> list[Successor]:
        return list(self._edges_from(state))

    def heuristic(self, state: State) -> float:
        h: float = self.graph.nodes[state].get("h", 0) if self._estimates_hold else 0
        return h

    def between(self, start: State, goal: State) -> Self:
        """The same graph with other ends. Estimates do not hold for another goal, so they go."""
        other = copy(self)
        GraphProblem.__init__(other, self.graph, start, goal)
        other._estimates_hold = self._estimates_hold and other.goal == self.goal
        return other

    def _edges_from(self, node: State) -> Iterator[Successor]:
        for neighbour, edges in self.graph.adj[node].items():
            parallel: Any = edges if self.graph.is_multigraph() else {0: edges}
            for key, data in parallel.items():
                cost = checked_amount(data.get("weight", 1), "cost", source=node, target=neighbour)
                action = data.get("action", key if isinstance(key, str) else neighbour)
                yield action, neighbour, cost

    def __repr__(self) -> str:
        nodes, edges = len(self.graph), self.graph.number_of_edges()
        goal = getattr(self.goal, "__name__", self.goal)
        return say("graph.summary", nodes=nodes, edges=edges, start=self.start, goal=goal)


def find_node(graph: Collection[State], name: State, role: str) -> State:
    name = as_tuples(name)
    if name in graph:
        return name
    by_text = {str(node).casefold(): node for node in graph}
    near = get_close_matches(str(name).strip().casefold(), by_text, n=1)
    hint = say("graph.near", node=by_text[near[0]]) if near else ""
    raise ValueError(sentences(say(f"graph.no_{role}", node=name), hint))


def as_tuples(value: Any) -> Any:
    return tuple(map(as_tuples, value)) if isinstance(value, list) else value
