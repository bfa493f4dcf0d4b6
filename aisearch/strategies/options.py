"""The options that strategies share."""

from aisearch.core.messages import say
from aisearch.core.problem import check_whole

GOAL_TESTS = ("generation", "removal")


def check_options(goal_test: str, depth_limit: int | None = None) -> None:
    if goal_test not in GOAL_TESTS:
        raise ValueError(say("error.goal_test", given=goal_test))
    if depth_limit is not None:
        check_whole(depth_limit, "depth_limit", 0)
