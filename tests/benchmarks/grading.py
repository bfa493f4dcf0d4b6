"""Grading 120 submissions of homework 2, beside `nbgrader autograde`."""

import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from measure import against

sys.path.append(str(Path(__file__).parents[1]))
from submissions import MASTER, NAME, of_student

STUDENTS = 120


def seconds_of(folder, *command):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def totals(path, id_column, total_column):
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    return {row[id_column]: float(row[total_column]) for row in rows}


def rows():
    with TemporaryDirectory() as scratch:
        course = shutil.copytree(MASTER.parents[2], Path(scratch, "course"))
        ids = [str(2026001 + number) for number in range(STUDENTS)]
        for number, student in enumerate(ids):
            (course / "submitted" / student / "hw2_en").mkdir(parents=True)
            nbformat.write(of_student(number), course / "submitted" / student / "hw2_en" / NAME)
        (course / "class.csv").write_text("\n".join(["id", *ids]), encoding="utf-8")

        grade = "aisearch", "grade", MASTER, "submitted", "--roster", "class.csv", "--out", "marks"
        ours = seconds_of(course, *grade)
        yield against(f"`aisearch grade`, {STUDENTS} submissions", ours, 180, " s")
        yield "- again, with nothing changed", f"{seconds_of(course, *grade):.1f} s"
        seconds_of(course, "nbgrader", "generate_assignment", "hw2_en")
        theirs = seconds_of(course, "nbgrader", "autograde", "hw2_en")
        seconds_of(course, "nbgrader", "export")
        our_marks = totals(course / "marks/marks.csv", "id", "total")
        assert our_marks == totals(course / "grades.csv", "student_id", "score")
    yield "`nbgrader autograde`, which gives the same marks", f"{theirs:.0f} s"
    yield against("- ours, beside it", ours / theirs, 0.5)
