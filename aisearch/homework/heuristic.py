"""Checking a student's heuristic."""

from collections.abc import Callable
from math import inf
from typing import Any

from aisearch.core.messages import say
from aisearch.core.path.run import PathRun
from aisearch.core.problem import Problem, State, checked_amount
from aisearch.core.ranges import check_whole
from aisearch.core.run import Outcome
from aisearch.core.solve import solve
from aisearch.core.state_text import state_text
from aisearch.homework.guard import guarded
from aisearch.homework.isolation import isolated
from aisearch.homework.report import Report
from aisearch.homework.space import Space
from aisearch.strategies.heuristic import a_star
from aisearch.strategies.options import estimator

LINES = 100_000  # that one call of h may run


class Faulty(Exception):
    """Carries the report on an h that gives no estimate for some state."""


def check_heuristic(
    h: Any,
    problem: Problem,
    *,
    consistent: bool = False,
    most_nodes: int | None = None,
    max_states: int = 200_000,
) -> Report:
    """Check that `h(state)` never overestimates, and say how many nodes it saves A*.

    To pass it must also be `consistent` if that is asked, and let A* finish in `most_nodes`.
    Of a space with more than `max_states` states, only that many are looked at.

    >>> import aisearch as ai
    >>> check_heuristic(lambda board: 1, ai.SlidingPuzzle("12 03")).fault
    'overestimate'
    """
    PathRun.check(problem)
    check_whole(max_states, "max_states", 1)
    if h is None or h is ...:
        return Report.blank()
    function = h if callable(h) else estimator(problem, h)
    space = Space(problem, max_states)
    values: dict[State, float] = {}

    def estimate(state: State) -> float:
        if state not in values:
            values[state] = tried(function, problem, state, first=not values)
        return values[state]

    try:
        with isolated():
            hs = [estimate(state) for state in space.states]
            saving, nodes, blind = savings(problem, estimate, max_states)
    except Faulty as faulty:
        report: Report = faulty.args[0]
        return report
    # How much of the saving that is asked for it makes. An h that tells A* nothing earns little.
    wanted = max(1, blind - (most_nodes or 0))
    informed = min(1, max(0, (blind - nodes) / wanted)) ** 2
    if over := space.overestimate(hs):
        score = round(0.4 * informed * space.share_admissible(hs), 2)
        return Report.wrong("overestimate", over, space.extent(), score=score)
    jump = space.inconsistency(hs)
    facts = [jump or say("heuristic.consistent"), saving, space.extent()]
    if consistent and jump:
        fault = "inconsistent"
    elif most_nodes is not None and nodes > most_nodes:
        fault = "weak"
    else:
        return Report.right(
            say("heuristic.admissible" if space.whole else "heuristic.so_far"), *facts
        )
    score = round(0.1 + 0.6 * informed, 2)
    return Report.wrong(fault, say(f"heuristic.{fault}", most=most_nodes), *facts, score=score)


def tried(h: Callable[[State], Any], problem: Problem, state: State, first: bool) -> float:
    guard = guarded(h, state, lines=LINES)
    if guard.is_stub(idle=first):
        raise Faulty(Report.blank(say("heuristic.returns")))
    if guard.error:
        told = say(f"fault.{guard.fault}"), say("heuristic.state", state=state_text(problem, state))
        raise Faulty(Report.wrong(guard.fault, *told, *guard.evidence()))
    try:
        return checked_amount(guard.result, "estimate", state=state)
    except ValueError as error:
        raise Faulty(Report.wrong("illegal", f"✗ {error}")) from None


def savings(problem: Problem, h: Callable[[State], float], most: int) -> tuple[str, float, int]:
    """The saving in words, and the nodes that A* generates with h and with h = 0."""
    runs = [
        solve(problem, a_star, heuristic=each, max_nodes=most, record=False) for each in (h, "zero")
    ]
    mine, blind = (run.stats.generated for run in runs)
    if runs[0].outcome == Outcome.BUDGET:
        return say("heuristic.unfinished", most=most), inf, blind
    key = "heuristic.saves_more" if runs[1].outcome == Outcome.BUDGET else "heuristic.saves"
    return say(key, mine=mine, blind=blind, share=max(0, 1 - mine / blind)), mine, blind
