"""The score of a search function that is not wholly right.

A marker first asks whether it is the right algorithm at all, and then takes something off for each
bug, however many graphs show that bug.
"""

from collections.abc import Iterable, Sequence

from aisearch.homework.cases import Features
from aisearch.homework.report import Bugs
from aisearch.homework.trial import Trial

ANOTHER_ALGORITHM = 0.1
UNKNOWN_ORDER = 0.3  # such as an f with a wrong formula
LEAST_FOR_THE_ALGORITHM = 0.3
# What a bug costs, by the graphs on which it shows. On any other kind, it is an edge case.
DEDUCTIONS = {
    Features(): 0.5,
    Features({"repeats"}): 0.4,
    Features({"repeats", "no_path"}): 0.4,
}
EDGE_CASE = 0.2


def simplest(kinds: Iterable[Features]) -> Bugs:
    """A bug that shows on plain graphs shows on special ones too, so only the plainest count."""
    found = set(kinds)
    return frozenset(kind for kind in found if not any(other < kind for other in found))


def bugs_of(trials: Sequence[Trial]) -> Bugs:
    failed = (trial for trial in trials if trial.fault)
    return simplest(Features({"at_limit"}) if t.too_deep else t.case.features for t in failed)


def score_of(trials: Sequence[Trial], order: str, keeps_state: bool) -> float:
    """The score from 0 to 1. `order` is as `causes.order_taken` gives it."""
    searches = [t for t in trials if t.case.solvable and t.case.start != t.case.goal]
    if not any(trial.found_goal for trial in searches):
        return 0
    if keeps_state and order == "own":  # which spoils every trial but the first
        return 1 - DEDUCTIONS[Features()]
    plain = [trial for trial in searches if not trial.case.features and not trial.guard.fault]
    if order == "other" or sum(trial.found_goal for trial in plain) < 0.75 * len(plain):
        return ANOTHER_ALGORITHM
    if not order:
        return UNKNOWN_ORDER
    bugs = [*bugs_of(trials)]
    if bugs == [Features()]:  # beside a wrong answer on every graph, a crash is another bug
        wrong = [trial for trial in trials if not trial.guard.fault]
        if Features() in bugs_of(wrong):
            bugs += bugs_of([trial for trial in trials if trial.guard.fault])
    lost = sum(DEDUCTIONS.get(kind, EDGE_CASE) for kind in bugs)
    return round(max(LEAST_FOR_THE_ALGORITHM, 1 - lost), 2)
