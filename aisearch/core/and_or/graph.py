"""The AND/OR graph that a strategy grows. It logs its own changes, so the strategy need not."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Protocol, TypeAlias

from aisearch.core.events import Kind
from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.numbers import settled
from aisearch.core.problem import Action, State, check_state, checked_amount, in_order
from aisearch.core.scribe import Scribe

SOLVED, UNSOLVABLE = "solved", "unsolvable"
WORK_PER_NODE = 3  # connectors, labels and revisions that the budget allows for each of its nodes
NEEDS = "start", "is_terminal(state)", "reductions(state)"

Reduction: TypeAlias = tuple[Action, Iterable[State], float]


class AndOrProblem(Protocol):
    """Any object with these three members. It may also have `heuristic(state)`."""

    @property
    def start(self) -> State: ...

    def is_terminal(self, state: State, /) -> bool: ...

    def reductions(self, state: State, /) -> Iterable[Reduction]:
        """Each way to reduce it: (operator, the subproblems that must all be solved, cost)."""


@dataclass(eq=False, repr=False, slots=True)
class Subproblem:
    """A node. Any one of its connectors will solve it."""

    state: State
    number: int
    depth: int
    q: float  # what solving it is thought to cost
    label: str = ""  # SOLVED or UNSOLVABLE, once that is known
    expanded: bool = False
    marked: Connector | None = None  # the best one
    connectors: list[Connector] = field(default_factory=list)
    uses: list[Connector] = field(default_factory=list)  # those that lead to it

    @property
    def parents(self) -> list[Subproblem]:
        return list(dict.fromkeys(connector.parent for connector in self.uses))

    @property
    def children(self) -> list[Subproblem]:
        return list(dict.fromkeys(part for way in self.connectors for part in way.parts))


@dataclass(eq=False, repr=False, slots=True)
class Connector:
    """One way to reduce a problem. All of its parts must be solved."""

    parent: Subproblem
    index: int
    action: Action
    parts: list[Subproblem]
    cost: float

    @property
    def q(self) -> float:
        return settled(self.cost + sum(part.q for part in self.parts))

    @property
    def solved(self) -> bool:
        return all(part.label == SOLVED for part in self.parts)

    @property
    def unsolvable(self) -> bool:
        return any(part.label == UNSOLVABLE for part in self.parts)


class SearchGraph:
    def __init__(
        self, scribe: Scribe, h: Callable[[State], float] | None, depth_limit: int | None = None
    ) -> None:
        self._scribe, self._log, self._problem = scribe, scribe.log, scribe.problem
        self._h, self._limit, self._work = h, depth_limit, 0
        self.nodes: dict[tuple[State, int], Subproblem] = {}
        self.cut: list[Subproblem] = []  # at the depth limit
        scribe.kept = self
        self.start = self._node(self._problem.start, None, None, 0)
        self._test(self.start)

    def take(self, node: Subproblem) -> Subproblem:
        """Turn to a node. This begins a step."""
        self._scribe.next_step()
        self._log.note(Kind.TAKE, node.number)
        return node

    def expand(self, node: Subproblem) -> list[Subproblem]:
        """Give the node its connectors, and label those parts that are terminal."""
        if node.depth == self._limit:
            node.expanded = True
            self.cut.append(node)
            self._log.note(Kind.CUT_OFF, node.number)
            return []
        self._log.stats.expanded += 1
        self._log.note(Kind.EXPAND, node.number)
        known, node.expanded = len(self.nodes), True
        for index, (action, states, cost) in enumerate(reductions(self._problem, node.state)):
            self.spend()
            parts = [self._node(state, node, action, cost) for state in states]
            node.connectors.append(connector := Connector(node, index, action, parts, cost))
            for part in parts:
                part.uses.append(connector)
            self._log.note(Kind.CONNECT, node.number, (action, [p.number for p in parts], cost))
        for child in node.children:
            if child.number > known:
                self._test(child)
        return node.children

    def label(self, node: Subproblem, label: str, by: Connector | None = None) -> None:
        """A solved node is solved `by` a connector, unless it is terminal."""
        self.spend()
        node.label, node.marked = label, by
        if label == UNSOLVABLE:
            node.q = inf
        self._log.note(Kind.LABEL, node.number, (label, by and by.index))

    def mark(self, node: Subproblem, connector: Connector) -> None:
        """Make this the node's best connector, and its cost the node's."""
        self.spend()
        node.q, node.marked = connector.q, connector
        if self._log.record:
            costs = [each.q for each in node.connectors]
            self._log.note(Kind.REVISE, node.number, (connector.index, costs))

    def spend(self) -> None:
        """Passing labels and costs up can take far longer than generating the nodes did."""
        self._work += 1
        self._scribe.budget.allow(self._work // WORK_PER_NODE)

    def _node(
        self, state: State, parent: Subproblem | None, action: Action, cost: float
    ) -> Subproblem:
        depth = parent.depth + 1 if parent else 0
        # Under a depth limit, how much room is left below a problem is part of the problem.
        key = state, 0 if self._limit is None else depth
        if key not in self.nodes:
            above = self._log.node(parent.number) if parent and self._log.record else None
            self._scribe.number(logged := Node(state, above, action, cost))
            q = self._h(state) if self._h and not self._problem.is_terminal(state) else 0
            self.nodes[key] = Subproblem(state, logged.number, depth, q)
            self._log.note(Kind.NEW, logged.number, q if self._h else None)
        return self.nodes[key]

    def _test(self, node: Subproblem) -> None:
        if self._problem.is_terminal(node.state):
            self.label(node, SOLVED)


def reductions(problem: AndOrProblem, state: State) -> Iterator[tuple[Action, list[State], float]]:
    given = problem.reductions(state)
    if given is None:
        raise TypeError(say("and_or.none", state=state))
    for reduction in in_order(given):
        shaped = isinstance(reduction, (tuple, list)) and len(reduction) == 3
        if not shaped or isinstance(reduction[1], str) or not isinstance(reduction[1], Iterable):
            raise TypeError(say("and_or.reduction", state=state, given=reduction))
        action, parts, cost = reduction
        parts = list(in_order(parts))
        if not parts:
            raise ValueError(say("and_or.empty", state=state))
        for part in parts:
            check_state(part)
        yield action, parts, checked_amount(cost, "cost", source=state, target=parts)
