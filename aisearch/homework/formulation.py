"""Checking a problem that a student has formulated, whatever its states look like."""

from typing import Any

from aisearch.core.messages import listing, say
from aisearch.core.numbers import number_text
from aisearch.core.path.run import PathRun
from aisearch.core.ranges import check_whole
from aisearch.core.run import Outcome
from aisearch.core.solve import solve
from aisearch.core.state_text import action_text
from aisearch.homework.guard import guarded
from aisearch.homework.report import Report
from aisearch.strategies.heuristic import uniform_cost
from aisearch.strategies.space import without_goal


def check_formulation(problem: Any, *, states: int, cost: float) -> Report:
    """Check a problem, or its class, by how many states it reaches and what a best solution costs.

    >>> import aisearch as ai
    >>> check_formulation(ai.examples.missionaries(), states=16, cost=11).passed
    True
    """
    check_whole(states, "states", 1)
    budget = 10 * states + 100

    def search() -> tuple[PathRun, PathRun] | None:
        made = problem() if isinstance(problem, type) else problem
        if getattr(made, "start", ...) is ...:
            return None
        best = solve(made, uniform_cost, max_nodes=budget)
        return best, solve(without_goal(made), uniform_cost, max_nodes=budget)

    guard = guarded(search, lines=2_000 * budget)
    if guard.is_stub():
        return Report.blank(say("formulation.blank"))
    if guard.error:
        return Report.wrong(guard.fault, say(f"formulation.{guard.fault}"), *guard.evidence())

    best, whole = guard.result
    found = whole.stats.generated
    faults = {}
    if whole.outcome == Outcome.BUDGET or found != states:
        fault = "too_many" if found > states else "too_few"
        shown = f"{found:,}" + "+" * (whole.outcome == Outcome.BUDGET)
        faults[fault] = say(f"formulation.{fault}", found=shown, states=states)
    if best.cost is None:
        faults["missed"] = say("formulation.missed")
    elif abs(best.cost - cost) > 1e-9:
        moves = listing(action_text(best.problem, action) for action in best.actions)
        fault = "too_cheap" if best.cost < cost else "too_dear"
        faults[fault] = say(f"formulation.{fault}", found=number_text(best.cost), moves=moves)
    if not faults:
        return Report.right(say("formulation.right", states=states, cost=number_text(cost)))
    return Report.wrong(next(iter(faults)), *faults.values(), score=1 - len(faults) / 2)
