"""Several questions as one paper: its front, its numbers and points, and its marking scheme."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import floor, isfinite
from numbers import Real
from typing import Any, NamedTuple

from aisearch.core.formatting import number_text
from aisearch.core.messages import say, sentences
from aisearch.core.progress import counted
from aisearch.view.export.paper import Paper

MOST_QUESTIONS = 100
QUICK = 15  # questions, which need no progress bar
MOST_POINTS = 1_000  # of one question
LONGEST_WORDS = 12_000  # characters of a teacher's, which fill about two pages
LONGEST_TITLE = 300
MOST_IN_GRID = 12  # questions; with more, the table of marks would be too narrow
LEAST_ROOM, MOST_ROOM = 6, 30  # lines under a question in words
POINTS = r"[(（]\s*(\d+(?:\.\d+)?)\s*(?:points?|marks?|pts?|分)\s*[)）]"
POINTS_AT_AN_END = re.compile(rf"^\s*{POINTS}|{POINTS}\s*$", re.IGNORECASE)


class Exam(NamedTuple):
    """All that a file has. One question without a title has no numbers, not even on its page."""

    title: str
    parts: list[Paper]
    has_page_numbers: bool = True


class InWords:
    """A question in the teacher's words, which is the same for every student."""

    fixed = True

    def __init__(self, text: str, points: float | None = None, answer: str = "") -> None:
        check_words(text, "task")
        check_words(answer, "answer")
        written = POINTS_AT_AN_END.search(text)
        if written and points is None:
            points = float(written[1] or written[2])
            text = text.replace(written[0], "", 1)
        if not text.strip():
            raise ValueError(say("exam.empty_words"))
        check_points(points)
        self.task = text.strip()
        self.points = points
        self.answer = answer

    def answers(self) -> list[str]:
        return self.answer.splitlines() or [say("exam.own_answer")]

    def scheme(self) -> dict[str, int]:
        return {say("exam.whole_answer"): 1}

    def paper(self, key: bool = False) -> Paper:
        if key:
            return Paper(self.task, [], [], self.answers(), room=0)
        room = min(MOST_ROOM, max(LEAST_ROOM, round(1.5 * (self.points or 0))))
        return Paper(self.task, [], [], [say("exam.answer")], room)

    def menus(self) -> Any:
        raise ValueError(say("moodle.in_words"))


def check_points(points: object) -> None:
    if points is None:
        return
    if isinstance(points, bool) or not isinstance(points, Real):
        raise TypeError(say("exam.points", given=points, most=MOST_POINTS))
    if not isfinite(points) or not 0 < float(points) <= MOST_POINTS:
        raise ValueError(say("exam.points", given=points, most=MOST_POINTS))


def check_words(words: object, name: str, most: int = LONGEST_WORDS) -> None:
    if not isinstance(words, str):
        raise TypeError(say("exam.words", name=name, most=most))
    if len(words) > most:
        raise ValueError(say("exam.words", name=name, most=most))


def as_question(given: Any) -> Any:
    """Return a text, or a tuple of a text, its points and its answer, as a question in words."""
    if isinstance(given, str):
        return InWords(given)
    if isinstance(given, tuple) and 1 <= len(given) <= 3 and isinstance(given[0], str):
        return InWords(*given)
    return given


def as_questions(given: Any) -> list[Any]:
    """Return a teacher's questions as a list, even if there is only one. Refuse an empty list."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    questions = list(map(as_question, given))
    if not questions:
        raise ValueError(say("sheet.no_questions"))
    return questions


def questions_in(given: Iterable[Any]) -> list[Any]:
    """Return the exercises and the questions in words of a teacher's list."""
    questions = as_questions(given)
    for number, question in enumerate(questions, 1):
        if not hasattr(question, "paper"):
            raise TypeError(say("exam.no_question", n=number, kind=type(question).__name__))
    return questions


def exam_of(questions: Sequence[Any], title: str, key: bool, has_name_lines: bool = True) -> Exam:
    """Make the paper, or its key. A student's own sheet has the name in place of its lines."""
    check_words(title, "title", LONGEST_TITLE)
    if len(questions) > MOST_QUESTIONS:
        raise ValueError(say("exam.too_many", most=MOST_QUESTIONS))
    words = say("exam.name_lines") if has_name_lines else ""
    if key:
        words = say("sheet.key")
    parts = front_of(questions, words, key)
    for number, question in enumerate(under_bar(questions), 1):
        part = with_points(question, key)
        parts.append(part._replace(task=f"{number}. {part.task}"))
    return Exam(title, parts)


def under_bar(parts: Sequence[Any]) -> Iterator[Any]:
    """Yield the questions or the parts of a paper, under a progress bar if they are many."""
    return counted(parts, "progress.questions", QUICK)


def single_question(question: Any, key: bool) -> Exam:
    return Exam("", [with_points(question, key)], has_page_numbers=False)


def front_of(questions: Sequence[Any], words: str, key: bool) -> list[Paper]:
    """Return what stands under the title: these words, the total, and a table for the marks."""
    points = [question.points for question in questions]
    if not any(points):
        return [Paper(words, [], [], [])] if words else []
    total = number_text(total_of(questions))
    if len(questions) > MOST_IN_GRID:
        return [Paper(sentences(words, say("exam.total", n=total)), [], [], [])]
    numbers = [str(number) for number in range(1, len(questions) + 1)]
    most = [number_text(each) if each else "" for each in points]
    grid = [[say("exam.number"), *numbers, say("exam.sum")], [say("exam.most"), *most, total]]
    if not key:
        grid.append([say("exam.mark")])
    return [Paper(words or say("exam.total", n=total), [], grid, [])]


def total_of(questions: Iterable[Any]) -> float:
    return round(sum(float(question.points or 0) for question in questions), 6)


def with_points(question: Any, key: bool) -> Paper:
    """Return a question's paper with its points, and in a key with how they are shared out."""
    paper: Paper = question.paper(key)
    if not question.points:
        return paper
    lines = [*paper.lines, scheme_text(question)] if key else paper.lines
    return paper._replace(task=sentences(points_text(question), paper.task), lines=lines)


def points_text(question: Any) -> str:
    if not question.points:
        return ""
    return say("exam.worth", n=question.points, points=number_text(question.points))


def scheme_text(question: Any) -> str:
    """Write a line for each part of the answer, with its points."""
    weights = question.scheme()
    shares = shares_of(float(question.points), list(weights.values()))
    lines = [say("exam.scheme")]
    for part, share in zip(weights, shares, strict=True):
        lines.append(say("exam.share", part=part.rstrip(":："), n=share, points=number_text(share)))
    return "\n".join(lines)


def shares_of(points: float, weights: list[int]) -> list[float]:
    """Share the points out by weight, in the roundest numbers that add up and leave no part out.

    >>> shares_of(10, [1, 1, 1]), shares_of(1, [3, 1, 1])
    ([4, 3, 3], [0.5, 0.25, 0.25])
    """
    exact = [points * weight / sum(weights) for weight in weights]
    units = (1, 0.5, 0.25, 0.1, 0.01)
    unit = next((each for each in units if 1.25 * min(exact) >= each), 0.001)
    shares = [unit * floor(round(share / unit, 6)) for share in exact]
    # What is left goes to the parts that rounding has cost the most.
    for place in sorted(range(len(shares)), key=lambda place: shares[place] - exact[place]):
        shares[place] = round(shares[place] + min(unit, points - sum(shares)), 6)
    return shares
