"""An exercise of the student's own, to work by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any
from unicodedata import normalize

from aisearch.core.messages import listing, say
from aisearch.core.run import Strategy
from aisearch.homework.and_or_quiz import AndOrQuiz
from aisearch.homework.game_quiz import GameQuiz
from aisearch.homework.instances import STRATEGIES
from aisearch.homework.local_quiz import AnnealingQuiz, BreedingQuiz
from aisearch.homework.refutation_sheet import RefutationSheet
from aisearch.homework.sheet import Sheet
from aisearch.homework.tracing import Tracing
from aisearch.strategies.and_or import and_or_breadth_first, and_or_depth_first, ao_star
from aisearch.strategies.games import alpha_beta, minimax
from aisearch.strategies.genetic import genetic
from aisearch.strategies.local import simulated_annealing
from aisearch.strategies.resolution import resolution
from aisearch.view.python_code import CodeWriter

SHEETS: dict[Strategy, Callable[[str, Strategy, str, dict[str, Any]], Sheet]] = {
    **dict.fromkeys(STRATEGIES, Tracing),
    **dict.fromkeys((and_or_breadth_first, and_or_depth_first, ao_star), AndOrQuiz),
    **dict.fromkeys((minimax, alpha_beta), GameQuiz),
    resolution: RefutationSheet,
    simulated_annealing: AnnealingQuiz,
    genetic: BreedingQuiz,
}


def exercise(
    strategy: Strategy, student: str | int = "", seed: object = 0, **options: Any
) -> Sheet:
    """The same exercise for the same student and seed, on every computer.

    The `options`, such as `goal_test`, go to the strategy.

    >>> import aisearch as ai
    >>> mine = exercise(ai.breadth_first, student="2026001")
    >>> mine.check(mine.key).passed
    True
    """
    if not callable(strategy) or strategy not in SHEETS:
        raise ValueError(
            say("exercise.strategy", known=listing((s.__name__ for s in SHEETS), most=30))
        )
    if not isinstance(student, str) and not hasattr(student, "__index__"):
        raise TypeError(say("exercise.student", given=student))
    if options and SHEETS[strategy] not in (Tracing, GameQuiz):
        raise TypeError(say("quiz.no_options"))
    name = normalize("NFKC", str(student)).strip().upper()
    sheet = SHEETS[strategy](name, strategy, repr((strategy.__name__, name, str(seed))), options)
    given = options if str(seed) == "0" else {"seed": str(seed)} | options
    sheet.call = CodeWriter().call(partial(exercise, strategy, name, **given))
    return sheet
