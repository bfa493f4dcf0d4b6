"""A graph of the student's own, to trace by hand."""

from collections.abc import Iterable
from typing import Any

from aisearch.core.messages import listing, say, sentences
from aisearch.core.numbers import number_text
from aisearch.core.problem import State
from aisearch.core.run import Strategy
from aisearch.homework.instances import BLIND, INFORMED, instance
from aisearch.homework.report import Report
from aisearch.homework.rows import blank_table, check_rows, rows_of
from aisearch.homework.sheet import Sheet
from aisearch.homework.trace import check_trace
from aisearch.homework.typed_answers import is_table, read_table, table_text


class Tracing(Sheet):
    def __init__(
        self, student: str, strategy: Strategy, seed: str, options: dict[str, Any]
    ) -> None:
        run = instance(strategy, seed, options)
        self.student, self.run, self.problem = student, run, run.problem

    @property
    def key(self) -> list[State]:
        """The state that each step takes."""
        return list(self.run.taken())

    @property
    def blank(self) -> str:
        return table_text(self.table())

    def _check(self, answer: str | Iterable[Any] | None) -> Report:
        """Check a typed table, or rows of (OPEN, CLOSED), or the order of the states."""
        if isinstance(answer, str) and is_table(answer):
            names = [name.upper() for name in self.run.log.setup.tables]
            return check_rows(read_table(answer, names), self.run)
        if isinstance(answer, Iterable) and not isinstance(answer, str):
            answer = list(answer)
            if answer and all(isinstance(row, (list, tuple)) for row in answer):
                return check_rows(answer, self.run)
        return check_trace(answer, self.run)

    @property
    def task(self) -> str:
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

    @property
    def instructions(self) -> str:
        return sentences(self.task, say("sheet.fill"))

    @property
    def questions(self) -> list[str]:
        return [say("sheet.order"), say("sheet.path")]

    def table(self) -> list[list[str]]:
        return blank_table(self.run)

    def answers(self) -> list[str]:
        run, setup = self.run, self.run.log.setup
        path, cost = " ".join(run.path or ()), number_text(run.cost or 0)
        waiting = (row[setup.tables.index(setup.waiting)] or "-" for row in rows_of(run))
        return [
            say("sheet.answer", name=run.name, order=" ".join(self.key), path=path, cost=cost),
            f"{setup.caption(setup.waiting)}: {' | '.join(waiting)}",
        ]

    def __repr__(self) -> str:
        graph, priced = self.problem.graph, self.run.strategy not in BLIND
        edges = (f"{a}→{b}" + f" ({d['weight']})" * priced for a, b, d in graph.edges(data=True))
        lines = [self.task, say("check.edges", edges=listing(sorted(edges), most=40))]
        if self.run.strategy in INFORMED:
            lines.append(
                listing((f"h({n}) = {self.problem.heuristic(n)}" for n in sorted(graph)), most=40)
            )
        return "\n".join(lines)
