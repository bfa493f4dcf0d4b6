"""The options that strategies share."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from aisearch.core.messages import say
from aisearch.core.problem import Problem, State, check_amount, check_whole

GOAL_TESTS = ("generation", "removal")

Estimate: TypeAlias = Callable[[State], float]
Heuristic: TypeAlias = Estimate | Mapping[State, float] | str | None


def check_options(goal_test: str, depth_limit: int | None = None) -> None:
    if goal_test not in GOAL_TESTS:
        raise ValueError(say("error.goal_test", given=goal_test))
    if depth_limit is not None:
        check_whole(depth_limit, "depth_limit", 0)


def zero(state: State) -> float:
    return 0


def estimator(problem: Problem, heuristic: Heuristic) -> Estimate:
    """The function h: the one given or named, a look-up in a dict, or else the problem's own."""
    names = ("zero", *getattr(problem, "heuristics", ()))
    h: Any = heuristic
    if heuristic is None:
        h = getattr(problem, "heuristic", None)
        if not callable(h):
            raise TypeError(say("error.no_heuristic"))
    elif isinstance(heuristic, str):
        name = heuristic.strip().lower()
        if name not in names:
            raise ValueError(say("error.heuristic", given=heuristic, known=names))
        h = getattr(problem, name) if name != "zero" else zero
    elif isinstance(heuristic, Mapping):
        h = heuristic.get
    elif not callable(heuristic):
        raise TypeError(say("error.heuristic", given=heuristic, known=names))

    def checked(state: State) -> float:
        estimate: float = h(state)
        check_amount(estimate, "estimate", state=state)
        return estimate

    return checked
