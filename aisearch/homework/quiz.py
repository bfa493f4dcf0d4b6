"""An exercise that asks a few questions about one search."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any
from unicodedata import normalize

from aisearch.core.messages import say, sentences
from aisearch.core.numbers import number_text
from aisearch.homework.report import Report
from aisearch.homework.sheet import Sheet
from aisearch.homework.typed_answers import questions_text, read_answers


class Quiz(Sheet):
    """`key` is a named tuple, with the answer to each question."""

    name: str  # of the strategy
    key: Any

    @abstractmethod
    def judge(self, name: str, given: Any) -> str:
        """What is wrong with the answer to one question, or nothing."""

    @property
    def questions(self) -> list[str]:
        return [say(f"quiz.{name}") for name in self.key._fields]

    def answers(self) -> list[str]:
        pairs = zip(self.questions, self.key, strict=True)
        return [self.name, *(f"{question} {answer_text(answer)}" for question, answer in pairs)]

    @property
    def blank(self) -> str:
        return questions_text(self.questions)

    def _check(self, answer: Any) -> Report:
        """Check the answers as typed, or in a list, or in a dict by their names in `key`."""
        names = self.key._fields
        if isinstance(answer, str):
            answer = read_answers(answer, len(names))
        elif isinstance(answer, Mapping):
            answer = [*(dict.fromkeys(names) | dict(answer)).values()]
        elif not isinstance(answer, Iterable):
            answer = [answer]
        given = ["" if each is None or each is ... else each for each in answer]
        if len(given) > len(names):
            raise ValueError(say("quiz.shape", names=", ".join(names)))
        given += [""] * (len(names) - len(given))
        blank = [isinstance(each, str) and not each.strip() for each in given]
        if all(blank):
            return Report.blank()
        faults = {
            name: say("quiz.blank") if empty else self.judge(name, each)
            for name, each, empty in zip(names, given, blank, strict=True)
        }
        wrong = [name for name in names if faults[name]]
        if not wrong:
            return Report.right(say("quiz.right"))
        lines = (
            sentences(f"{'✗' if fault else '✓'} {question}", fault or say("quiz.part_right"))
            for question, fault in zip(self.questions, faults.values(), strict=True)
        )
        return Report(False, round(1 - len(wrong) / len(names), 2), "\n".join(lines), wrong[0])


def words_of(given: Any) -> str:
    parts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return normalize("NFKC", " ".join(map(str, parts)))


def answer_text(answer: Any) -> str:
    if isinstance(answer, (int, float)):
        return number_text(answer)
    return answer if isinstance(answer, str) else " ".join(map(answer_text, answer))
