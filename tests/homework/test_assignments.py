"""The homework notebooks, and grading a class with nbgrader itself."""

import csv
import os
import re
import shutil
import subprocess
import sys
from heapq import heappop, heappush
from itertools import pairwise
from math import inf

import nbformat
import pytest
from refresh_notebooks import COURSE, MASTERS, copy_of, released

import aisearch as ai

# What stands above a right breadth-first search, and a line in its loop.
ACCIDENTS = {
    "exit": ("", "exit()"),
    "logging": ("import logging; logging.basicConfig(level=logging.INFO)", "logging.info(OPEN)"),
    "input": ("", "input()"),
    "memory": ("", "while True: path += path"),
    "printing": ("", "while True: print(OPEN)"),
    "recursion": ("import sys; sys.setrecursionlimit(10**6)", "any(map(my_bfs, [problem]))"),
}
each_master = pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.parent.name)


def read(path):
    return nbformat.read(path, as_version=4)


def sources(notebook):
    return [(cell.source, cell.metadata.get("nbgrader")) for cell in notebook.cells]


def marks(path):
    """As stored. nbval checks that running the notebook gives the same."""
    graded = [cell for cell in read(path).cells if cell.metadata.get("nbgrader", {}).get("grade")]
    return [(float(c.outputs[-1].data["text/plain"]), c.metadata.nbgrader.points) for c in graded]


@each_master
def test_the_students_copy_is_the_masters_without_its_solutions(master):
    assert sources(read(copy_of(master))) == sources(released(master))
    assert not re.search("SOLUTION|HIDDEN|A:B", copy_of(master).read_text(encoding="utf-8"))


@each_master
def test_the_master_gets_full_marks_and_the_copy_none(master):
    assert [mark for mark, _ in marks(master)] == [points for _, points in marks(master)]
    assert sum(points for _, points in marks(master)) == 10
    assert [mark for mark, _ in marks(copy_of(master))] == [0] * len(marks(master))


@each_master
def test_both_languages_have_the_same_solutions(master):
    (english,) = COURSE.glob(f"instructor/source/*_en/{master.name}")
    ours, theirs = (
        [
            cell.source.replace('"zh"', '"en"')
            for cell in read(path).cells
            if cell.cell_type == "code" and not cell.id.endswith("-answer")
        ]
        for path in (master, english)
    )
    assert ours == theirs


@pytest.mark.long
@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("students", [slice(2), slice(2, None)], ids=["usual", "accidents"])
def test_a_class_is_graded_by_nbgraders_own_commands(tmp_path, students):
    course = shutil.copytree(COURSE / "instructor", tmp_path / "course")
    master = course / "source/hw2_en/hw2_blind_search.ipynb"
    places = {name: str(tmp_path / name) for name in ("JUPYTER_RUNTIME_DIR", "IPYTHONDIR")}

    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        subprocess.run(command, cwd=course, env=os.environ | places, check=True)

    nbgrader("generate_assignment", "hw2_en")
    handed_out = copy_of(master)
    assert sources(read(course / "release/hw2_en" / master.name)) == sources(read(handed_out))

    right = {
        n: cell.source for n, cell in enumerate(read(master).cells) if "SOLUTION" in cell.source
    }
    bfs, dfs, mended = right
    buggy = next(cell.source for cell in read(master).cells if cell.source.startswith("def buggy"))
    answers = {
        "001": right,
        "002": {
            bfs: right[bfs],
            dfs: "def my_dfs(problem):\n    return my_bfs(problem)",
            mended: buggy.replace("def buggy", "def mended"),
        },
        "003": {},
        "004": right | {dfs: "def my_dfs(problem)\n    return None"},
        "005": right | {bfs: right[bfs].replace("def my_bfs", "exit()\ndef my_bfs")},
    }
    scores = {"001": 10, "002": 4.25, "003": 0, "004": 7, "005": 6}
    for name, (before, line) in ACCIDENTS.items():
        search_with_mistake = right[bfs].replace(
            "        children = []", f"        {line}\n        children = []"
        )
        answers[name] = right | {bfs: f"{before}\n{search_with_mistake}"}
        scores[name] = 10 if name == "logging" else 6
    scores = dict(list(scores.items())[students])
    for student, cells in list(answers.items())[students]:
        notebook = read(handed_out)
        for n, source in cells.items():
            notebook.cells[n].source = source
        (course / "submitted" / student / "hw2_en").mkdir(parents=True)
        nbformat.write(notebook, course / "submitted" / student / "hw2_en" / master.name)
    nbgrader("autograde", "hw2_en")
    nbgrader("export")

    rows = csv.DictReader((course / "grades.csv").read_text(encoding="utf-8").splitlines())
    assert {row["student_id"]: float(row["score"]) for row in rows} == scores


