"""The pages that grading writes: each student's feedback, and the teacher's report."""

from collections import Counter
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Template

from aisearch.core.formatting import number_text
from aisearch.core.messages import get_language, say
from aisearch.homework.exercises.roster import Student
from aisearch.homework.grading.causes import Cause, causes_of
from aisearch.homework.grading.hand_ins import HandIn, Sorted
from aisearch.homework.grading.marking import Mark
from aisearch.homework.grading.master import Master, Question
from aisearch.view.html.tags import document

STATIC = Path(__file__).parent / "static"
# A player comes from the process that ran a student's code. So no page may load anything.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


class Spread(NamedTuple):
    """How many students got each mark."""

    counts: list[tuple[float, int]]  # from the highest mark down
    mean: float
    students: int


class Section(NamedTuple):
    """What the report says of one question."""

    question: Question
    spread: Spread
    causes: list[tuple[Cause, Mark | None]]  # each with its example


@cache
def macros() -> Any:
    source = (STATIC / "pages.html").read_text(encoding="utf-8")
    helpers = {"say": say, "number": number_text, "feedback_place": feedback_place, "quote": quote}
    return Template(source, autoescape=True, trim_blocks=True).make_module(helpers)


def page(title: str, body: str) -> bytes:
    style = (STATIC / "pages.css").read_text(encoding="utf-8")
    policy = f'\n<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    html = document(get_language(), title, style, f"<body>{body}</body>", head=policy)
    return html.encode(errors="replace")


def feedback_place(student: Student) -> str:
    return f"feedback/{quote(student.id, safe='@')}.html"


def feedback_page(hand_in: HandIn, master: Master) -> bytes:
    most = sum(question.points for question in master.questions if question.check)
    body = macros().feedback(hand_in, master, most)
    return page(f"{hand_in.student.id} {master.title}", body)


def report_page(download: Sorted, master: Master, examples: dict[tuple[str, str], Mark]) -> bytes:
    """Write the report. `examples` has a result for some pairs of a question and a cause."""
    results = [hand_in.marked for hand_in in download.hand_ins if hand_in.marked]
    sections = []
    for question in master.questions:
        if question.check and results:
            spread = spread_of([marked.marks[question.name].points for marked in results])
            causes = causes_of(question, download.hand_ins)
            shown = [(cause, examples.get((question.name, cause.name))) for cause in causes]
            sections.append(Section(question, spread, shown))
    body = macros().report(download, master, sections, len(results))
    return page(say("grade.report_title", title=master.title), body)


def spread_of(marks: list[float]) -> Spread:
    return Spread(sorted(Counter(marks).items(), reverse=True), mean(marks), len(marks))
