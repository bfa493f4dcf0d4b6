"""The run of an AND/OR search."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from aisearch.core.and_or.graph import NEEDS, SOLVED, AndOrProblem, SearchGraph, Subproblem
from aisearch.core.and_or.marked import MarkedGraph
from aisearch.core.and_or.tables import AndOrClosed, AndOrOpen
from aisearch.core.events import Kind
from aisearch.core.log import Log, Setup
from aisearch.core.messages import listing, say
from aisearch.core.numbers import number_text
from aisearch.core.problem import State
from aisearch.core.ranges import check_whole
from aisearch.core.rows import Table
from aisearch.core.run import Outcome, Run, Strategy, strategy_of
from aisearch.core.scribe import scribe_of
from aisearch.core.state_text import state_text

if TYPE_CHECKING:
    import networkx as nx

MOST_PRIMITIVES = 1_000_000


class AndOrRun(Run):
    """What describes the solution is None if unsolved."""

    family, needs = "and_or", NEEDS

    def __init__(self, problem: Any, strategy: Strategy, options: dict[str, Any], log: Log) -> None:
        super().__init__(problem, strategy, options, log)
        self.cost: float | None = None  # a shared subproblem counts each time that it is used
        self.solution: list[int] | None = None  # the solution graph's node numbers
        self._parts: dict[int, list[int]] = {}
        self._states: dict[int, State] = {}
        self._depths: dict[int, int] = {}

    def conclude(self, kept: SearchGraph) -> None:
        if kept.start.label != SOLVED:
            self.outcome = self.outcome or (Outcome.CUTOFF if hopeful(kept) else Outcome.EXHAUSTED)
            return
        costs: dict[Subproblem, float] = {}  # bottom up
        stack = [kept.start]
        while stack:
            way = stack[-1].marked
            if waiting := [part for part in (way.parts if way else ()) if part not in costs]:
                stack += waiting
            else:
                costs[stack.pop()] = way.cost + sum(costs[part] for part in way.parts) if way else 0
        self.outcome, self.cost = Outcome.SOLVED, costs[kept.start]
        for node in sorted(costs, key=lambda node: node.number):
            self._parts[node.number] = [p.number for p in node.marked.parts] if node.marked else []
            self._states[node.number], self._depths[node.number] = node.state, node.depth
        self.solution = list(self._parts)

    @property
    def plan(self) -> dict[State, list[State]] | None:
        """The solution graph's states, each with its subproblems."""
        if not self.solution:
            return None
        # Under a depth limit a state may have several nodes. The deepest one's way suits them all.
        deepest = {self._states[n]: n for n in sorted(self._parts, key=self._depths.__getitem__)}
        return {
            s: [self._states[n] for n in self._parts[deepest[s]]] for s in self._states.values()
        }

    @property
    def primitives(self) -> list[State] | None:
        """The terminal problems that solve the start, from left to right."""
        found, stack = [], [1] if self.solution else []
        while stack:
            if parts := self._parts[number := stack.pop()]:
                stack += parts[::-1]
            else:
                found.append(self._states[number])
            if len(found) > MOST_PRIMITIVES:
                raise ValueError(say("and_or.many", most=MOST_PRIMITIVES))
        return found or None

    def open_table(self, step: int | None = None) -> Table:
        return self.table("open", step)

    def closed_table(self, step: int | None = None) -> Table:
        return self.table("closed", step)

    def annotate(self, graph: nx.DiGraph[int], kind: Kind, number: int, fact: Any) -> None:
        if kind == Kind.NEW:
            graph.add_node(number, connectors=[], label="", marked=None)
            graph.add_node(number, **{} if fact is None else {"h": fact, "q": fact})
        elif kind == Kind.CONNECT:
            action, parts, cost = fact
            graph.nodes[number]["connectors"].append(parts)
            for part in parts:
                if not graph.has_edge(number, part):
                    graph.add_edge(number, part, action=action, cost=cost, kind="duplicate")
        elif kind == Kind.LABEL:
            graph.add_node(number, label=fact[0], marked=fact[1])
        elif kind == Kind.REVISE:
            graph.add_node(number, marked=fact[0], q=fact[1][fact[0]])

    @property
    def result(self) -> str:
        if self.cost is None:
            key = f"and_or.{self.outcome}" if self.outcome else "summary.running"
            return say(key, n=self.stats.generated)
        names = listing(state_text(self.problem, state) for state in self.plan or ())
        return say("and_or.solved", cost=number_text(self.cost, 4), nodes=names)

    def figures(self) -> dict[str, str]:
        return {"result": self.brief, **self.stats.texts("generated", "expanded", "steps")}

    def __repr__(self) -> str:
        return "\n".join([self.title, self.result, say("and_or.counts", stats=self.stats)])


def hopeful(graph: SearchGraph) -> bool:
    """Whether the start could be solved if all that the depth limit left unexpanded could be."""
    cut = set(graph.cut)
    if not cut:
        return False
    known = {node.state for node in graph.nodes.values() if node.expanded and node not in cut}
    twins: dict[State, list[Subproblem]] = {}
    for node in graph.nodes.values():
        twins.setdefault(node.state, []).append(node)
    stack = [state for state in twins if state not in known]
    solvable = set(stack)
    while stack:
        for way in (way for node in twins[stack.pop()] for way in node.uses):
            if way.parent.state not in solvable and all(p.state in solvable for p in way.parts):
                solvable.add(way.parent.state)
                stack.append(way.parent.state)
    return graph.start.state in solvable


for_and_or = strategy_of(AndOrRun)


def graph_and_tables(
    problem: AndOrProblem, depth_limit: int | None = None
) -> tuple[SearchGraph, AndOrOpen, AndOrClosed]:
    """A graph with just the start, an empty OPEN and an empty CLOSED."""
    if depth_limit is not None:
        check_whole(depth_limit, "depth_limit", 0)
    scribe = scribe_of(problem, AndOrRun.check)
    scribe.log.setup = Setup(("open", "closed"))
    graph = SearchGraph(scribe, None, depth_limit)
    return graph, AndOrOpen(graph, scribe.log), AndOrClosed(scribe.log)


def marked_graph(problem: AndOrProblem, h: Callable[[State], float]) -> MarkedGraph:
    """A graph with just the start. Each new node's cost q is at first its estimate h."""
    return MarkedGraph(scribe_of(problem, AndOrRun.check), h)
