"""Printable exercise sheets for a class, and their keys."""

import os
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from aisearch.core.arguments import check_list, check_path
from aisearch.core.formatting import number_text
from aisearch.core.messages import say, sentences
from aisearch.core.progress import bar, quietly
from aisearch.core.writing import write_files
from aisearch.homework.exercises.base import Exercise
from aisearch.homework.exercises.create import exercise
from aisearch.homework.exercises.roster import Student, read_roster, students_in
from aisearch.problems.readers.files import FilePath
from aisearch.view.export.documents import exam_pages
from aisearch.view.export.exam import (
    InWords,
    as_questions,
    exam_of,
    points_text,
    scheme_text,
    total_of,
)
from aisearch.view.export.paper import (
    Block,
    pages_of,
    pdf_of,
    prose,
    shrunk_to_fit,
)
from aisearch.view.export.spreadsheet import Cells, workbook
from aisearch.view.scene.scene import Layers
from aisearch.view.without_matplotlib import check_matplotlib

LONGEST_SEED = 500  # characters

StudentKey: TypeAlias = list[list[str]]  # for each question, the lines of its answer


class Printed(NamedTuple):
    """The files that were written, and the seed that makes the same questions again."""

    sheets: Path
    key: Path
    spreadsheet: Path
    seed: str

    def __repr__(self) -> str:
        return say("sheet.written", **self._asdict())


def sheets(
    roster: FilePath | Iterable[Any],
    questions: Iterable[Any],
    out: FilePath,
    seed: object = None,
    *,
    title: str = "",
) -> Printed:
    """Write each student's own versions of the questions, and the keys, ready to print.

    Args:
        roster: A class list's file, or a list of ids or of (id, name).
        questions: Each is an exercise, a strategy for a random question of ours, or a question in
            words: a text, or a tuple of its text, its points and perhaps its answer.
        out: The folder to write into. None of the files may be there yet.
        seed: It decides the questions. None is a random seed, which is printed on the key.
        title: It stands above each student's questions.

    Returns:
        The paths of sheets.pdf, key.pdf and key.xlsx, with what was used to make them.

    Examples:
        >>> import aisearch as ai
        >>> written = ai.sheets(["2026001"], [ai.a_star], "week3")
        >>> written.sheets.name, written.key.name
        ('sheets.pdf', 'key.pdf')
    """
    check_matplotlib(".pdf")
    students = students_of(roster)
    questions = as_questions(questions)
    secret = seed_text(seed)
    check_path(out)
    folder = Path(out).expanduser()
    printed = Printed(folder / "sheets.pdf", folder / "key.pdf", folder / "key.xlsx", secret)
    for path in (printed.sheets, printed.key, printed.spreadsheet):
        if path.exists():
            raise ValueError(say("sheet.exists", path=path))

    keys: list[StudentKey] = []  # `pages` fills this while the sheets are drawn

    def pages() -> Iterator[Layers]:
        for student in bar(students, desc=say("sheet.progress"), unit=""):
            with quietly():  # one bar is enough
                exercises = [version_for(student, secret, question) for question in questions]
                sheet = sheet_pages(student, exercises, title)
            keys.append([question.answers() for question in exercises])
            yield from sheet

    files = {printed.sheets: pdf_of(pages())}
    check_varied(questions, keys)
    files[printed.key] = key_pdf(students, questions, keys, secret)
    files[printed.spreadsheet] = key_spreadsheet(students, questions, keys, secret)
    folder.mkdir(parents=True, exist_ok=True)
    write_files(files)
    return printed


def seed_text(seed: object) -> str:
    """Return the teacher's seed as text, or a random one."""
    if seed is None:  # with a known seed, a student could make the key
        return secrets.token_hex(8)
    text = str(seed)
    if len(text) > LONGEST_SEED:
        raise ValueError(say("sheet.long_seed", n=len(text), most=LONGEST_SEED))
    return text


