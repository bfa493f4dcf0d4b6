"""Checking a student's minimax or alpha-beta. A wrong value is one fault, a missed cut another."""

import inspect
import random
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from math import inf
from numbers import Real
from typing import Any

from aisearch.core.log import Kind
from aisearch.core.messages import listing, say
from aisearch.core.run import Strategy, strategy_name
from aisearch.core.solve import solve
from aisearch.homework.cases import below
from aisearch.homework.game_slips import MISSED_CUTS, WRONG_VALUES, slipped
from aisearch.homework.guard import guarded
from aisearch.homework.report import Report
from aisearch.problems.game_tree import GameTree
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


class Offered:
    """All that the function may know of a game."""

    def __init__(self, tree: GameTree) -> None:
        self._tree, self.start = tree, tree.start
        self._seen: dict[str, None] = {}
        self._asked = False

    def __getattr__(self, name: str) -> Any:
        if name not in ("to_move", "moves", "result", "is_over"):
            raise AttributeError(say("game_check.member", name=name))
        self._asked = True
        return getattr(self._tree, name)

    def utility(self, state: str, player: str) -> float:
        value = self._tree.utility(state, player)
        self._seen[state] = None
        return value


class Trial:
    def __init__(self, function: Callable[..., Any], like: Strategy, tree: GameTree) -> None:
        self.function, self.like, self.tree = function, like, tree
        self.game = Offered(tree)
        self.guard = guarded(function, self.game, lines=200_000)
        returned = self.guard.result
        self.value = returned[0] if isinstance(returned, tuple) and returned else returned
        self.seen = set(self.game._seen)

    @cached_property
    def ours(self) -> Any:
        as_written = all(self.order(node) == self.tree.moves(node) for node in self.tree.branches)
        return solve(self.tree, self.like, order=None if as_written else self.order)

    def order(self, state: str) -> list[int]:
        """The moves as the function tried them, since any order is right."""
        turns = {leaf: n for n, leaf in enumerate(self.game._seen)}

        def turn(node: str) -> float:
            return (
                min(map(turn, self.tree.branches[node]))
                if node in self.tree.branches
                else turns.get(node, inf)
            )

        return sorted(self.tree.moves(state), key=lambda move: turn(self.tree.result(state, move)))

    @cached_property
    def fault(self) -> str:
        if self.guard.stopped:
            return "endless"
        if self.guard.error:
            return "crash"
        if not isinstance(self.value, Real):
            return "illegal"
        if self.value != self.ours.value:
            return "value"
        return "missed_cut" if self.seen - set(self.ours.leaves) else ""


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
            return Report(False, 0.0, say("fault.borrowed"), "borrowed", "borrowed")
        if sum(bool(trial.guard.stopped) for trial in trials) == 3:  # the verdict is in
            break
    if all(map(is_untouched, trials)):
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


def is_untouched(trial: Trial) -> bool:
    quiet = not (trial.game._asked or trial.seen or trial.guard.error)
    nothing = trial.value is None or trial.value is ...
    return (quiet and nothing) or isinstance(trial.guard.error, NotImplementedError)


@cache
def suite() -> list[GameTree]:
    """Small ones first. They have uneven depths, ties and negative leaves."""
    chance = random.Random(0)

    def grown(depth: int, most: int, root: bool = False) -> Any:
        if not depth or (not root and chance.random() < 0.08):
            return below(chance, 2 * most + 1) - most
        return [
            grown(depth - 1, most) for _ in range(1 + below(chance, 3) + (chance.random() < 0.3))
        ]

    trees = [[1, 2], [2, 1], [[3, 5], [2, 9]], [[-3, -1], [-2]], [[3], [3, 1]], [[3, [4, 1]]]]
    return [
        GameTree(tree)
        for tree in trees + [grown(2 + n % 4, (3, 9, 30)[n % 3], root=True) for n in range(140)]
    ]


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


def smaller(tree: Any) -> Iterator[Any]:
    """With one branch gone, or one branch replaced by a leaf or a subtree of its own."""
    for n, branch in enumerate(tree) if isinstance(tree, list) else ():
        if len(tree) > 1:
            yield tree[:n] + tree[n + 1 :]
        inside = branch if isinstance(branch, list) else ()
        yield from ([*tree[:n], less, *tree[n + 1 :]] for less in (*inside, *smaller(branch)))


def shrunk(trial: Trial) -> Trial:
    while trial.fault != "endless":
        tries = (
            Trial(trial.function, trial.like, GameTree(t)) for t in smaller(trial.tree.nested())
        )
        if not (less := next((each for each in tries if each.fault == trial.fault), None)):
            break
        trial = less
    return trial


def explained(trial: Trial, cause: str, score: float) -> Report:
    fault, ours = trial.fault, trial.ours
    lines = [
        say(f"fault.{fault}" if fault in ("crash", "endless") else f"game_check.{fault}"),
        say("check.cause", cause=say(f"game_cause.{cause}")) if cause else "",
        say("game_check.tree", tree=trial.tree),
    ]
    step = ours.stats.steps
    if trial.guard.error:
        lines += [trial.guard.crash() * (fault == "crash"), trial.guard.where()]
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
