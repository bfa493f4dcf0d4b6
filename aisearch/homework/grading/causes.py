"""Grouping the students who lost points on a question by the cause."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from aisearch.core.messages import say
from aisearch.homework.exercises.roster import Student
from aisearch.homework.grading.hand_ins import HandIn
from aisearch.homework.grading.master import Question
from aisearch.homework.grading.notebooks import without_remarks
from aisearch.homework.grading.owners import WORD


class Cause(NamedTuple):
    """One mistake, and those who made it."""

    name: str
    words: str
    hand_ins: list[HandIn]


def causes_of(question: Question, hand_ins: Iterable[HandIn]) -> list[Cause]:
    """Return the causes of lost points, the commonest first."""
    groups = defaultdict(list)
    summaries: dict[str, Counter[str]] = defaultdict(Counter)
    for hand_in in hand_ins:
        mark = hand_in.marked.marks[question.name] if hand_in.marked else None
        if mark and mark.points < question.points:
            groups[mark.cause].append(hand_in)
            summaries[mark.cause][anonymous(summary_of(mark.text), hand_in.student)] += 1
    causes = []
    for name, group in groups.items():
        ((words, _count),) = summaries[name].most_common(1)
        causes.append(Cause(name, words or name, group))
    return sorted(causes, key=lambda cause: -len(cause.hand_ins))


def summary_of(text: str) -> str:
    """Return the line of a report that names the fault, and the one with its likely cause."""
    lines = [line for line in text.splitlines() if line and not line.startswith("✓")]
    likely = say("check.cause", cause="")
    causes = [line for line in lines[1:] if line.startswith(likely)]
    return "\n".join(lines[:1] + causes[:1])


def anonymous(text: str, student: Student) -> str:
    """Replace the student's id and name, and each longer part of the name."""
    words = [word for word in WORD.findall(student.name) if len(word) > 2 or not word.isascii()]
    text = re.sub(rf"(?<!\d){re.escape(student.id)}(?!\d)", "0", text) if student.id[3:] else text
    for word in filter(None, [student.name, *words]):
        text = re.sub(rf"(?i)(?<![a-z]){re.escape(word)}(?![a-z])", "x", text)
    return text


def anonymous_cells(own: list[str], student: Student) -> list[str]:
    return [anonymous(without_remarks(source), student) for source in own]
