"""Telling whose a file is, by the ids and names in its path."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple
from unicodedata import combining, normalize

from aisearch.homework.exercises.roster import Student

# How platforms name a file or a folder. Their own numbers are no students' ids.
MOODLE = re.compile(r"(?P<who>.*)_\d+_assignsubmission_[a-z]+_?(?P<rest>.*)")
BLACKBOARD = re.compile(r".*_(?P<who>[^_]+)_(?:attempt|尝试)_[\d-]{19}_?(?P<rest>.*)")
CANVAS = re.compile(r"(?P<who>[^\d_ ]*)_(?:late_|LATE_)?(?P<user>\d+)_\d+_(?P<rest>.+)")
COPY_NUMBER = re.compile(r"\(\d{1,2}\)")
HAN = "\u3400-\u9fff"
WORD = re.compile(rf"[{HAN}]+|[^\W\d_{HAN}]+|\d+")
# Chinese has no spaces, so these words stand right beside a name.
BESIDE_NAME = re.compile(r"^.*班|^姓名|(的|同学|第.+次|人工智能|作业|实验|学号|副本).*$")
MOST_WORDS = 6  # of a name
SHORT_ID = 4  # characters; a shorter id counts only at the beginning of a file's name


class Owner(NamedTuple):
    """Whose a file is. `students` has several if the path does not decide between them."""

    students: frozenset[Student]
    is_sure: bool


class ClassList:
    """Finds the students that a path names."""

    def __init__(self, students: Sequence[Student], homework: str) -> None:
        """`homework` is the name of the file that was handed out, without its suffix."""
        self.homework = folded(homework)
        self.by_id = {folded(student.id): student for student in students}
        self.by_name: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            for name in spellings(student.name):
                self.by_name[name].add(student)
        self.any_id = re.compile("|".join(map(id_pattern, longest_first(self.by_id))))
        shapes = {shape_of(each) for each in self.by_id if re.search(r"\d{5}", each)}
        self.id_shape = re.compile("|".join(sorted(shapes)) or "(?!)")

    def owner(self, path: PurePosixPath, receipt: str = "") -> Owner:
        """Find the one student that all of the path agrees on. `receipt` may name them too."""
        by_id: list[set[Student]] = []
        by_name: list[set[Student]] = []
        has_other_id = False
        for part in map(folded, (*path.parts, receipt)):
            who, rest, user = self._split(part)
            rest = COPY_NUMBER.sub(" ", rest.replace(self.homework, " "))
            for text in who, rest:
                by_id += [{self.by_id[found]} for found in self.any_id.findall(text)]
                has_other_id |= bool(self.id_shape.search(self.any_id.sub(" ", text)))
            namesakes = self._named_by_platform(who)
            if len(namesakes) > 1 and self.by_id.get(user) in namesakes:
                namesakes = {self.by_id[user]}
            by_name += [namesakes] if namesakes else []
            by_name += self._named_within(rest)

        if not by_id and not by_name:
            return Owner(frozenset(), is_sure=False)
        agreed = set.intersection(*by_id, *by_name)
        # A name beside an id that is not on the list may be that of another class's student.
        is_sure = len(agreed) == 1 and (bool(by_id) or not has_other_id)
        return Owner(frozenset(agreed or set.union(*by_id, *by_name)), is_sure)

    def _split(self, part: str) -> tuple[str, str, str]:
        """Return what a platform wrote of the student, what the student wrote, and Canvas's id."""
        found = MOODLE.fullmatch(part) or BLACKBOARD.fullmatch(part)
        if found:
            return found["who"], found["rest"], ""
        found = CANVAS.fullmatch(part)
        # A student's own "name_id_date_title" looks the same, but has a name and an id that agree.
        if found and self.by_id.get(found["user"]) not in self._only_named(found["who"]):
            return found["who"], found["rest"], found["user"]
        return "", part, ""

    def _only_named(self, who: str) -> set[Student]:
        return set().union(*(self.by_name.get(name, ()) for name in spellings(who)))

    def _named_by_platform(self, who: str) -> set[Student]:
        """Return the students of just this name. Moodle may put a group's name before it."""
        name = self.any_id.sub(" ", who)
        return self._only_named(name) or self._only_named(name.partition("-")[2])

    def _named_within(self, text: str) -> Iterator[set[Student]]:
        """Yield the students of each name in the text. Of "Li Wei Ming", "Li Wei" is no name."""
        words = WORD.findall(text.removesuffix(".ipynb"))
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + MOST_WORDS), start, -1)
            named = ((end, self._spelt(words[start:end])) for end in ends)
            end, students = next((pair for pair in named if pair[1]), (start + 1, set()))
            if students:
                yield students
            start = end

    def _spelt(self, words: list[str]) -> set[Student]:
        name = "".join(words)
        return self.by_name.get(name) or self.by_name.get(BESIDE_NAME.sub("", name), set())


def folded(text: str) -> str:
    """Return the text in small letters, without accents or full-width forms."""
    letters = [letter for letter in normalize("NFKD", text) if not combining(letter)]
    return "".join(letters).casefold()


def spellings(name: str) -> set[str]:
    """Return a name without its spaces, with the family name first and last."""
    words = WORD.findall(folded(name))
    return {"".join(words[n:] + words[:n]) for n in range(len(words))}


def longest_first(texts: dict[str, Student]) -> list[str]:
    return sorted(texts, key=len, reverse=True)


def id_pattern(student_id: str) -> str:
    """Return the pattern of an id that is not part of a longer number or word."""
    if len(student_id) < SHORT_ID:
        return rf"^{re.escape(student_id)}(?![a-z\d])"
    before = r"\d" if student_id[0].isdigit() else r"a-z\d"
    after = r"\d" if student_id[-1].isdigit() else r"a-z\d"
    return rf"(?<![{before}]){re.escape(student_id)}(?![{after}])"


def shape_of(student_id: str) -> str:
    """Return the pattern of all ids that look like this one."""
    signs = [r"\d" if sign.isdigit() else re.escape(sign) for sign in student_id]
    return rf"(?<!\d){''.join(signs)}(?!\d)"


def without_platforms_part(name: str) -> str:
    """Return the name that a file had on the student's computer."""
    for platform in MOODLE, BLACKBOARD, CANVAS:
        found = platform.fullmatch(name)
        if found:
            return found["rest"]
    return name
