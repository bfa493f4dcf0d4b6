"""Checking a student's acceptance rule, roulette wheel or crossover."""

import random
from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import pairwise
from math import isclose
from numbers import Real
from typing import Any

from aisearch.core.chance import shuffled
from aisearch.core.messages import say
from aisearch.homework.guard import guarded
from aisearch.homework.report import Report
from aisearch.strategies.local import acceptance

Judge = Callable[..., str]  # of the result and the arguments: the fault, or nothing


def check_acceptance(function: Any) -> Report:
    """`function(delta, T)` gives the probability of accepting a move that adds `delta` to the cost.

    >>> check_acceptance(lambda delta, T: 1).fault
    'formula'
    """

    def judge(result: Any, delta: float, T: float) -> str:
        if isinstance(result, Real) and isclose(result, acceptance(delta, T), abs_tol=1e-9):
            return ""
        if isinstance(result, bool) or not isinstance(result, Real):
            return "probability"
        return "better" if delta <= 0 else "cold" if T == 0 else "formula"

    usual = [(delta, T) for delta in (1, 5, 0.3, -2, 0) for T in (10, 1, 0.5)]
    groups = {"": usual, "overflow": [(-100, 0.01), (100, 0.01)], "cold": [(3, 0), (-3, 0), (0, 0)]}
    return tried(function, groups, judge)


def check_wheel(function: Any) -> Report:
    """`function(fitnesses)` gives each one's share of the wheel. Any shift will do."""

    def judge(result: Any, fitnesses: list[float]) -> str:
        shares = list(result) if isinstance(result, Iterable) else []
        if len(shares) != len(fitnesses) or not all(isinstance(n, Real) for n in shares):
            return "shares"
        if min(shares) < 0:
            return "negative"
        if not isclose(sum(shares), 1, abs_tol=1e-6):
            return "sum"
        if min(fitnesses) >= 0 < sum(fitnesses):
            pairs = zip(shares, fitnesses, strict=True)
            fair = all(isclose(s, f / sum(fitnesses), abs_tol=1e-6) for s, f in pairs)
            return "" if fair else "proportion"
        ranked = pairwise(sorted(zip(fitnesses, shares, strict=True)))
        return (
            "" if all(isclose(a, b) if f == g else a < b for (f, a), (g, b) in ranked) else "order"
        )

    groups = {
        "": [([169, 576, 64, 361],), ([1, 3],), ([5, 5, 5],), ([0, 2, 6],), ([0.5, 0.25],)],
        "zeros": [([0, 0, 0],)],
        "negative": [([-4, -1, -2],), ([-3, 0, 3],), ([-2, -2],)],
    }
    return tried(function, groups, judge)


def check_crossover(function: Any) -> Report:
    """`function(a, b, cut)` gives `a`'s first `cut` cities, and then the others in `b`'s order."""

    def judge(result: Any, a: tuple[int, ...], b: tuple[int, ...], cut: int) -> str:
        child = tuple(result) if isinstance(result, Iterable) else ()
        if len(child) != len(a) or any(city not in child for city in a):
            return "tour"
        if child[:cut] != a[:cut]:
            return "head"
        return "" if list(child[cut:]) == sorted(child[cut:], key=b.index) else "tail"

    chance = random.Random(0)
    tours = [[tuple(shuffled(chance, range(n))) for _ in "ab"] for n in (4, 5, 6, 8)]
    return tried(function, {"": [(a, b, cut) for a, b in tours for cut in range(1, len(a))]}, judge)


def tried(function: Any, groups: dict[str, Any], judge: Judge) -> Report:
    """The usual cases, under "", are worth 0.6 and each other group 0.2."""
    if not callable(function):
        return Report.no_function(function)
    passed, told, first, touched = [], "", "", False
    for group, cases in groups.items():
        for arguments in cases:
            guard = guarded(function, *deepcopy(arguments), lines=100_000)
            touched |= not guard.is_stub()
            fault = (group or "crash") if guard.error else judge(guard.result, *arguments)
            if fault:
                outcome = guard.crash() if guard.error else repr(guard.result)[:200]
                outcome = say("fault.endless") if guard.stopped else outcome
                call = say(
                    "operator.call", arguments=", ".join(map(repr, arguments)), result=outcome
                )
                told, first = told or f"{say(f'operator.{fault}')}\n{call}", first or fault
                break
        else:
            passed.append(group)
    if not touched:
        return Report.blank()
    if not told:
        return Report.right(say("operator.right", n=sum(map(len, groups.values()))))
    return Report(False, round(0.4 + 0.2 * len(passed), 2) if "" in passed else 0.0, told, first)
