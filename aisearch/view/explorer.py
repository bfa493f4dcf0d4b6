"""A player under a row of choices. Changing one searches again."""

from html import escape
from itertools import permutations
from typing import Any

import ipywidgets as widgets

from aisearch.core.messages import listing, say
from aisearch.core.problem import Problem
from aisearch.core.run import Strategy
from aisearch.core.solve import solve, with_defaults
from aisearch.problems.puzzle import MOVES, SlidingPuzzle
from aisearch.strategies.blind import breadth_first, depth_first
from aisearch.strategies.options import GOAL_TESTS
from aisearch.view.film import Film
from aisearch.view.player import Panel, Player

BUDGET = 200_000  # nodes: enough for any 8-puzzle without a depth limit, and soon spent
DEEPEST = 31  # moves that an 8-puzzle can need


def explore(problem: Problem, *strategies: Strategy, **options: Any) -> "Explorer":
    """Try the strategies (by default breadth-first and depth-first) under different choices.

    Each option, such as `depth_limit=5`, goes to the strategies that take it.
    """
    return Explorer(problem, strategies or (breadth_first, depth_first), options)


class Explorer(Panel):
    """`fields` has the controls by name, and `player` what is showing."""

    def __init__(
        self, problem: Problem, strategies: tuple[Strategy, ...], options: dict[str, Any]
    ) -> None:
        self._problem, self._options = problem, {"max_nodes": BUDGET} | options
        self._takes = [(strategy, with_defaults(strategy, {})) for strategy in strategies]
        defaults = {name: value for _, taken in self._takes for name, value in taken.items()}
        # What no strategy takes goes to `solve` as it is, to be used or refused there.
        self._shared = self._options.keys() - defaults.keys()
        self.player = self._search(problem, self._options)
        self.fields = problem_fields(problem) | option_fields(defaults | options)
        self.message = widgets.HTML().add_class("ais-message")
        for name, field in self.fields.items():
            field.description = say(f"explore.{name}")
            field.add_class(f"ais-field-{name}").observe(self._changed, "value")
        self._form = Panel([*self.fields.values()]).add_class("ais-form")
        super().__init__([self._form, self.message, self.player])
        self.add_class("ais-explorer")

    def _search(self, problem: Problem, options: dict[str, Any]) -> Player:
        runs = [
            solve(
                problem,
                strategy,
                **{k: v for k, v in options.items() if k in taken or k in self._shared},
            )
            for strategy, taken in self._takes
        ]
        return Player(Film(runs))

    def _changed(self, _: object) -> None:
        chosen = {name: field.value for name, field in self.fields.items()}
        self.message.value = say("explore.searching")
        try:
            problem = self._problem
            if "start" in chosen:
                problem = SlidingPuzzle(chosen["start"], chosen["goal"], chosen["order"])
            player = self._search(problem, self._options | chosen)
        except Exception as error:  # raised from a callback, it would show only in the log console
            self.message.value = f'<span role="alert">{escape(str(error))}</span>'
            return
        self.message.value = getattr(problem, "why_unsolvable", str)()
        old, self.player = self.player, player
        player.speed.value, player.by_line = old.speed.value, old.by_line
        self.children = [self._form, self.message, player]
        old.close()

    def __repr__(self) -> str:
        return repr(self.player)


def problem_fields(problem: Problem) -> dict[str, Any]:
    if type(problem) is not SlidingPuzzle:  # a subclass may have rules that a rebuild would lose
        return {}
    orders = [(listing(map(problem.action_text, order)), order) for order in permutations(MOVES)]
    return {
        "start": widgets.Text(problem.state_text(problem.start), continuous_update=False),
        "goal": widgets.Text(problem.state_text(problem.goal), continuous_update=False),
        "order": widgets.Dropdown(options=orders, value=problem.operators),
    }


def option_fields(options: dict[str, Any]) -> dict[str, Any]:
    fields = {}
    if "goal_test" in options:
        tests = [(say(f"explore.{test}"), test) for test in GOAL_TESTS]
        fields["goal_test"] = widgets.Dropdown(options=tests, value=options["goal_test"])
    if "depth_limit" in options:
        limit = options["depth_limit"]
        limits = [None, *sorted({*range(DEEPEST + 1), limit or 0})]
        labels = [(say("explore.none") if n is None else str(n), n) for n in limits]
        fields["depth_limit"] = widgets.Dropdown(options=labels, index=limits.index(limit))
    return fields
