"""What `solve` returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, TypeAlias

from aisearch.core.log import Log
from aisearch.core.messages import catalogue, listing, named, say
from aisearch.core.node import Node
from aisearch.core.numbers import number_text
from aisearch.core.problem import Action, Problem, State, action_text, check_whole
from aisearch.core.replay import NEVER, GrowingGraph, stays
from aisearch.core.rows import RatedRow, Row, Table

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
        self.goals: list[Node] = []
        self.limits = log.limits  # of the rounds, if the strategy has rounds
        self.out_of_room = False  # the budget was cut short, because the states were too large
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
        # Not the goal's g, which is out of date if an ancestor was redirected since.
        return sum(node.cost for node in self.solution_nodes) if self.solution_nodes else None

    @property
    def solutions(self) -> list[list[State]]:
        """Every path found. Only backtracking with `all_solutions` finds more than one."""
        return [list(goal.path()) for goal in self.goals]

    @property
    def graph(self) -> nx.DiGraph[int]:
        """The explored graph, keyed by node number. It is the same object at every read."""
        self._graph = self._graph or GrowingGraph(self.recording())
        return self._graph.grow(len(self.log))

    def open_table(self, step: int | None = None) -> Table:
        """OPEN after a step (by default the last), front first. Backtracking's is NPS."""
        return self.table(self.log.setup.waiting, step)

    def closed_table(self, step: int | None = None) -> Table:
        """CLOSED after a step. Backtracking's is NSS, and IDA*'s is PATH."""
        return self.table(self.log.setup.tables[-1], step)

    def table(self, name: str, step: int | None = None) -> Table:
        """Any of the strategy's tables, such as "OPEN" or "PS", after a step."""
        log, key = self.recording(), str(name).lower()
        if key not in log.setup.tables:
            known = tuple(map(str.upper, log.setup.tables))
            raise ValueError(say("error.choice", name="name", given=name, known=known))
        held = stays(log, log.end_of(self.checked_step(step)))[key]
        nodes = [stay.node for stay in held if stay.until == NEVER]
        return Table(log.setup.caption(key), self.problem, self.columns, nodes)

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that the tables show. Without a heuristic, f is only g again."""
        if not self.log.setup.rated:
            return Row._fields
        informed = "heuristic" in self.options or any(node.h for node in self.log.nodes)
        return RatedRow._fields if informed else (*Row._fields, "g")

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
        return strategy_name(self.strategy)

    @property
    def conventions(self) -> list[str]:
        """The choices, on which courses differ, that this run's numbers depend on."""
        options = (option_text(self.problem, *option) for option in self.options.items())
        return list(filter(None, [*getattr(self.problem, "conventions", list)(), *options]))

    @property
    def title(self) -> str:
        return self.title_with(self.conventions)

    def title_with(self, conventions: list[str]) -> str:
        rest = say("word.semicolon").join(conventions)
        return say("summary.title", name=self.name, rest=rest) if rest else self.name

    @property
    def result(self) -> str:
        """How the search ended, in a sentence or two."""
        if self.actions is None:
            why = getattr(self.problem, "why_unsolvable", str)()
            if why and self.outcome in (Outcome.CUTOFF, Outcome.BUDGET):
                return f"{say('summary.stopped')}\n{why}"
            key = "memory" if self.out_of_room else self.outcome or "running"
            key = "no_path" if key == Outcome.EXHAUSTED and self.log.setup.inferred else key
            told = say(f"summary.{key}", n=self.stats.generated)
            return f"{told}\n{why}".strip()
        moves = listing(action_text(self.problem, action) for action in self.actions)
        key = "summary.solved" if self.actions else "summary.solved_at_start"
        return say(key, n=len(self.actions), moves=moves)

    def __repr__(self) -> str:
        lines = [self.title, self.result]
        if self.cost is not None:
            cost = number_text(self.cost, 4)
            lines.append(say("summary.path", nodes=listing(self.solution or ()), cost=cost))
        if self.options.get("all_solutions"):
            key = "summary.found" if self.outcome == Outcome.BUDGET else "summary.all"
            lines.append(say(key, n=len(self.goals)))
        if self.limits and not self.log.setup.inferred:
            limits = listing(map(number_text, self.limits))
            lines.append(say("summary.rounds", n=len(self.limits), limits=limits))
        waiting = self.log.setup.caption(self.log.setup.waiting)
        return "\n".join([*lines, say("summary.counts", stats=self.stats, open=waiting)])


def strategy_name(strategy: Strategy) -> str:
    return named("strategy", getattr(strategy, "__name__", type(strategy).__name__))


def shared_conventions(runs: Sequence[Run]) -> list[str]:
    return [words for words in runs[0].conventions if all(words in r.conventions for r in runs)]


def short_titles(runs: Sequence[Run]) -> list[str]:
    """Each run's name, with only those conventions that tell it from the others."""
    shared = shared_conventions(runs)
    return [run.title_with([c for c in run.conventions if c not in shared]) for run in runs]


def option_text(problem: Problem, name: str, value: Any) -> str:
    """An option in words. Those that go without saying have an empty message."""
    if name == "heuristic":
        value = getattr(problem, "heuristic", None) if value is None else value
        value = value.strip().lower() if isinstance(value, str) else getattr(value, "__name__", "")
        value = "given" if value in ("", "<lambda>") else value
    elif callable(value):
        value = getattr(value, "__name__", type(value).__name__)
    if value is None:
        return ""
    keys = f"option.{name}_{value}", f"option.{name}", "option.other"
    return say(next(key for key in keys if key in catalogue("en")), name=name, value=value)


def check_run(run: object) -> Run:
    if not isinstance(run, Run):
        raise TypeError(say("error.not_a_run", name=type(run).__name__))
    return run
