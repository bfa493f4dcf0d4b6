"""The states on which a heuristic is tried, with their true costs."""

from collections import deque

import networkx as nx

from aisearch.core.messages import say
from aisearch.core.numbers import number_text, settled
from aisearch.core.problem import Problem, State, checked_successors, is_like_a_state
from aisearch.core.state_text import state_text


class Space:
    """The states that can be reached, or if they are too many, those nearest the two ends."""

    def __init__(self, problem: Problem, most: int) -> None:
        self.problem = problem
        self.numbers: dict[State, int] = {}
        self.edges: list[tuple[int, int, float]] = []
        self.whole = self._spread(problem.start, most)
        goal = getattr(problem, "goal", None)
        unreached = not self.whole and goal not in self.numbers
        if unreached and is_like_a_state(problem, goal) and problem.is_goal(goal):
            self.numbers, self.edges = {}, []  # true costs are known only near a goal
            self._spread(problem.start, most // 2)
            self._spread(goal, most)
        self.states = list(self.numbers)
        # In part of a space these are costs of real paths, and so never below the true ones.
        backwards: nx.DiGraph[int] = nx.DiGraph()
        # Of parallel edges, the last stays.
        dearest_first = sorted(self.edges, key=lambda edge: -edge[2])
        backwards.add_weighted_edges_from((b, a, cost) for a, b, cost in dearest_first)
        goals = [n for n, state in enumerate(self.states) if problem.is_goal(state)]
        backwards.add_nodes_from(goals)
        self.costs = nx.multi_source_dijkstra_path_length(backwards, goals) if goals else {}

    def _spread(self, root: State, most: int) -> bool:
        """Gives whether all that `root` leads to is in."""
        numbers, waiting, whole = self.numbers, deque([root]), True
        numbers.setdefault(root, len(numbers))
        while waiting:
            state = waiting.popleft()
            for _, child, cost in checked_successors(self.problem, state):
                if child not in numbers and len(numbers) < most:
                    numbers[child] = len(numbers)
                    waiting.append(child)
                if child in numbers:
                    self.edges.append((numbers[state], numbers[child], cost))
                else:
                    whole = False
        return whole

    def _name(self, number: int) -> str:
        return state_text(self.problem, self.states[number])

    def _overestimated(self, hs: list[float]) -> list[int]:
        costs = self.costs.items()
        return [n for n, cost in costs if hs[n] > cost and settled(hs[n]) > settled(cost)]

    def share_admissible(self, hs: list[float]) -> float:
        """The share of the states with a known cost for which h is no overestimate."""
        return 1 - len(self._overestimated(hs)) / len(self.costs)

    def overestimate(self, hs: list[float]) -> str:
        """The state nearest a goal, which is the easiest to check by hand."""
        if not (over := self._overestimated(hs)):
            return ""
        n = min(over, key=self.costs.__getitem__)
        h, cost = number_text(hs[n], 4), number_text(self.costs[n], 4)
        return say("heuristic.over", state=self._name(n), h=h, cost=cost)

    def inconsistency(self, hs: list[float]) -> str:
        for a, b, cost in self.edges:
            if hs[a] > cost + hs[b] and settled(hs[a]) > settled(cost + hs[b]):
                amounts = {"before": hs[a], "after": hs[b], "cost": cost}
                texts = {name: number_text(value, 4) for name, value in amounts.items()}
                return say("heuristic.jump", source=self._name(a), target=self._name(b), **texts)
        return ""

    def extent(self) -> str:
        if self.whole:
            return say("heuristic.whole", n=len(self.states))
        return say("heuristic.sample", n=len(self.states), known=len(self.costs))
