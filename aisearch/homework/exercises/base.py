"""What every exercise has, and what a quiz of a few questions adds."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from html import escape
from itertools import zip_longest
from typing import TYPE_CHECKING, Any, NamedTuple
from unicodedata import normalize

from aisearch.core.formatting import number_text
from aisearch.core.messages import say, sentences
from aisearch.core.run import Strategy
from aisearch.core.solve import solve
from aisearch.homework.exercises.typed_answers import LayoutError, questions_text, read_answers
from aisearch.homework.exercises.versions import version_of
from aisearch.homework.report import Report
from aisearch.view.export.menu import Menu

if TYPE_CHECKING:
    from aisearch.view.export.paper import Paper
    from aisearch.view.scene.scene import Item

MOST_STEPS = 60
LONGEST_TASK = 12_000  # characters, which fill about two pages


class Request(NamedTuple):
    """What a teacher has asked for."""

    strategy: Strategy
    seed: str  # with the student's id in it
    options: dict[str, Any]
    problem: Any = None  # the teacher's own
    varied: bool = False  # it is for a student, who gets a version of that problem
    kind: str = ""
    size: int | None = None
    options_if_too_long: dict[str, Any] | None = None  # if `options` give no shortest path

    def run_on(self, problem: Any, **budget: int) -> Any:
        return solve(problem, self.strategy, **budget, **self.options)

    def own_run(self, key_of: Callable[[Any], object]) -> Any:
        """Search the teacher's problem, or the student's version of it."""
        run = self.run_on(self.problem, max_nodes=10 * MOST_STEPS)
        if run.outcome == "error":  # of a teacher's own function
            raise run.error
        most = MOST_STEPS
        if run.family == "game":
            most *= 3
        if run.outcome == "budget" or run.stats.steps > most:
            raise ValueError(say("exercise.too_long", most=most))
        if self.varied:
            return version_of(run, self.seed, key_of)
        return run


class Exercise(ABC):
    """An exercise. A notebook shows its task, its picture, and the cell in which to answer."""

    student: str
    problem: Any
    run: Any = None  # if its key is a search
    recipe: partial["Exercise"]  # makes it again, given a student and a seed
    call: str  # the Python that makes this exercise
    strategy_name: str
    lines = 1  # of each answer
    wording = ""  # the teacher's own
    points: float | None = None
    fixed = False  # on a class's sheets, every student gets this very one

    @property
    @abstractmethod
    def usual_task(self) -> str:
        """What to do, and under which conventions, in our words."""

    @property
    def task(self) -> str:
        """What to do, and under which conventions."""
        return self.after_wording(self.usual_task)

    def after_wording(self, ours: str) -> str:
        """Put the teacher's wording first. Ours stays, since the key depends on its rules."""
        if not self.wording:
            return ours
        return self.wording + "\n" + say("exam.rules", rules=ours)

    @property
    def task_with_menus(self) -> str:
        """The task as an online quiz has it."""
        return self.task

    @abstractmethod
    def menus(self) -> list[Menu]:
        """Return what an online quiz asks. Raise ValueError if there is no one right answer."""

    @abstractmethod
    def scheme(self) -> dict[str, int]:
        """Return the parts of a written answer, each with its weight."""

    def kind_of_question(self) -> str:
        """Return a text that all students' versions of this question share."""
        return re.sub(r"0x[0-9a-fA-F]+", "", repr(self.recipe()))  # without objects' addresses

    @property
    def instructions(self) -> str:
        """The task as the student sees it, perhaps with how to fill the answer in."""
        return self.task

    def why_not_on_paper(self) -> str:
        """Say why the key would not follow from what can be printed, or return ""."""
        return ""

    @property
    @abstractmethod
    def questions(self) -> list[str]:
        """The questions, each of which has a blank."""

    @property
    @abstractmethod
    def blank(self) -> str:
        """The text to fill in and give to `check`."""

    @abstractmethod
    def answers(self) -> list[str]:
        """Return the lines of the teacher's key."""

    def check(self, answer: Any = None) -> Report:
        """Check `blank` as it has been filled in, or an answer in the form of `key`."""
        try:
            report = self._check(answer)
        except LayoutError as error:  # a report, so that the cells below still run
            report = Report.wrong("syntax", str(error))
        if not self.student or report.fault == "blank":
            return report
        # The picture above it may have been made for another id.
        whose = say("exercise.checked", id=self.student)
        return replace(report, text=f"{report.text}\n{whose}")

    @abstractmethod
    def _check(self, answer: Any) -> Report: ...

    def table(self) -> list[list[str]]:
        """Return the table to fill in: a header, and rows that are blank after their last cell."""
        return []

    def worked_table(self) -> list[list[str]]:
        """Return the table as the teacher's key has it."""
        return []

    def picture(self) -> "list[list[Item]]":
        return self._figure

    @cached_property
    def _figure(self) -> "list[list[Item]]":
        from aisearch.view.families import problem_figure

        return problem_figure(self.problem)

    def paper(self, key: bool = False) -> "Paper":
        """Return what is printed: the question, or with `key` its worked answer."""
        is_too_long = len(self.task) > LONGEST_TASK
        reason = self.why_not_on_paper()
        if is_too_long and not reason:
            reason = say("paper.too_long")
        if reason:
            raise ValueError(say("paper.refused", reason=reason))
        if key:
            return self._key_paper()
        return self._question_paper()

    def _question_paper(self) -> "Paper":
        from aisearch.view.export.paper import Paper

        worked = self.worked_table()
        least_room = 1 if worked else 2  # without a table, the work is done under the questions
        return Paper(
            task=self.instructions,
            figure=self.picture(),
            table=self.table(),
            lines=self.questions,
            room=max(self.lines, least_room),
            widest=widest_cell(worked) // 3,
        )

    def _key_paper(self) -> "Paper":
        from aisearch.view.export.paper import Paper
        from aisearch.view.families import search_figure

        worked = self.worked_table()
        figure = search_figure(self.run) if self.run else self.picture()
        answers = self.answers()
        if worked:  # the table shows what the other lines would say
            answers = answers[:1]
        return Paper(
            task=self.task,
            figure=figure,
            table=worked,
            lines=answers,
            room=0,
            widest=widest_cell(worked),
        )

    def _repr_html_(self) -> str:
        """Show it as plain HTML, which every front end shows and every saved notebook keeps."""
        from aisearch.view.html import svg
        from aisearch.view.scene.scene import bounds_around

        layers = self.picture()
        side_by_side = "display: inline-block; vertical-align: top"
        picture = svg.image(
            layers,
            bounds_around(layers, 6),
            description=say("board.picture"),
            style=f"{side_by_side}; max-width: 100%; max-height: 290px; margin-right: 20px",
        )
        cell = escape(f'{self.call}.check("""\n{self.blank}\n""")')
        whose = ""
        if self.student:
            whose = escape(say("exercise.whose", id=self.student))
        return (
            f'<div class="mathjax_ignore"><b>{whose}</b>'
            f'<p style="white-space: pre-line">{escape(self.instructions)}</p>{picture}'
            f'<div style="{side_by_side}">{say("typed.how")}'
            f'<pre style="margin: 4px 0; font-size: 12px">{cell}</pre></div></div>'
        )


