"""The words for a strategy, for its options, and for the runs of a comparison."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from aisearch.core.messages import catalogue, named, say
from aisearch.core.problem import Problem

if TYPE_CHECKING:
    from aisearch.core.run import Run


def strategy_name(strategy: object) -> str:
    return named("strategy", getattr(strategy, "__name__", type(strategy).__name__))


def option_text(problem: Problem, name: str, value: Any) -> str:
    """An option in words. Those that go without saying have an empty message."""
    if name == "heuristic":
        value = getattr(problem, "heuristic", None) if value is None else value
        value = value.strip().lower() if isinstance(value, str) else getattr(value, "__name__", "")
        value = "given" if value in ("", "<lambda>") else value
    elif callable(value):
        value = getattr(value, "__name__", type(value).__name__).replace("<lambda>", "given")
    elif name == "population" and isinstance(value, (list, tuple)):
        value = len(value)
    if value is None:
        return ""
    keys = f"option.{name}_{value}", f"option.{name}", "option.other"
    return say(next(key for key in keys if key in catalogue("en")), name=name, value=value)


def shared_conventions(runs: Sequence[Run]) -> list[str]:
    return [words for words in runs[0].conventions if all(words in r.conventions for r in runs)]


def short_titles(runs: Sequence[Run]) -> list[str]:
    """Each run's name, with only those conventions that tell it from the others."""
    shared = shared_conventions(runs)
    return [run.title_with([c for c in run.conventions if c not in shared]) for run in runs]
