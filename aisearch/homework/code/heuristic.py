"""Checking a student's heuristic against the true costs."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from aisearch.core.arguments import check_number, check_whole
from aisearch.core.families import check_problem
from aisearch.core.formatting import number_text, rounded, state_text
from aisearch.core.gc_tuning import less_gc, treat_as_old
from aisearch.core.messages import say
from aisearch.core.problem import (
    Problem,
    State,
    checked_amount,
    checked_successor,
    is_like_a_state,
    successors_of,
)
from aisearch.core.progress import Progress
from aisearch.core.run import Outcome
from aisearch.core.solve import solve
from aisearch.homework.report import Report
from aisearch.homework.sandbox.guard import guarded_for_each, is_nothing
from aisearch.homework.sandbox.isolation import isolated
from aisearch.strategies.heuristic import a_star
from aisearch.strategies.options import estimator

LINES = 100_000  # that one call of h may run
AT_ONCE = 1_000  # states, before the values of h are checked

Edge: TypeAlias = tuple[int, int, float]  # the numbers of its two states, and its cost


class NoEstimate(Exception):
    """Carries the report on an h that gives no estimate for some state."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report


class Saving(NamedTuple):
    """How many nodes A* generates with the student's h, and how many with h = 0."""

    nodes: float  # infinite if it does not finish
    blind_nodes: int
    text: str

    def share_of_target(self, most_nodes: int | None) -> float:
        """Return how much it saves of what is asked for, from 0 to 1."""
        saved = self.blind_nodes - self.nodes
        target = max(1, self.blind_nodes - (most_nodes or 0))
        return min(1, max(0, saved / target))


def check_heuristic(
    h: Any,
    problem: Problem,
    *,
    consistent: bool = False,
    most_nodes: int | None = None,
    max_states: int = 200_000,
) -> Report:
    """Check that `h(state)` never overestimates, and say how many nodes it saves A*.

    Args:
        h: The student's heuristic: a function of a state, or a dict.
        problem: The problem that it is for.
        consistent: Whether it must be consistent too.
        most_nodes: A* must finish with it within this many nodes.
        max_states: Of a larger space, only this many states are looked at.

    Returns:
        A report, with `passed`, a `score` from 0 to 1, and a text that says what is wrong.

    Examples:
        >>> import aisearch as ai
        >>> ai.check_heuristic(lambda board: 1, ai.SlidingPuzzle("12 03")).fault
        'overestimate'
    """
    check_problem(problem)
    check_whole(max_states, "max_states", 1)
    if most_nodes is not None:
        check_number(most_nodes, "most_nodes")
    if h is None or h is ...:
        return Report.blank()
    function = h if callable(h) else estimator(problem, h)
    space = Space(problem, max_states)
    estimate = Estimates(function, problem)
    try:
        estimates = estimate.of_all(space.states)
        with isolated():
            saving = saving_with(estimate.of, problem, max_states)
    except NoEstimate as faulty:
        return faulty.report
    return verdict(space, estimates, saving, consistent, most_nodes)


def verdict(
    space: "Space", estimates: list[float], saving: Saving, consistent: bool, most_nodes: int | None
) -> Report:
    # The share is squared, so that an h which tells A* little earns very little.
    informed = saving.share_of_target(most_nodes) ** 2
    overestimate = space.overestimate(estimates)
    if overestimate:
        score = round(0.4 * informed * space.share_admissible(estimates), 2)
        return Report.wrong("overestimate", overestimate, space.extent(), score=score)

    inconsistency = space.inconsistency(estimates)
    facts = [inconsistency or say("heuristic.consistent"), saving.text, space.extent()]
    score = round(0.1 + 0.6 * informed, 2)
    if consistent and inconsistency:
        return Report.wrong("inconsistent", say("heuristic.inconsistent"), *facts, score=score)
    if most_nodes is not None and saving.nodes > most_nodes:
        return Report.wrong("weak", say("heuristic.weak", most=most_nodes), *facts, score=score)
    if space.whole:
        return Report.right(say("heuristic.admissible"), *facts)
    return Report.right(say("heuristic.so_far"), *facts)


class Estimates:
    """Asks the student's h once for each state. Raises `NoEstimate` if it gives none."""

    def __init__(self, h: Callable[[State], Any], problem: Problem) -> None:
        self._h = h
        self._problem = problem
        self._values: dict[State, float] = {}

    def of(self, state: State) -> float:
        if state not in self._values:
            self._ask([state])
        return self._values[state]

    def of_all(self, states: list[State]) -> list[float]:
        with Progress(len(states), "progress.states") as progress:
            for first in range(0, len(states), AT_ONCE):
                some = states[first : first + AT_ONCE]
                self._ask(some)
                progress.add(len(some))
        return list(map(self._values.__getitem__, states))

    def _ask(self, states: list[State]) -> None:
        results, guard = guarded_for_each(self._h, states, lines=LINES)
        for state, result in zip(states, results, strict=False):
            self._values[state] = self._checked(result, state)
        if guard.is_stub(idle=False):
            raise NoEstimate(Report.blank(say("heuristic.returns")))
        if guard.error:
            where = say("heuristic.state", state=state_text(self._problem, states[len(results)]))
            evidence = guard.evidence()
            raise NoEstimate(Report.wrong(guard.fault, guard.fault_text(), where, *evidence))

    def _checked(self, result: Any, state: State) -> float:
        if type(result) is int and result >= 0:  # the usual, quickly
            return result
        if not self._values and is_nothing(result):  # only a first None means not attempted
            raise NoEstimate(Report.blank(say("heuristic.returns")))
        try:
            return checked_amount(result, "estimate", state=state)
        except ValueError as error:
            raise NoEstimate(Report.wrong("illegal", f"✗ {error}")) from None


