"""Checking a trace done by hand against a run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import normalize

from aisearch.core.messages import listing, say
from aisearch.core.problem import state_text
from aisearch.core.run import Run, check_run

SEPARATORS = re.compile(r"(?:->|[\s,;、→。()\[\]'\"])+")


@dataclass(frozen=True)
class Feedback:
    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


def check_trace(answer: str | Iterable[object] | None, run: Run) -> Feedback:
    """Check the order in which states enter CLOSED. Names the first wrong step, not its answer.

    >>> import aisearch as ai
    >>> run = ai.solve(ai.examples.first_trace(), ai.breadth_first)
    >>> check_trace("S0, 1, 2, 3, 4", run).passed
    True
    """
    check_run(run)
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        answer = " ".join(x if isinstance(x, str) else state_text(run.problem, x) for x in answer)
    rest = words("" if answer is None else str(answer))
    if not rest:
        return Feedback(False, say("trace.blank"))
    closed = run.closed_table()
    if all(len(state_text(run.problem, row.state)) == 1 for row in closed):
        rest = list("".join(rest))  # "SAB"
    for step, row in enumerate(closed, 1):
        if not rest:
            return Feedback(False, say("trace.short", n=step - 1))
        expected = words(state_text(run.problem, row.state))  # a state may be several words
        given, rest = rest[: len(expected)], rest[len(expected) :]
        if given != expected:
            waiting = sorted(state_text(run.problem, r.state) for r in run.open_table(step - 1))
            key = "trace.wrong" if len(waiting) > 1 else "trace.wrong_plain"
            return Feedback(False, say(key, step=step, waiting=listing(waiting)))
    if rest:
        return Feedback(False, say("trace.long", n=len(closed)))
    return Feedback(True, say("trace.right", n=len(closed)))


def words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(normalize("NFKC", text).casefold()) if word]
