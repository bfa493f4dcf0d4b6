"""A strategy's numbered steps, and the boxes of its flowchart."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from aisearch.core.messages import say


class Stage(NamedTuple):
    """A box of the flowchart."""

    key: str  # by which the narration lights it
    mark: str
    words: str = ""  # the message, if it is not the key's
    answers: tuple[str, ...] = ()  # where "yes" and "no" lead: "on", "back", or an exit's message


class Plan(NamedTuple):
    rules: list[str]  # the messages of ① to ⑥
    stages: list[Stage]


Planner: TypeAlias = Callable[[str, dict[str, Any]], Plan]  # of a strategy's name and options


def numbered_steps(plan: Plan) -> dict[str, str]:
    return {mark: say(f"rule.{name}") for mark, name in zip("①②③④⑤⑥", plan.rules, strict=False)}
