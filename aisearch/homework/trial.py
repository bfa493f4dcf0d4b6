"""One try of a student's function on one graph, and the lowest rung at which it fails."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from aisearch.core.budget import Budget
from aisearch.core.log import Log
from aisearch.core.path.inference import as_path, moves_along
from aisearch.core.path.recorder import Recorder
from aisearch.core.path.run import PathRun
from aisearch.core.path.watcher import Watcher
from aisearch.core.problem import State
from aisearch.core.run import Outcome, Strategy
from aisearch.core.solve import solve
from aisearch.homework.cases import Case
from aisearch.homework.guard import LINES, guarded
from aisearch.homework.orders import deepens, follows, rounds_of

# The rungs above "not attempted" and "returns nothing", and the most that each can score.
LADDER = {
    "crash": 0.3,
    "endless": 0.4,
    "illegal": 0.5,
    "missed": 0.6,
    "not_optimal": 0.7,
    "order": 0.8,
}
NODES = 3_000  # far more than any right search needs on these graphs


@dataclass(frozen=True)
class Task:
    """A function, and the strategy that it is meant to be."""

    function: Callable[..., Any]
    like: Strategy
    order: str  # a key of `orders.KEYS`, or "rounds"
    optimal: str  # "moves", "cost" or nothing
    fixed: dict[str, Any]  # the conventions that the exercise fixes
    limit_name: str = ""  # of its parameter for the depth limit


class Offered:
    """All that the function may know of a problem."""

    def __init__(self, recorder: Recorder, case: Case) -> None:
        self._recorder, self.heuristic = recorder, case.problem.heuristic
        self.is_goal, self.successors = recorder.is_goal, recorder.successors

    @property
    def start(self) -> State:
        return self._recorder.start


class Trial:
    def __init__(self, task: Task, case: Case, lines: int = LINES) -> None:
        self.task, self.case = task, case
        nodes = NODES * (10 if task.order == "rounds" else 1)  # it may count up to a large limit
        self.recorder = Recorder(case.problem, task.function, Budget(nodes))
        self.guard = guarded(self._call, lines=lines)
        self.returned = self.guard.result
        self.expanded = [call.state for call in self.recorder.calls if call.kind == "expand"]
        self.path: list[State] | None = None
        self.cost = 0.0
        self.complaint = ""  # what makes the result no solution
        try:
            self.path = as_path(self.returned)
            if self.path:
                self.cost = sum(cost for *_, cost in moves_along(case.problem, self.path))
        except (TypeError, ValueError) as error:
            self.complaint = str(error)

    def _call(self) -> object:
        limit = {} if self.case.limit is None else {self.task.limit_name: self.case.limit}
        returned = self.task.function(Offered(self.recorder, self.case), **limit)
        lazy = hasattr(returned, "__next__")
        return list(islice(returned, NODES)) if lazy else returned

    @property
    def met_goal(self) -> bool:
        return any(call.kind == "test" and call.answer for call in self.recorder.calls)

    def on(self, case: Case) -> "Trial":
        """A function that needs a depth limit gets a generous one, if the case has none."""
        needs_limit = case.limit is None and self.case.limit is not None
        return Trial(self.task, replace(case, limit=9) if needs_limit else case)

    @cached_property
    def fault(self) -> str:
        case, path = self.case, self.path
        if self.guard.fault:
            return self.guard.fault
        if self.complaint or self.too_deep:
            return "illegal"
        if not path and case.solvable:
            return "missed"
        if path and self.task.optimal and self.length > self.best:
            return "not_optimal"
        return "" if self.in_order and self.keeps_conventions else "order"

    @property
    def too_deep(self) -> bool:
        return self.case.limit is not None and len(self.path or ()) - 1 > self.case.limit

    @property
    def length(self) -> float:
        return self.cost if self.task.optimal == "cost" else len(self.path or ()) - 1

    @property
    def best(self) -> float:
        to_goal = self.case.cost_to_goal if self.task.optimal == "cost" else self.case.moves_to_goal
        return to_goal[self.case.start]

    @cached_property
    def searched(self) -> list[State]:
        """The expansions, without those that only look the path up once the goal is found."""
        calls = self.recorder.calls
        found = next((n for n, c in enumerate(calls) if c.kind == "test" and c.answer), len(calls))
        before = [call.state for call in calls[:found] if call.kind == "expand"]
        return before + [state for state in self.expanded[len(before) :] if state not in before]

    @property
    def restarts(self) -> bool:
        return self.case.is_tree and len(rounds_of(self.case, self.searched)) > 1

    @property
    def in_order(self) -> bool:
        """Outside trees, conventions let most strategies take almost any order."""
        case, order = self.case, self.task.order
        if order == "rounds":
            # One that keeps the successors it has seen shows its rounds only in its goal tests.
            tested = [call.state for call in self.recorder.calls if call.kind == "test"]
            return not case.is_tree or deepens(case, self.searched) or deepens(case, tested)
        if order in ("queue", "stack") and self.restarts:
            return False
        judged = case.is_tree or order in ("queue", "g") or (order == "g+h" and case.consistent)
        return not judged or follows(case, self.searched, order, case.limit)

    @property
    def keeps_conventions(self) -> bool:
        fixed, case = self.task.fixed, self.case
        if "ties" in fixed and case.consistent:
            ours = [
                row.state for row in self.ours(**fixed).closed_table() if row.state != case.goal
            ]
            return [state for state in dict.fromkeys(self.searched) if state != case.goal] == ours
        if "goal_test" not in fixed or not case.is_tree or self.task.order == "rounds":
            return True
        if fixed["goal_test"] == "generation":  # nothing is expanded after the goal's parent
            parents = [a for a, b, _ in case.edges if b == case.goal]
            return not self.path or not parents or self.searched[-1:] == parents
        tested = [call.state for call in self.recorder.calls if call.kind == "test"]
        return case.limit is not None or (
            set(tested) <= {*self.expanded, case.goal} and self._waits
        )

    @property
    def _waits(self) -> bool:
        """Whether the goal, too, waited until nothing was ahead of it."""
        ended = [*self.searched, *(self.path or [])[-1:]]
        return follows(self.case, ended, self.task.order)

    def ours(self, backwards: bool = False, **options: Any) -> PathRun:
        case = replace(self.case, edges=self.case.edges[::-1]) if backwards else self.case
        options |= {} if case.limit is None else {"depth_limit": case.limit}
        return solve(case.problem, self.task.like, **options)

    def run(self, most_calls: int = 60) -> PathRun:
        """The function's own, from what it asked. Of an endless one, the beginning."""
        problem = self.case.problem
        run = PathRun(problem, self.task.function, {}, Log(record=True))
        if self.guard.stopped:
            run.outcome, self.recorder.calls = Outcome.BUDGET, self.recorder.calls[:most_calls]
        path = None if self.complaint else self.path
        run.finish(Watcher(problem, run.log, Budget()), self.recorder, path)
        return run
