"""Checking a student's minimax or alpha-beta. A wrong value is one fault, a missed cut another."""

import inspect
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from aisearch.core.events import Kind
from aisearch.core.messages import listing, say
from aisearch.core.run import Strategy
from aisearch.core.titles import strategy_name
from aisearch.homework.game_slips import MISSED_CUTS, WRONG_VALUES, slipped
from aisearch.homework.game_trial import Trial, shrunk, suite
from aisearch.homework.report import Report
from aisearch.problems.games.game_tree import GameTree
from aisearch.strategies.games import alpha_beta

LADDER = {"crash": 0.3, "endless": 0.4, "illegal": 0.4, "value": 0.5, "missed_cut": 0.8}
# What the first call gives a recursive function, by the names of its further parameters.
ARGUMENTS: dict[str, object] = {
    **dict.fromkeys(("state", "node", "position", "board", "s"), GameTree.start),
    **dict.fromkeys(("alpha", "a", "α"), -inf),
    **dict.fromkeys(("beta", "b", "β"), inf),
    **dict.fromkeys(("is_max", "maximizing", "maximising", "maximizing_player"), True),
    "player": "MAX",
    "depth": 99,
}


def check_game(function: Callable[..., Any], like: Strategy) -> Report:
    further = list(inspect.signature(function).parameters.values())[1:]
    names = [p.name for p in further if p.default is p.empty and p.kind == p.POSITIONAL_OR_KEYWORD]
    if unknown := [name for name in names if name not in ARGUMENTS]:
        return Report(
            False, 0.0, say("game_check.parameter", name=unknown[0]), "crash", "parameter"
        )
    called = partial(function, **{name: ARGUMENTS[name] for name in names})
    trials: list[Trial] = []
    for tree in suite():
        trials.append(Trial(called, like, tree))
        if trials[-1].guard.borrowed:
            return Report.wrong("borrowed", say("fault.borrowed"))
        if sum(bool(trial.guard.stopped) for trial in trials) == 3:  # the verdict is in
            break
    if all(trial.guard.is_stub(idle=not trial.game._asked and not trial.seen) for trial in trials):
        return Report.blank()
    failed = [trial for trial in trials if trial.fault]
    if not failed:
        return Report.right(say("check.right", name=strategy_name(like), n=len(trials)))
    worst = min(failed, key=lambda trial: list(LADDER).index(trial.fault))
    cause = cause_of(worst, trials)
    earned = sum(len(trial.seen) > 1 for trial in trials) > 1 or cause == "first"
    most = LADDER["value" if cause == "never" else worst.fault]  # that is only minimax
    score = round(earned * most * (2 - len(failed) / len(trials)) / 2, 2)
    return explained(worst if cause == "kept_state" else shrunk(worst), cause, score)


def cause_of(worst: Trial, trials: list[Trial]) -> str:
    again = [Trial(trial.function, trial.like, trial.tree) for trial in trials[:3]]
    if any(a.value != b.value for a, b in zip(again, trials, strict=False)):
        return "kept_state"
    if worst.fault == "illegal":
        return "no_return" if worst.value is None else ""
    if worst.fault == "endless":
        return "same_state"
    if worst.fault == "crash":
        return "inner_none" if "NoneType" in worst.guard.crash() else ""
    cutting = worst.fault == "missed_cut"
    for slip in MISSED_CUTS if cutting else WRONG_VALUES:
        results = ((trial, *slipped(trial.tree, slip, trial.order)) for trial in trials)
        if all(seen == t.seen if cutting else value == t.value for t, value, seen in results):
            return slip
    hasty = not cutting and all(t.seen < set(t.tree.leaves) for t in trials if t.fault == "value")
    return ("hasty" if worst.like is alpha_beta else "unseen") if hasty else ""


def explained(trial: Trial, cause: str, score: float) -> Report:
    fault, ours = trial.fault, trial.ours
    lines = [
        say(f"fault.{fault}" if fault in ("crash", "endless") else f"game_check.{fault}"),
        say("check.cause", cause=say(f"game_cause.{cause}")) if cause else "",
        say("game_check.tree", tree=trial.tree),
    ]
    step = ours.stats.steps
    if trial.guard.error:
        lines += trial.guard.evidence()
    elif fault == "missed_cut":
        needless = [leaf for leaf in ours.skipped if leaf in trial.seen]
        lines.append(
            say(
                "game_check.needless",
                leaves=listing(f"{n} ({trial.tree.leaves[n]})" for n in needless),
            )
        )
        cuts = (n for n, (kind, _) in enumerate(ours.taken(), 1) if kind == Kind.PRUNE)
        step = next(cuts, step)
    else:
        lines.append(say("check.returned", given=repr(trial.guard.result)[:200], right=ours.value))
    shown = None if trial.guard.error else partial(player, ours, step)
    return Report(False, score, "\n".join(filter(None, lines)), fault, cause, shown)


def player(run: Any, step: int) -> object:
    from aisearch.view.player import play

    return play(run, step)
