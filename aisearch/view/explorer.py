"""A player under the choices of problem, strategies and options. Changing one searches again."""

import contextlib
from collections.abc import Iterator
from types import EllipsisType
from typing import Any

from aisearch.core.families import family_of
from aisearch.core.messages import listing, named, say, sentences
from aisearch.core.path.run import PathRun
from aisearch.core.problem import Problem
from aisearch.core.progress import quietly
from aisearch.core.run import Run, Strategy
from aisearch.core.solve import run_class, solve, with_defaults
from aisearch.core.titles import short_titles
from aisearch.problems.games.in_a_row import InARow
from aisearch.problems.graph import GraphProblem
from aisearch.view.chooser import Chooser
from aisearch.view.controls import Message, Panel, SliderNames
from aisearch.view.editors import editor_of
from aisearch.view.families import FAMILIES
from aisearch.view.film import Film
from aisearch.view.page import needs_kernel
from aisearch.view.player import Player

BUDGET = 200_000  # nodes: enough for any 8-puzzle without a depth limit, and soon spent


def explore(
    problem: Any,
    *strategies: Strategy,
    max_nodes: int | EllipsisType | None = ...,
    show: str | None = None,
    **options: Any,
) -> "Explorer":
    """Change the problem, the strategies and their options, and watch again.

    It opens on `strategies`, by default the first two for this kind of problem. Each option,
    such as `depth_limit=5`, goes to those that take it.
    """
    family = run_class(strategies[0]) if strategies else family_of(problem) or PathRun
    family.check(problem)
    if isinstance(problem, InARow):  # to the end would take far too long
        options = {"depth": 2} | options
    if max_nodes is ...:
        max_nodes = family.max_nodes if FAMILIES[family].sampled else min(BUDGET, family.max_nodes)
    first_two = tuple(FAMILIES[family].plans)[:2]
    return Explorer(problem, strategies or first_two, max_nodes, show, options)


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
        family = run_class(strategies[0])
        self._sampled = FAMILIES[family].sampled
        self.choosers = [Chooser(problem, family, strategy, options) for strategy in seats]
        self.message = Message()
        self.player: Any = Panel()  # until a search succeeds

        forms = [self._form(self.editor.tools | self.editor.fields)]
        forms += [self._form(chooser.fields) for chooser in self.choosers]
        for fields in (chooser.fields for chooser in self.choosers if "order" in chooser.fields):
            fields["order"].description = say("explore.move_order")
        for chooser in self.choosers[1:]:
            chooser.fields["strategy"].description = say("explore.rival")
        choices = Panel([*forms, self.message, SliderNames()]).add_class("ais-choices")
        self._desk = Panel([*filter(None, [self.editor.board]), choices]).add_class("ais-desk")
        if board := self.editor.board:
            board.click = self._as_one_change()(board.click)
        super().__init__([self._desk, self.player])
        self.add_class("ais-explorer")
        self._changed()

    def _form(self, fields: dict[str, Any]) -> Any:
        for name, field in fields.items():
            field.description = named("explore", name)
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
        with quietly():
            runs: list[Run] = [
                solve(problem, s, max_nodes=self._max_nodes, **options) for s, options in chosen
            ]
        player = Player(Film(runs, show=self._show))
        self.message.tell(self._remarks(problem, runs))
        return player

    def _remarks(self, problem: Problem, runs: list[Run]) -> str:
        """The results, here where they are in view while a control is being changed."""
        told = brief(runs[0], runs[0].name) if self._sampled else runs[0].result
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

    def _changed(self, _: object = None) -> None:
        if self._held:
            return
        self.message.tell(say("explore.searching"))
        try:
            player = self._search(self.editor.problem())
        except Exception as error:  # raised from a callback, it would show only in the log console
            self.message.tell(str(error), "alert")
            return
        old, self.player = self.player, player
        if isinstance(old, Player):
            player.speed.value, player.by_line = old.speed.value, old.by_line
            player.step = player.last_step if old.step == old.last_step > 0 else 0
        elif self._sampled:
            player.step = player.last_step
        self.children = [self._desk, player]
        old.close()

    def exported(self) -> str:
        return needs_kernel(self.player.exported())

    def __repr__(self) -> str:
        return repr(self.player) if isinstance(self.player, Player) else self.message.words


def brief(run: Run, title: str) -> str:
    return say(f"brief.{run.family}", name=title, result=run.brief, stats=run.stats)
