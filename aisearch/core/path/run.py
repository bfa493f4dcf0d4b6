"""The run of a path search."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from aisearch.core.budget import Budget
from aisearch.core.formatting import action_text, number_text
from aisearch.core.history import open_sizes
from aisearch.core.messages import listing, say
from aisearch.core.node import Node, Path
from aisearch.core.node_table import RatedRow, Row, Table
from aisearch.core.path.mutable_states import refusing_changes
from aisearch.core.path.plain.returned_path import as_path
from aisearch.core.path.proxy import PathProxy
from aisearch.core.path.recorder import PathRecorder
from aisearch.core.problem import Action, State, checked_successors
from aisearch.core.run import Outcome, Run, Strategy, check_run, is_ours
from aisearch.core.table_info import UNTAKEN, Holds, TableInfo, TableStyle

if TYPE_CHECKING:
    from aisearch.core.path.plain.followed_call import FollowedCall
    from aisearch.core.path.plain.own_code import OwnCode

CUT_OFF_BY: dict[Any, str] = {
    TableStyle.LEVELS: "summary.narrow",
    TableStyle.BEST_SO_FAR: "summary.no_cheaper",
}


class PathRun(Run):
    """The result of a path search. What describes the solution is None if it is unsolved."""

    family = "path"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.solution_nodes: list[Node] = []
        self.goals: list[Node] = []
        self.meeting: tuple[int, ...] = ()  # the two nodes at which two sides met
        self.limits: list[float] = []  # of the rounds, if the strategy has rounds
        self.returned: Any = None  # the strategy's own result
        self.error: BaseException | None = None  # that a plain function has raised
        self.own_code: OwnCode | None = None  # of a plain function

    def search(
        self, options: dict[str, Any], budget: Budget, after_step: Callable[[], object] | None
    ) -> None:
        problem = refusing_changes(self.problem)
        recorder = PathRecorder(problem, self._log, self.stats, budget, after_step)
        self.limits = recorder.limits
        try:
            if is_ours(self.strategy):
                self.returned = self._call_strategy(PathProxy(recorder), options)
            else:
                self._call_users_function(recorder, options)
        except TypeError as error:
            # The tables hash each state anyway, so we look for the one at fault only now.
            node = recorder.current
            if node and "unhashable" in str(error):
                list(checked_successors(problem, node.state, node.backward))
            raise
        if not self.own_code:
            self._finish(recorder, goal_node(self.returned))

    def _call_users_function(self, recorder: PathRecorder, options: dict[str, Any]) -> None:
        """Follow the function as a plain one, unless it turns out to ask for our tables."""
        from aisearch.core.path.plain.followed_call import FollowedCall  # ours never need it

        call = FollowedCall(recorder.problem, self.strategy, recorder.budget)
        proxy = PathProxy(recorder, call, on_tables=call.hand_over)
        call.run(partial(self.strategy, proxy, **options), proxy, self.problem)
        self._log.source.stop()
        if not call.uses_tables:
            if call.is_stuck:
                call.drop_endless_part()
            self._finish_plain(call, recorder, as_path(call.returned))
            self.tell_of_error()
        elif call.tracer.stopped:
            self.outcome = Outcome.BUDGET
        else:
            self.returned = call.returned

    @classmethod
    def from_call(cls, call: FollowedCall, function: Strategy, path: list[State] | None) -> Self:
        """Make the run of a plain function that has been called. An endless one is cut short."""
        run = cls(call.problem, function, {})
        recorder = PathRecorder(call.problem, run._log, run.stats)
        run.limits = recorder.limits
        call.drop_endless_part()
        run._finish_plain(call, recorder, path)
        return run

    def _finish_plain(
        self, call: FollowedCall, recorder: PathRecorder, path: list[State] | None
    ) -> None:
        from aisearch.core.path.plain.own_code import OwnCode, write_log

        self.returned = call.returned
        self.own_code = OwnCode(call)
        if call.tracer.stopped == "memory":
            recorder.budget.filled = int(call.tracer.memory.most)
        if call.error:
            self.error = call.error
            self.outcome = Outcome.ERROR
        elif call.tracer.stopped:
            self.outcome = Outcome.BUDGET
        self._finish(recorder, write_log(call, self.own_code, recorder, path or []))

    def tell_of_error(self) -> None:
        """Say that the function has raised an error, which a program might otherwise pass over."""
        if self.own_code and self.error:
            print(self.own_code.ending, say("own.see_player"), sep="\n", file=sys.stderr)

    def _finish(self, recorder: PathRecorder, goal: Node | None) -> None:
        """Take the outcome and the solution from the last node of the path that was returned."""
        self.meeting = recorder.meeting
        self.goals = recorder.goals if goal or self.outcome else []
        if goal:
            self.outcome = Outcome.SOLVED
            self.solution_nodes = goal.lineage()
            self.goals = self.goals or [goal]
        elif self.outcome is None:  # or else it was stopped
            self.outcome = Outcome.CUTOFF if recorder.at_limit else Outcome.EXHAUSTED
        self._log.end()
        recorder.forget_tables()  # they refer to each other, which would delay freeing them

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

    def open_table(self, step: int | None = None) -> Table:
        """Return OPEN after a step (by default the last), front first. Backtracking's is NPS."""
        return self.table(self.setup.waiting.name, step)

    def closed_table(self, step: int | None = None) -> Table:
        """Return CLOSED after a step. Backtracking's is NSS, and IDA*'s is PATH."""
        return self.table(self.setup.tables[-1].name, step)

    def open_sizes(self) -> list[int]:
        """Return the length of OPEN after each step."""
        if not self.setup.knows_open or self._is_past_known_frontier(self.stats.steps):
            raise ValueError(say("own.no_sizes", name=self.name))
        return open_sizes(self._recorded())

    def _is_past_known_frontier(self, step: int) -> bool:
        last = self.own_code.last_known_step if self.own_code else None
        return last is not None and step > last

    def _caption(self, table: TableInfo, step: int) -> str:
        if table.holds == Holds.WAITING and self._is_past_known_frontier(step):
            return UNTAKEN.caption
        return table.caption

    def variables(self, step: int | None = None) -> dict[str, Any]:
        """Return a copy of each variable of a plain function, as it was after a step."""
        if not self.own_code:
            raise ValueError(say("own.not_plain", name=self.name))
        return self.own_code.variables(self._recorded(), self.checked_step(step))

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that the tables show. Without a heuristic, f would only repeat g."""
        sides = ("side",) if self.setup.two_sided else ()
        if not self.setup.rated:
            return *Row._fields, *sides
        if self.setup.style == TableStyle.LEVELS:  # a beam goes by h alone, and has no f
            return *Row._fields, "g", "h"
        informed = "heuristic" in self.options or any(
            node.h for _, node in self._log.heads() if node
        )
        if informed:
            return RatedRow._fields
        return *Row._fields, *sides, "g"

    def figures(self) -> dict[str, str]:
        figures = {
            "result": say(f"compare.{self.outcome or 'running'}", n=len(self.actions or ())),
            "cost": "-" if self.cost is None else number_text(self.cost),
            **self.stats.texts("generated", "expanded", "max_open", "steps"),
        }
        if not self.setup.knows_open:
            figures["max_open"] = "-"
        return figures

    @property
    def _result(self) -> str:
        if self.actions is None:
            return self._why_unsolved()
        moves = listing(action_text(self.problem, action) for action in self.actions)
        key = "summary.solved" if self.actions else "summary.solved_at_start"
        return say(key, n=len(self.actions), moves=moves)

    def _why_unsolved(self) -> str:
        # A problem may know that it has no solution, as a puzzle does by its parity.
        reason = getattr(self.problem, "why_unsolvable", str)()
        # If the problem knows that it has no solution, a larger budget would not help.
        if self.own_code and self.own_code.ending and not (reason and self.outcome == "budget"):
            return f"{self.own_code.ending}\n{reason}".strip()
        match self.outcome:
            case Outcome.CUTOFF | Outcome.BUDGET if reason:
                key = "summary.stopped"
            case Outcome.CUTOFF:
                key = CUT_OFF_BY.get(self.setup.style, "summary.cutoff")
            case Outcome.BUDGET:
                key = "summary.budget"
            case Outcome.EXHAUSTED:
                key = "summary.no_path" if self.own_code else "summary.exhausted"
            case _:
                key = "summary.running"
        return f"{say(key, n=self.stats.generated)}\n{reason}".strip()

    def __repr__(self) -> str:
        lines = [self.title, self.result]
        if self.cost is not None:
            cost = number_text(self.cost, 4)
            lines.append(say("summary.path", nodes=listing(self.solution or ()), cost=cost))
        if self.options.get("all_solutions"):
            key = "summary.found" if self.outcome == Outcome.BUDGET else "summary.all"
            lines.append(say(key, n=len(self.goals)))
        if self.limits and not self.own_code:
            limits = listing(map(number_text, self.limits))
            key = "summary.bounds" if self.setup.rated else "summary.rounds"
            lines.append(say(key, n=len(self.limits), limits=limits))
        return "\n".join([*lines, self._counts()])

    def _counts(self) -> str:
        if self.setup.frontier:
            return say("own.counts", stats=self.stats, open=self.setup.frontier)
        if not self.setup.knows_open:
            return say("own.counts_without_open", stats=self.stats)
        return say("summary.counts", stats=self.stats, open=self.setup.waiting.caption)


def goal_node(returned: object) -> Node | None:
    """Return the node whose path a strategy with our tables has returned."""
    if returned is None:
        return None
    if isinstance(returned, Path) and returned.end.number and returned.end.path() == returned:
        return returned.end
    raise TypeError(say("error.returned"))


def check_path_run(run: object) -> PathRun:
    if not isinstance(run, PathRun):
        raise TypeError(say("error.not_a_path_run", name=check_run(run).name))
    return run
