"""Sorting a download by student, so that each file and each student is accounted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from aisearch.core.messages import listing, say
from aisearch.homework.exercises.roster import Student
from aisearch.homework.grading import notebooks
from aisearch.homework.grading.downloads import File
from aisearch.homework.grading.marking import Marked, own_cells
from aisearch.homework.grading.master import Master
from aisearch.homework.grading.owners import ClassList, without_platforms_part

# Blackboard writes a text file beside each attempt, whose first line has the student's name.
RECEIPT = re.compile(r"(?P<attempt>.*_(attempt|尝试)_[\d-]{19})\.txt")
RECEIPT_NAME = re.compile(r"(?:Name|名称|姓名)[:：] *(.*)")


class Notebook(NamedTuple):
    """A notebook that is to be graded."""

    path: str
    own: list[str]  # the student's own code
    files: dict[str, bytes]  # those that were beside it


@dataclass
class HandIn:
    """What one student has handed in, and then its result."""

    student: Student
    notebooks: list[Notebook] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    graded: Notebook | None = None  # the one that counts
    marked: Marked | None = None

    @property
    def total(self) -> float | None:
        return total_of(self.marked) if self.marked else None


class Sorted(NamedTuple):
    """A download, by student."""

    hand_ins: list[HandIn]  # in the order of the class list
    strays: dict[str, str]  # the files that are nobody's for sure, each with the reason


def total_of(marked: Marked) -> float:
    return round(sum(mark.points for mark in marked.marks.values()), 6)


def sort_files(files: list[File], students: Sequence[Student], master: Master) -> Sorted:
    class_list = ClassList(students, master.path.stem)
    receipts = receipts_in(files)
    files_of: dict[Student, list[File]] = {student: [] for student in students}
    hand_ins = {student: HandIn(student) for student in students}
    strays = {}
    for file in files:
        path = str(file.path)
        if RECEIPT.fullmatch(path):
            continue
        receipt = next((name for attempt, name in receipts.items() if path.startswith(attempt)), "")
        owner = class_list.owner(file.path, receipt)
        if owner.is_sure:
            (student,) = owner.students
            files_of[student].append(file)
        elif owner.students:
            whose = listing(" ".join(student) for student in sorted(owner.students))
            strays[path] = say("grade.stray_unsure", students=whose)
            for student in owner.students if file.cells is not None or file.fault else ():
                hand_ins[student].notes.append(say("grade.note_unsure"))
        else:
            strays[path] = say("grade.stray_unknown")

    for student, own_files in files_of.items():
        take_files(hand_ins[student], own_files, master)
    return Sorted(list(hand_ins.values()), strays)


def receipts_in(files: list[File]) -> dict[str, str]:
    """Return the names in Blackboard's receipts, by the beginning of their attempts' paths."""
    names = {}
    for file in files:
        receipt = RECEIPT.fullmatch(str(file.path))
        if receipt and file.data:
            name = RECEIPT_NAME.search(file.data.decode(errors="replace"))
            names[receipt["attempt"]] = name[1] if name else ""
    return names


def take_files(hand_in: HandIn, files: list[File], master: Master) -> None:
    """Choose a student's notebooks to grade, and note what became of the other files."""
    for file in files:
        name = file.path.name
        if file.fault:
            hand_in.notes.append(say(f"grade.note_{file.fault}", name=name))
        elif file.cells is not None and master.fits(file.cells):
            own = own_cells(file.cells, master)
            hand_in.notebooks.append(Notebook(str(file.path), own, side_files(file, files)))
            title = notebooks.title_of(file.cells)
            if title and title != master.title and not master.has_a_check_in(file.cells):
                hand_in.notes.append(say("grade.note_title", name=name, title=title))
        elif file.cells is not None:
            hand_in.notes.append(say("grade.note_wrong", name=name))

    others = [file.path.name for file in files if file.cells is None and not file.fault]
    if others and not hand_in.notebooks:
        hand_in.notes.append(say("grade.note_no_notebook", names=listing(others)))
    elif not files and not hand_in.notes:
        hand_in.notes.append(say("grade.note_missing"))
    hand_in.notes = list(dict.fromkeys(hand_in.notes))


def side_files(notebook: File, files: list[File]) -> dict[str, bytes]:
    """Return the student's files that are beside the notebook, under the names that they had."""
    found = {}
    for file in files:
        if file.data is not None and file.path.parent == notebook.path.parent:
            name = re.sub(r"[^\w .-]", "_", without_platforms_part(file.path.name))
            found[name] = file.data
    return found
