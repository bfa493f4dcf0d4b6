"""A player under the choices of problem, strategies and options. Changing one searches again."""

import contextlib
import io
from collections.abc import Iterator
from html import escape
from typing import Any

import ipywidgets as widgets

from aisearch.core.messages import listing, say, sentences
from aisearch.core.numbers import number_text
from aisearch.core.problem import Problem, check_problem
from aisearch.core.run import Run, Strategy, short_titles
from aisearch.core.solve import solve, with_defaults
from aisearch.problems.graph import GraphProblem
from aisearch.strategies.blind import breadth_first, depth_first
from aisearch.view.chooser import Chooser
from aisearch.view.editors import editor_of
from aisearch.view.film import Film
from aisearch.view.player import Panel, Player

BUDGET = 200_000  # nodes: enough for any 8-puzzle without a depth limit, and soon spent


def explore(
    problem: Problem,
    *strategies: Strategy,
    max_nodes: int | None = BUDGET,
    show: str | None = None,
    **options: Any,
) -> "Explorer":
    """Change the problem, the strategies and their options, and watch again.

    It opens on `strategies`, by default breadth-first and depth-first search. Each option, such as
    `depth_limit=5`, goes to those that take it.
    """
    check_problem(problem)
    return Explorer(problem, strategies or (breadth_first, depth_first), max_nodes, show, options)


class Explorer(Panel):
    """The controls are in `editor.fields` and each of `choosers`; `player` is what is showing."""

    def __init__(
        self,
        problem: Problem,
        strategies: tuple[Strategy, ...],
        max_nodes: int | None,
        show: str | None,
        options: dict[str, Any],
    ) -> None:
        known = {name: None for strategy in strategies for name in with_defaults(strategy, {})}
        for name in options.keys() - known.keys():
            raise TypeError(say("error.option", name=name, known=listing(known)))
        self._original, self._max_nodes, self._show = problem, max_nodes, show
        self._held = False
        self.editor = editor_of(problem)
        seats = [*strategies, None] if len(strategies) == 1 else strategies
        self.choosers = [Chooser(problem, strategy, options) for strategy in seats]
        self.message = widgets.HTML().add_class("ais-message")
        self.player: Any = Panel()  # until a search succeeds

        forms = [self._form(self.editor.tools | self.editor.fields)]
        forms += [self._form(chooser.fields) for chooser in self.choosers]
        for chooser in self.choosers[1:]:
            chooser.fields["strategy"].description = say("explore.rival")
        choices = Panel([*forms, self.message]).add_class("ais-choices")
        self._desk = Panel([*filter(None, [self.editor.board]), choices]).add_class("ais-desk")
        if board := self.editor.board:
            board.click = self._as_one_change()(board.click)
        super().__init__([self._desk, self.player])
        self.add_class("ais-explorer")
        self._changed()

    def _form(self, fields: dict[str, Any]) -> Any:
        for name, field in fields.items():
            field.description = say(f"explore.{name}")
            field.add_class(f"ais-field-{name}")
            if name not in self.editor.tools:
                field.observe(self._changed, "value")
        return Panel([*fields.values()]).add_class("ais-form")

    @contextlib.contextmanager
    def _as_one_change(self) -> Iterator[None]:
        self._held = True
        try:
            yield
        finally:
            self._held = False
        self._changed()

    def _search(self, problem: Problem) -> Player:
        chosen = [(c.strategy, c.options()) for c in self.choosers if c.strategy]
        if not chosen:
            raise ValueError(say("explore.choose"))
        # From a callback, a progress bar would go to JupyterLab's log console.
        with contextlib.redirect_stdout(io.StringIO()):
            runs = [
                solve(problem, s, max_nodes=self._max_nodes, **options) for s, options in chosen
            ]
        player = Player(Film(runs, show=self._show))
        self._tell(self._remarks(problem, runs), "status")
        return player

    def _remarks(self, problem: Problem, runs: list[Run]) -> str:
        """The results, here where they are in view while a control is being changed."""
        told = runs[0].result
        if len(runs) > 1:
            scores = (
                brief(run, title) for run, title in zip(runs, short_titles(runs), strict=True)
            )
            told = sentences(*scores, getattr(problem, "why_unsolvable", str)())
        old = self._original
        if isinstance(old, GraphProblem) and isinstance(problem, GraphProblem):
            lost = any(old.heuristic(node) != problem.heuristic(node) for node in old.graph)
            if lost and any("heuristic" in run.options for run in runs):
                return sentences(told, say("explore.other_goal", goal=old.goal))
        return told

    def _tell(self, words: str, role: str) -> None:
        # The class keeps MathJax away from a label such as $a_b$.
        self._told = words
        self.message.value = f'<span class="mathjax_ignore" role="{role}">{escape(words)}</span>'

    def _changed(self, _: object = None) -> None:
        if self._held:
            return
        self._tell(say("explore.searching"), "status")
        try:
            player = self._search(self.editor.problem())
        except Exception as error:  # raised from a callback, it would show only in the log console
            self._tell(str(error), "alert")
            return
        old, self.player = self.player, player
        if isinstance(old, Player):
            player.speed.value, player.by_line = old.speed.value, old.by_line
            player.step = player.last_step if old.step == old.last_step > 0 else 0
        self.children = [self._desk, player]
        old.close()

    def __repr__(self) -> str:
        return repr(self.player) if isinstance(self.player, Player) else self._told


def brief(run: Run, title: str) -> str:
    cost = run.cost
    result = (
        say(f"compare.{run.outcome}")
        if cost is None
        else say("player.cost", cost=number_text(cost))
    )
    return say("explore.brief", name=title, result=result, expanded=run.stats.expanded)