def saving_with(h: Callable[[State], float], problem: Problem, most: int) -> Saving:
    """Run A* with h and with h = 0, each for at most `most` nodes."""
    informed_run = solve(problem, a_star, heuristic=h, max_nodes=most, record=False)
    blind_run = solve(problem, a_star, heuristic="zero", max_nodes=most, record=False)
    mine = informed_run.stats.generated
    blind = blind_run.stats.generated
    if informed_run.outcome == Outcome.BUDGET:
        return Saving(inf, blind, say("heuristic.unfinished", most=most))
    if blind_run.outcome == Outcome.BUDGET:
        return Saving(mine, blind, say("heuristic.saves_more", mine=mine, blind=blind))
    share = max(0, 1 - mine / blind)
    return Saving(mine, blind, say("heuristic.saves", mine=mine, blind=blind, share=share))


class Space:
    """The states that can be reached, or if they are too many, those nearest the two ends."""

    @less_gc()
    def __init__(self, problem: Problem, most: int) -> None:
        self.problem = problem
        self.numbers: dict[State, int] = {}
        self.edges: list[Edge] = []
        self.whole = self._spread(problem.start, most)
        goal = getattr(problem, "goal", None)
        unreached = not self.whole and goal not in self.numbers
        if unreached and is_like_a_state(problem, goal) and problem.is_goal(goal):
            # True costs are known only near a goal, so half of the room goes to the states there.
            self.numbers = {}
            self.edges = []
            self._spread(problem.start, most // 2)
            self._spread(goal, most)
        self.states = list(self.numbers)
        self.costs = self._costs_to_goal()
        treat_as_old()

    def _costs_to_goal(self) -> dict[int, float]:
        """Return the least cost to a goal, by the number of each state that has a path to one.

        In part of a space these are costs of real paths, and so never below the true ones.
        """
        arriving: list[list[Edge]] = [[] for _ in self.states]
        # Of states that are equally near, this order decides which one a report names.
        for edge in sorted(self.edges, key=itemgetter(2), reverse=True):
            arriving[edge[1]].append(edge)
        goals = [number for number, state in enumerate(self.states) if self.problem.is_goal(state)]

        # This is uniform-cost search, backwards. To fill a networkx graph would take far longer.
        costs: dict[int, float] = {}
        waiting: dict[float, list[int]] = {0: goals}  # by their cost, which many states share
        levels: list[float] = [0]  # a heap of those costs
        while levels:
            level = heappop(levels)
            for number in waiting[level]:  # the loop also reaches those that a free move adds
                if number in costs:
                    continue
                costs[number] = level
                for source, _, cost in arriving[number]:
                    if source not in costs:
                        if level + cost not in waiting:
                            waiting[level + cost] = []
                            heappush(levels, level + cost)
                        waiting[level + cost].append(source)
        return costs

    def _spread(self, root: State, most: int) -> bool:
        """Add the states that `root` leads to, and return whether there was room for all."""
        numbers = self.numbers
        waiting = deque([root])
        whole = True
        numbers.setdefault(root, len(numbers))
        while waiting:
            state = waiting.popleft()
            source = numbers[state]
            for successor in successors_of(self.problem, state):
                _, child, cost = checked_successor(successor, state)
                target = numbers.get(child)
                if target is None:
                    if len(numbers) >= most:
                        whole = False
                        continue
                    target = numbers[child] = len(numbers)
                    waiting.append(child)
                self.edges.append((source, target, cost))
        return whole

    def _name(self, number: int) -> str:
        return state_text(self.problem, self.states[number])

    def _overestimated(self, estimates: list[float]) -> list[int]:
        """Return the numbers of the states whose estimate is more than their true cost."""
        numbers = []
        for number, cost in self.costs.items():
            h = estimates[number]
            # Rounding forgives a float's error. It is slow, so the plain test comes first.
            if h > cost and rounded(h) > rounded(cost):
                numbers.append(number)
        return numbers

    def share_admissible(self, estimates: list[float]) -> float:
        """Return the share of the states with a known cost for which h is no overestimate."""
        return 1 - len(self._overestimated(estimates)) / len(self.costs)

    def overestimate(self, estimates: list[float]) -> str:
        """Describe the overestimate nearest a goal, which is the easiest to check by hand."""
        overestimated = self._overestimated(estimates)
        if not overestimated:
            return ""
        nearest = min(overestimated, key=lambda number: self.costs[number])
        return say(
            "heuristic.over",
            state=self._name(nearest),
            h=number_text(estimates[nearest], 4),
            cost=number_text(self.costs[nearest], 4),
        )

    def inconsistency(self, estimates: list[float]) -> str:
        """Describe the first edge along which h falls by more than the edge costs."""
        for source, target, cost in self.edges:
            before, after = estimates[source], estimates[target]
            if before > cost + after and rounded(before) > rounded(cost + after):
                return say(
                    "heuristic.jump",
                    source=self._name(source),
                    target=self._name(target),
                    before=number_text(before, 4),
                    after=number_text(after, 4),
                    cost=number_text(cost, 4),
                )
        return ""

    def extent(self) -> str:
        """Say how much of the space was checked."""
        if self.whole:
            return say("heuristic.whole", n=len(self.states))
        return say("heuristic.sample", n=len(self.states), known=len(self.costs))
