"""Checking a trace done by hand against a run."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from unicodedata import normalize

from aisearch.core.log import BEGINS_STEP
from aisearch.core.messages import listing, say, sentences
from aisearch.core.problem import state_text
from aisearch.core.run import Run, check_run

SEPARATORS = re.compile(r"(?:->|[\s,;、→。()\[\]'\"“”])+")


@dataclass(frozen=True)
class Feedback:
    passed: bool
    text: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


def check_trace(answer: str | Iterable[object] | None, run: Run) -> Feedback:
    """Check the states that the steps deal with, in order. Names the first wrong step only.

    >>> import aisearch as ai
    >>> run = ai.solve(ai.examples.first_trace(), ai.breadth_first)
    >>> check_trace("S0, 1, 2, 3, 4", run).passed
    True
    """
    log = check_run(run).recording()
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        answer = " ".join(x if isinstance(x, str) else state_text(run.problem, x) for x in answer)
    typed = rest = words("" if answer is None else str(answer))
    if not rest:
        return Feedback(False, say("trace.blank"))
    taken = [number for kind, number, _ in log.events() if kind in BEGINS_STEP]
    expected = [words(state_text(run.problem, log.node(number).state)) for number in taken]
    if all(len(word) == 1 for state in expected for word in state):
        rest = list("".join(rest))  # "SAB"
    first = 0 if "ps" in log.setup.tables else 1  # backtracking's table has the start in row 0
    for step, state in enumerate(expected, first):
        if not rest and state:
            return Feedback(False, say("trace.short", n=step - 1))
        given, rest = rest[: len(state)], rest[len(state) :]  # a state may be several words
        if given != state:
            numbers = len(typed) > 1 and typed == list(map(str, taken[: len(typed)]))
            return Feedback(
                False, say("trace.numbers") if numbers else wrong(run, step, step == first, given)
            )
    if rest:
        return Feedback(False, say("trace.long", n=step))
    return Feedback(True, say("trace.right", n=len(taken)))


def wrong(run: Run, step: int, at_start: bool, given: list[str]) -> str:
    known = {word for node in run.log.nodes for word in words(state_text(run.problem, node.state))}
    waiting = sorted(state_text(run.problem, row.state) for row in run.open_table(max(0, step - 1)))
    hint = ""
    if unknown := [word for word in given if word not in known]:
        hint = say("trace.unknown", given=unknown[0].upper())
    elif at_start:
        hint = say("trace.start", start=state_text(run.problem, run.problem.start))
    elif len(waiting) > 1 and "open" in run.log.setup.tables:
        hint = say("trace.waiting", waiting=listing(waiting))
    return sentences(say("trace.wrong", step=step), hint)


def words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(normalize("NFKC", text).casefold()) if word]
