"""One call of a plain function, of which we note its questions, its lines and its frontier."""

import sys
import traceback
from collections.abc import Callable
from math import inf
from threading import get_ident
from types import GeneratorType
from typing import Any

from aisearch.core.budget import Budget, OutOfBudget
from aisearch.core.path.plain.call_log import Call, CallLog
from aisearch.core.path.plain.finder import FrontierFinder
from aisearch.core.path.plain.frontier import Frontier
from aisearch.core.problem import Problem, State, Successor
from aisearch.core.tracing.tracer import LineTracer
from aisearch.core.tracing.watcher import Limits, Stopped, is_users, is_watched, stop_reason

# A function is stopped if it runs this many lines without asking its problem anything.
IDLE_LINES = 3_000_000
LINES_FOR_EACH_NODE = 3  # of the budget, if that comes to more
IDLE_SECONDS = 4  # the same in a quick computer's time, for lines that each do a great deal
MOST_IN_A_ROW = 10_000  # expansions of one state
TRACER_DEPTH = 50  # calls, which must not count against the function's own recursion
# What is kept of a function that goes round and round: some calls, and some lines after the last.
FIRST_CALLS = 60
CALLS_FOR_EACH_STATE = 4
LAST_MOMENTS = 100


def limits_of(budget: Budget) -> Limits:
    lines = max(IDLE_LINES, LINES_FOR_EACH_NODE * budget.max_nodes)
    return Limits(lines=lines, bytes=budget.most_bytes, seconds=IDLE_SECONDS * lines / IDLE_LINES)