def students_of(roster: FilePath | Iterable[Any]) -> Sequence[Student]:
    if isinstance(roster, (str, os.PathLike)):
        return read_roster(roster)
    check_list(roster, "roster")
    rows = {}
    for number, entry in enumerate(roster, 1):
        if isinstance(entry, (tuple, list)):
            rows[number] = [str(part) for part in entry]
        else:
            rows[number] = [str(entry)]
    return students_in(rows, id_column=0, name_columns=[1])


def version_for(student: Student, seed: str, question: Any) -> Exercise | InWords:
    """Return what this student gets for one of the teacher's questions."""
    if not isinstance(question, (Exercise, InWords)):
        return exercise(question, student.id, seed)
    if isinstance(question, InWords) or question.fixed:
        return question
    return question.recipe(student=student.id, seed=seed)


def sheet_pages(student: Student, exercises: list[Any], title: str) -> list[Layers]:
    """Return the pages of one student's sheet."""
    exam = exam_of(exercises, title, key=False, has_name_lines=False)
    return exam_pages(exam, heading_of(student))


def check_varied(questions: list[Any], keys: list[StudentKey]) -> None:
    """Refuse a question whose key most of a class would share."""
    by_question = zip(*keys, strict=True)
    for number, (question, answers) in enumerate(zip(questions, by_question, strict=True), 1):
        if getattr(question, "fixed", False):
            continue
        students_by_answer = Counter(map(tuple, answers))
        sharing = max(students_by_answer.values())
        if sharing > max(4, len(keys) / 2):  # in a small class, a few may share it by chance
            raise ValueError(say("sheet.too_alike", question=number, n=sharing))


def heading_of(student: Student) -> str:
    return say("sheet.student", id=student.id, name=student.name)


def scheme_blocks(questions: list[Any]) -> list[Block]:
    """Lay out the marking scheme, which is the same for all versions, if there are points."""
    worth = {n: each for n, each in enumerate(questions, 1) if getattr(each, "points", None)}
    if not worth:
        return []
    blocks = [prose(say("exam.total", n=number_text(total_of(worth.values()))), 12)]
    for number, question in worth.items():
        blocks.append(prose(f"{number}. {points_text(question)} {scheme_text(question)}", 11, 12))
    return blocks


def key_pdf(
    students: Sequence[Student], questions: list[Any], keys: list[StudentKey], seed: str
) -> bytes:
    groups = [scheme_blocks(questions)]
    for student, answers in zip(students, keys, strict=True):
        blocks = [shrunk_to_fit(heading_of(student), 12)]
        for number, (first_line, *other_lines) in enumerate(answers, 1):
            blocks.append(shrunk_to_fit(f"{number}. {first_line}", 11))
            blocks += [shrunk_to_fit(line, 11) for line in other_lines]
        blocks.append(shrunk_to_fit("", 8))  # a gap before the next student
        groups.append(blocks)
    key_pages = pages_of(groups, say("sheet.key"))
    # The seed has the last page to itself, so that any other page can be shown to a student.
    seed_blocks = [prose(say("sheet.seed_why"), 11, after=12), shrunk_to_fit(seed, 14)]
    seed_pages = pages_of([seed_blocks], say("sheet.seed"))
    return pdf_of(chain(key_pages, seed_pages))


def key_spreadsheet(
    students: Sequence[Student], questions: list[Any], keys: list[StudentKey], seed: str
) -> bytes:
    headings = []
    for number, question in enumerate(questions, 1):
        worth = points_text(question) if hasattr(question, "points") else ""
        headings.append(sentences(say("sheet.question", n=number), worth))
    key_rows: list[Cells] = [[say("sheet.id"), say("sheet.name"), *headings]]
    for student, answers in zip(students, keys, strict=True):
        cells = ["\n".join(lines) for lines in answers]
        key_rows.append([student.id, student.name, *cells])
    seed_rows: list[Cells] = [[say("sheet.seed")], [seed]]
    key_sheet = (say("sheet.keys"), "", key_rows)
    seed_sheet = (say("sheet.seed"), say("sheet.seed_why"), seed_rows)
    return workbook([key_sheet, seed_sheet])
