"""A graph of the student's own, to trace by hand."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from aisearch.core.messages import listing, say, sentences
from aisearch.core.problem import State
from aisearch.core.replay import states_taken
from aisearch.core.run import Run, Strategy
from aisearch.homework.instances import BLIND, INFORMED, STRATEGIES, instance
from aisearch.homework.report import Report
from aisearch.homework.rows import check_rows
from aisearch.homework.trace import check_trace
from aisearch.problems.graph import GraphProblem

if TYPE_CHECKING:
    from aisearch.homework.form import Form


def exercise(
    strategy: Strategy, student: str | int = "", seed: object = 0, **options: Any
) -> "Exercise":
    """The same exercise for the same student and seed, on every computer.

    The `options`, such as `goal_test`, go to the strategy.

    >>> import aisearch as ai
    >>> mine = exercise(ai.breadth_first, student="2026001")
    >>> mine.check(mine.key).passed
    True
    """
    if strategy not in STRATEGIES:
        raise ValueError(say("exercise.strategy", known=listing(s.__name__ for s in STRATEGIES)))
    if not isinstance(student, str) and not hasattr(student, "__index__"):
        raise TypeError(say("exercise.student", given=student))
    name = normalize("NFKC", str(student)).strip().upper()
    return Exercise(name, instance(strategy, repr((strategy.__name__, name, str(seed))), options))


class Exercise:
    """In a notebook it shows its sheet, with a table to fill in."""

    def __init__(self, student: str, run: Run) -> None:
        assert isinstance(run.problem, GraphProblem)
        self.student, self.run, self.problem = student, run, run.problem

    @property
    def key(self) -> list[State]:
        """The state that each step takes."""
        return list(states_taken(self.run.log))

    def check(self, answer: str | Iterable[Any] | None = None) -> Report:
        """Check the order of the states; or rows of (OPEN, CLOSED); or by default the form."""
        if answer is None and "form" in vars(self):
            answer = self.form.rows()
        if isinstance(answer, Iterable) and not isinstance(answer, str):
            answer = list(answer)
            if answer and all(isinstance(row, (list, tuple)) for row in answer):
                return check_rows(answer, self.run)
        return check_trace(answer, self.run)

    @property
    def task(self) -> str:
        """What to do, and under which conventions."""
        run, options = self.run, self.run.options
        rules = [
            "alphabetical",
            run.strategy.__name__,
            f"test_on_{options.get('goal_test', 'removal')}",
        ]
        if "ps" in run.log.setup.tables:
            rules.pop()
        if "check_duplicates" in options:
            redirects = run.strategy not in BLIND and run.strategy.__name__ != "greedy"
            again = options.get("depth_limit") is not None or bool(run.limits)
            kind = "redirect" if redirects else "shorter" if again else "drop"
            rules.append(kind if options["check_duplicates"] else "keep")
        rules += [f"ties_{options['ties']}"] if "ties" in options else []
        rules += ["limit"] * (options.get("depth_limit") is not None)
        told = (say(f"sheet.{rule}", limit=options.get("depth_limit")) for rule in rules)
        return sentences(say("sheet.task", name=run.name), *told)

    @cached_property
    def form(self) -> "Form":
        from aisearch.homework.form import Form

        return Form(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.form._repr_mimebundle_(**options)

    def __repr__(self) -> str:
        graph, priced = self.problem.graph, self.run.strategy not in BLIND
        edges = (f"{a}→{b}" + f" ({d['weight']})" * priced for a, b, d in graph.edges(data=True))
        lines = [self.task, say("check.edges", edges=listing(sorted(edges), most=40))]
        if self.run.strategy in INFORMED:
            lines.append(
                listing((f"h({n}) = {self.problem.heuristic(n)}" for n in sorted(graph)), most=40)
            )
        return "\n".join(lines)