class Quiz(Exercise):
    """An exercise of a few questions. `key` is a named tuple, with the answer to each."""

    name: str  # of the strategy
    key: Any

    @abstractmethod
    def judge(self, name: str, given: Any) -> str:
        """Say what is wrong with the answer to one question, or return ""."""

    @property
    def questions(self) -> list[str]:
        return [say(f"quiz.{name}") for name in self.key._fields]

    def answers(self) -> list[str]:
        lines = [self.name]
        for question, name in zip(self.questions, self.key._fields, strict=True):
            lines.append(f"{question} {self.key_text(name)}")
        return lines

    def scheme(self) -> dict[str, int]:
        return dict.fromkeys(self.questions, 1)

    def key_text(self, name: str) -> str:
        """Return the answer to one question as the teacher's key prints it."""
        return answer_text(getattr(self.key, name))

    @property
    def blank(self) -> str:
        return questions_text(self.questions)

    def _check(self, answer: Any) -> Report:
        """Check the answers as typed, or in a list, or in a dict by their names in `key`."""
        answers = self._answers_by_name(answer)
        if all(map(is_blank, answers.values())):
            return Report.blank()
        faults = {}
        for name, given in answers.items():
            if is_blank(given):
                faults[name] = say("quiz.blank")
            else:
                faults[name] = self.judge(name, given)
        wrong = [name for name in faults if faults[name]]
        if not wrong:
            return Report.right(say("quiz.right"))

        lines = []
        for question, fault in zip(self.questions, faults.values(), strict=True):
            if fault:
                lines.append(sentences(f"✗ {question}", fault))
            else:
                lines.append(sentences(f"✓ {question}", say("quiz.part_right")))
        score = round(1 - len(wrong) / len(answers), 2)
        return Report(False, score, "\n".join(lines), fault=wrong[0])

    def _answers_by_name(self, answer: Any) -> dict[str, Any]:
        """Return what was given for each question. An answer that was left out is None."""
        names = self.key._fields
        given: list[Any]
        if isinstance(answer, str):
            given = read_answers(answer, len(names))
        elif isinstance(answer, Mapping):
            # This puts them in the key's order. An unknown name makes one answer too many.
            in_order = dict.fromkeys(names) | dict(answer)
            given = list(in_order.values())
        elif isinstance(answer, Iterable):
            given = list(answer)
        else:
            given = [answer]
        if len(given) > len(names):
            raise ValueError(say("quiz.shape", names=", ".join(names)))
        return dict(zip_longest(names, given))


def is_blank(given: Any) -> bool:
    if isinstance(given, str):
        return not given.strip()
    return given is None or given is ...


def widest_cell(table: list[list[str]]) -> int:
    """Return the most characters that a cell has, without its spaces."""
    return max((len(cell.replace(" ", "")) for row in table for cell in row), default=0)


def words_of(given: Any) -> str:
    """Return an answer as one text, whether it was given as a text, a number or a list."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    return normalize("NFKC", " ".join(map(str, given)))


def answer_text(answer: Any) -> str:
    """Write a part of a key as a student would type it."""
    if isinstance(answer, (int, float)):
        return number_text(answer)
    if isinstance(answer, (list, tuple)):
        return " ".join(map(answer_text, answer)) or "-"
    return str(answer)
