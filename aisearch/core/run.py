"""What `solve` returns."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeAlias

from aisearch.core.log import Log
from aisearch.core.messages import catalogue, listing, say
from aisearch.core.node import Node
from aisearch.core.problem import Action, Problem, State, action_text, check_whole
from aisearch.core.replay import GrowingGraph, tables_at
from aisearch.core.rows import Table

if TYPE_CHECKING:
    import networkx as nx

Strategy: TypeAlias = Callable[..., list[State] | None]


class Outcome(StrEnum):
    SOLVED = "solved"
    EXHAUSTED = "exhausted"  # there is no solution
    CUTOFF = "cutoff"  # there is none within the depth limit
    BUDGET = "budget"  # stopped at `max_nodes`; nothing is known

    def __repr__(self) -> str:
        return repr(self.value)


class Run:
    """One strategy's search of one problem. What describes the solution is None if unsolved."""

    def __init__(
        self, problem: Problem, strategy: Strategy, options: dict[str, Any], log: Log
    ) -> None:
        self.problem = problem
        self.strategy = strategy
        self.options = options
        self.log = log
        self.stats = log.stats
        self.outcome: Outcome | None = None  # None while the strategy runs
        self.solution_nodes: list[Node] = []
        self._graph: GrowingGraph | None = None

    @property
    def path(self) -> list[State] | None:
        """The states from the start to the goal."""
        return [node.state for node in self.solution_nodes] or None

    @property
    def solution(self) -> list[int] | None:
        """The node numbers from the start to the goal."""
        return [node.number for node in self.solution_nodes] or None

    @property
    def actions(self) -> list[Action] | None:
        return [node.action for node in self.solution_nodes[1:]] if self.solution_nodes else None

    @property
    def cost(self) -> float | None:
        return self.solution_nodes[-1].g if self.solution_nodes else None

    @property
    def graph(self) -> nx.DiGraph[int]:
        """The explored graph, keyed by node number. It is the same object at every read."""
        self._graph = self._graph or GrowingGraph(self.recording())
        return self._graph.grow(len(self.log))

    def open_table(self, step: int | None = None) -> Table:
        """OPEN after a step (by default the last), front first."""
        numbers = tables_at(self.recording(), self.checked_step(step)).open
        return Table("open", self.problem, map(self.log.node, numbers))

    def closed_table(self, step: int | None = None) -> Table:
        """CLOSED after a step (by default the last), oldest first."""
        numbers = tables_at(self.recording(), self.checked_step(step)).closed
        return Table("closed", self.problem, map(self.log.node, numbers))

    def recording(self) -> Log:
        if not self.log.record:
            raise ValueError(say("error.not_recorded"))
        return self.log

    def checked_step(self, step: int | None) -> int:
        if step is None:
            return self.stats.steps
        check_whole(step, "step", 0, self.stats.steps)
        return step

    @property
    def name(self) -> str:
        name = getattr(self.strategy, "__name__", type(self.strategy).__name__)
        return say(f"strategy.{name}") if f"strategy.{name}" in catalogue("en") else name

    @property
    def conventions(self) -> list[str]:
        """The choices, on which courses differ, that this run's numbers depend on."""
        words = list(getattr(self.problem, "conventions", list)())
        for name, value in self.options.items():
            if value is not None:
                keys = [f"option.{name}_{value}", f"option.{name}", "option.other"]
                key = next(key for key in keys if key in catalogue("en"))
                words.append(say(key, name=name, value=value))
        return words

    @property
    def title(self) -> str:
        return self.title_with(self.conventions)

    def title_with(self, conventions: list[str]) -> str:
        rest = say("word.semicolon").join(conventions)
        return say("summary.title", name=self.name, rest=rest) if rest else self.name

    def __repr__(self) -> str:
        stats = self.stats
        lines = [self.title]
        if self.actions is None:
            lines.append(say(f"summary.{self.outcome or 'running'}", n=stats.generated))
            lines.append(getattr(self.problem, "why_unsolvable", str)())
        else:
            moves = listing(action_text(self.problem, action) for action in self.actions)
            key = "summary.solved" if self.actions else "summary.solved_at_start"
            lines.append(say(key, n=len(self.actions), moves=moves))
            cost = round(self.solution_nodes[-1].g, 10)  # 0.1 + 0.2 reads 0.3
            lines.append(say("summary.path", nodes=listing(self.solution or ()), cost=cost))
        lines.append(say("summary.counts", stats=stats))
        return "\n".join(filter(None, lines))


def check_run(run: object) -> Run:
    if not isinstance(run, Run):
        raise TypeError(say("error.not_a_run", name=type(run).__name__))
    return run