@pytest.mark.sweep(every=6)
@pytest.mark.parametrize("master", [p for p in MASTERS if re.match("hw[^68]_en", p.parent.name)])
def test_the_buggy_code_pasted_back_earns_nothing(master):
    cells = {c.metadata.get("nbgrader", {}).get("grade_id"): c.source for c in read(master).cells}
    names = {}
    for name in "setup", "puzzle", "buggy":
        exec(cells.get(name, ""), names)
    *before, last = (cells.get("mended_check") or cells["crossover_check"]).splitlines()
    names |= dict.fromkeys(
        ["mended", "Mended", "crossover"], names.get("buggy", names.get("Buggy"))
    )
    exec("\n".join(before), names)
    assert eval(last, names) == 0


@pytest.mark.parametrize(
    ("lesson", "homework", "name"),
    [
        ("07", "hw3", "my_uniform_cost"),
        ("08", "hw3", "my_a_star"),
        ("10", "hw5", "my_minimax"),
        ("10", "hw5", "my_alpha_beta"),
    ],
)
def test_a_lessons_plain_version_pasted_in_earns_at_most_half(lesson, homework, name):
    (taught,), (asked,) = COURSE.glob(f"en/{lesson}_*"), COURSE.glob(f"en/homework/{homework}_*")
    names = {"ai": ai, "inf": inf, "heappush": heappush, "heappop": heappop}
    exec(next(c.source for c in read(taught).cells if c.source.startswith(f"def {name}(")), names)
    check = next(c for c in read(asked).cells if c.source.startswith(f"ai.check({name},"))
    assert 0 < eval(check.source, names) <= check.metadata.nbgrader.points / 2


@pytest.mark.parametrize("master", [p for p in MASTERS if p.parent.name.endswith("_en")])
def test_a_student_who_follows_the_text_is_checked_on_the_question_that_is_shown(master):
    cells = read(copy_of(master)).cells
    assert "choose **Run ▸ Run All Cells**" in cells[0].source
    names = {}
    exec(cells[1].source, names)
    exec(cells[2].source.replace("2026001", "2031999"), names)
    for cell, answer in pairwise(cells):
        if answer.id.endswith("-answer"):
            shown = eval(cell.source, names)
            checked = eval(answer.source.partition(".check(")[0], names)
            assert "2031999" in shown._repr_html_().partition("</b>")[0]
            report = checked.check(shown.key)
            assert report.passed
            assert "2031999" in report.text


@pytest.mark.parametrize(
    "is_over",
    ['"." not in state[0]', 'self.moves(state) == ["pass"]'],
    ids=["only when the board is full", "when one player must pass"],
)
def test_an_othello_that_ends_at_the_wrong_time_loses_marks(is_over):
    (master,) = COURSE.glob("instructor/source/hw8_en/*.ipynb")
    cells = {cell.id: cell.source for cell in read(master).cells}
    right = 'all(self.moves((state[0], player)) == ["pass"] for player in "XO")'
    names = {"ai": ai}
    exec(cells["othello"].replace(right, is_over), names)
    position, check = cells["ending_check"].splitlines()
    exec(position, names)
    assert eval(check, names) <= 0.25


def test_the_teachers_paper_has_the_strategy_and_rules_of_the_board():
    cells = {cell.id: cell.source for cell in read(COURSE / "en/for_teachers.ipynb").cells}
    names = {}
    exec(cells["imports"] + "\n" + cells["graph"], names)
    exec('board = ai.explore(my_problem, ai.depth_first, convention="cs188")', names)
    exec(names["board"].code, names)
    exec(cells["paper"], names)
    chosen = ai.exercise(ai.depth_first, problem=names["my_problem"], convention="cs188")
    assert (names["question"].task, names["question"].key) == (chosen.task, chosen.key)
