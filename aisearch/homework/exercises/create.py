"""An exercise of the student's own, to work by hand."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any
from unicodedata import normalize

from aisearch.core.formatting import strategy_name
from aisearch.core.messages import listing, say
from aisearch.core.run import Strategy
from aisearch.core.solve import plain_options
from aisearch.homework.exercises.and_or import AndOrQuiz
from aisearch.homework.exercises.base import Exercise, Request
from aisearch.homework.exercises.games import GameQuiz
from aisearch.homework.exercises.local import AnnealingQuiz, BreedingQuiz
from aisearch.homework.exercises.logic import RefutationExercise
from aisearch.homework.exercises.path import TraceExercise
from aisearch.homework.exercises.selection import SelectionQuiz
from aisearch.strategies.blind import iterative_deepening
from aisearch.strategies.catalog import all_strategies
from aisearch.strategies.description import info_of
from aisearch.view.export.exam import check_points, check_words
from aisearch.view.python_code import CodeWriter, argument_sources

KINDS: dict[str, Callable[[Request], Exercise]] = {
    "trace": TraceExercise,
    "and_or": AndOrQuiz,
    "game": GameQuiz,
    "selection": SelectionQuiz,
    "refutation": RefutationExercise,
    "annealing": AnnealingQuiz,
    "breeding": BreedingQuiz,
}


def with_exercises() -> dict[str, Strategy]:
    """Return the strategies that have an exercise, by name."""
    return {
        strategy.__name__: strategy for strategy in all_strategies() if info_of(strategy).exercise
    }


def as_first_drawn(request: Request, options: dict[str, Any]) -> Request:
    """Keep the questions that seeds give for iterative deepening under "cs188".

    They are drawn with Berkeley's rule for repeats, and their tasks say so. Only where that rule
    misses the shortest path is the same problem set with the convention's own.
    """
    is_seeded = request.problem is None or request.varied
    is_berkeley = str(options.get("convention")).strip().lower() == "cs188"
    if request.strategy is not iterative_deepening or not is_seeded or not is_berkeley:
        return request
    if "check_duplicates" in options:  # the teacher has chosen a rule
        return request
    drawn_with = request.options | {"check_duplicates": "expanded"}
    return request._replace(options=drawn_with, options_if_too_long=request.options)


def exercise(
    strategy: Strategy,
    student: str | int = "",
    seed: object = 0,
    *,
    problem: Any = None,
    kind: str = "",
    size: int | None = None,
    points: float | None = None,
    task: str = "",
    fixed: bool = False,
    **options: Any,
) -> Exercise:
    """Make a question to work by hand. The same student and seed give the same one everywhere.

    Args:
        strategy: The strategy to work by hand.
        student: The student's id. With `problem`, it gives that student's own version of it.
        seed: Another seed gives each student another question.
        problem: A question of your own. None is a random one.
        kind: The kind of a random path problem: "graph" or "puzzle".
        size: The number of steps of a random problem, or of leaves in a game tree.
        points: What it is worth on a paper. Its key then has a marking scheme.
        task: Your own wording. The rules on which the key depends are printed after it.
        fixed: Whether `sheets` gives every student this very question, and no version of it.
        **options: These go to the strategy, such as `convention=`.

    Returns:
        The exercise, with its `task`, its `key` and `check(answer)`. A notebook shows it.

    Examples:
        >>> import aisearch as ai
        >>> mine = ai.exercise(ai.breadth_first, student="2026001")
        >>> mine.check(mine.key).passed
        True
    """
    if isinstance(strategy, partial):
        options = strategy.keywords | options
        strategy = strategy.func
    make = KINDS.get(info_of(strategy).exercise)
    if not make:
        raise ValueError(say("exercise.strategy", known=listing(with_exercises(), most=30)))
    if not isinstance(student, str) and not hasattr(student, "__index__"):
        raise TypeError(say("exercise.student", given=student))
    check_points(points)
    check_words(task, "task")
    settings = {"problem": problem, "kind": kind or None, "size": size}
    asked = {name: value for name, value in settings.items() if value is not None}
    check_asked(make, asked, options)

    student_id = normalize("NFKC", str(student)).strip().upper()
    request = Request(
        strategy=strategy,
        options=plain_options(strategy, options),
        seed=repr((strategy.__name__, student_id, str(seed))),
        problem=problem,
        varied=bool(student_id),
        kind=kind,
        size=size,
    )
    made = make(as_first_drawn(request, options))
    made.student = student_id
    made.recipe = partial(exercise, strategy, points=points, task=task, **asked, **options)
    made.strategy_name = strategy_name(strategy)
    made.points = points
    made.wording = task.strip()
    made.fixed = bool(fixed)

    keywords = asked | options
    if str(seed) != "0":
        keywords = {"seed": str(seed)} | keywords
    caller = sys._getframe(1)
    writer = CodeWriter(problem, argument_sources(caller, problem=problem))
    made.call = writer.call(partial(exercise, strategy, student_id, **keywords))
    return made


def check_asked(
    make: Callable[[Request], Exercise], asked: dict[str, Any], options: dict[str, Any]
) -> None:
    """Refuse a problem, a kind, a size or options that this sort of exercise cannot take."""
    if (options or asked) and make not in (TraceExercise, GameQuiz, AndOrQuiz):
        raise TypeError(say("quiz.no_options"))
    if "problem" in asked and len(asked) > 1:  # a kind and a size are for random problems
        raise TypeError(say("exercise.kind_or_problem"))
    if "kind" in asked and make is not TraceExercise:
        raise TypeError(say("exercise.kind_or_problem"))