class FollowedCall(CallLog):
    """A call log that also follows the function's own code."""

    def __init__(
        self,
        problem: Problem,
        function: Callable[..., Any],
        budget: Budget,
        limits: Limits | None = None,
    ) -> None:
        super().__init__(problem, budget)
        self.tracer = LineTracer(function, limits or limits_of(budget))
        heuristic = getattr(problem, "heuristic", None)
        self.tracer.not_followed = getattr(heuristic, "__code__", None)

        self.returned: Any = None
        self.error: BaseException | None = None  # that it raised
        self.fault_line = 0  # at which it did so, or was stopped
        self.frontier: Frontier | None = None
        self.given: Any = None  # the problem or the graph, as the caller has it
        self.expansions = 0
        self._in_a_row = 0
        self._last_expanded: object = None
        self.is_running = False
        self.uses_tables = False
        self.is_cut_short = False
        self.end = inf  # the time from which nothing is kept
        self._problem_error: Exception | None = None
        self._thread = get_ident()

    def is_state(self, value: object) -> bool:
        # The type is tested first, so that a student's own `__eq__` is not given one of our states.
        try:
            return type(value) in self.state_types and value in self.seen
        except TypeError:  # a tuple that holds a list
            return False

    def run(self, work: Callable[[], Any], offered: object, given: object) -> None:
        """Call the function, and keep what it returned or what ended it.

        It is `offered` our stand-in for the problem or the graph that the caller has `given`.
        """

        def whole_work() -> Any:
            result = work()
            return list(result) if isinstance(result, GeneratorType) else result

        self.given = given
        self.tracer.copier.replace(offered, given)
        self._finder = FrontierFinder(self.tracer, self.is_state, self.problem.start)
        deepest = sys.getrecursionlimit()
        sys.setrecursionlimit(deepest + TRACER_DEPTH)
        self.is_running = True
        try:
            # Inside a check, the check's own watcher must go on.
            self.returned = whole_work() if is_watched() else self.tracer.call(whole_work)
        except (Exception, SystemExit, OutOfBudget, Stopped) as error:
            if self._is_for_caller(error):
                raise
            self._note_fault(error)
        finally:
            self.is_running = False
            if sys.getrecursionlimit() == deepest + TRACER_DEPTH:  # or the function has set its own
                sys.setrecursionlimit(deepest)
        self.frontier = self._finder.frontier()
        del self._finder  # it holds the function's frames, and so all of the search's memory

    def _is_for_caller(self, error: BaseException) -> bool:
        if isinstance(error, Stopped):
            return error.watcher is not self.tracer
        if isinstance(error, OutOfBudget):
            return False
        return self.uses_tables or error is self._problem_error

    def _note_fault(self, error: BaseException) -> None:
        if isinstance(error, OutOfBudget):
            self.tracer.stopped = "calls"
        elif not isinstance(error, Stopped) and self.tracer.stopped != "memory":
            self.error = error
        frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        followed = [(code, line) for code, line in frames if self.tracer.follows(code)]
        lambdas = [(code, line) for code, line in frames if is_users(code.co_filename)]
        if followed or lambdas:
            code, line = (followed or lambdas)[-1]
            self.fault_line = self.tracer.source.add(code) + line
        traceback.clear_frames(error.__traceback__)

    def hand_over(self) -> None:
        """Stop following the function, which has asked for our tables and is not plain."""
        self.uses_tables = True
        self.tracer.release()

    def is_goal(self, state: State) -> bool:
        found: bool = self._answer(super().is_goal, state)
        return found

    def successors(self, state: State) -> list[Successor]:
        found: list[Successor] = self._answer(super().successors, state)
        return found

    def predecessors(self, state: State) -> list[Successor]:
        found: list[Successor] = self._answer(super().predecessors, state)
        return found

    def _answer(self, ask: Callable[[State], Any], state: State) -> Any:
        """Answer a question. The lines that the problem runs for that are not the function's."""
        tracer = self.tracer
        # It is paused if the problem's own heuristic is asking.
        if tracer.paused or not tracer.active or get_ident() != self._thread:
            return self._ask_noting_error(ask, state)
        finder = self._finder
        tracer.pause()
        try:
            if finder.follows_items and self.is_state(state):
                finder.before_call(state)
            answer = self._ask_noting_error(ask, state)
            if finder.follows_items and self.calls[-1].kind != "test":
                finder.after_expansion(self.calls[-1])
        except OutOfBudget:
            tracer.stopped = "calls"  # so it stays stopped, even if it swallows this
            raise
        finally:
            tracer.resume()
        tracer.lines_left = tracer.limits.lines
        return answer

    def _ask_noting_error(self, ask: Callable[[State], Any], state: State) -> Any:
        is_fair = self.is_state(state)  # then a fault is the problem's, and not the function's
        try:
            return ask(state)
        except Exception as error:
            if is_fair and not stop_reason(error):
                self._problem_error = error
            raise

    def _note(self, kind: str, state: State, answer: object) -> None:
        if kind == "expand":
            self._count_expansion(state)
        tracer = self.tracer
        invocation = tracer.current
        line = invocation.line if invocation else 0
        tracer.last_call = tracer.tick()
        self.calls.append(Call(kind, state, answer, tracer.last_call, line, invocation))

    def _count_expansion(self, state: State) -> None:
        self.expansions += 1
        self._in_a_row = self._in_a_row + 1 if state is self._last_expanded else 0
        self._last_expanded = state
        if self.is_stuck:
            raise OutOfBudget

    @property
    def is_stuck(self) -> bool:
        """Whether it expands one state again and again, as it does if it never takes a node out."""
        return self._in_a_row >= MOST_IN_A_ROW

    def drop_endless_part(self) -> None:
        """If the function was stopped, keep only the beginning of its going round and round."""
        if self.tracer.stopped:
            self.is_cut_short = True
            self.end = self._time_of_going_round()
            self.calls = [call for call in self.calls if call.time < self.end]

    def _time_of_going_round(self) -> float:
        states = set()
        for number, call in enumerate(self.calls):
            states.add(call.state)
            if number > FIRST_CALLS + CALLS_FOR_EACH_STATE * len(states):
                return call.time
        later = [each.time for each in self.tracer.moments if each.time > self.tracer.last_call]
        return later[LAST_MOMENTS] if len(later) > LAST_MOMENTS else inf
