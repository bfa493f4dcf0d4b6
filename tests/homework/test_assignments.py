"""The homework notebooks, and grading a class with nbgrader itself."""

import csv
import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from refresh_notebooks import COURSE, MASTERS, copy_of, released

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
    assert "SOLUTION" not in copy_of(master).read_text(encoding="utf-8")


@each_master
def test_the_master_gets_full_marks_and_the_copy_none(master):
    assert [mark for mark, _ in marks(master)] == [points for _, points in marks(master)]
    assert sum(points for _, points in marks(master)) == 10
    assert [mark for mark, _ in marks(copy_of(master))] == [0, 0, 0]


@each_master
def test_both_languages_have_the_same_solutions(master):
    (english,) = COURSE.glob(f"instructor/source/*_en/{master.name}")
    ours, theirs = (
        [c.source.replace('"zh"', '"en"') for c in read(path).cells if c.cell_type == "code"]
        for path in (master, english)
    )
    assert ours == theirs


def test_a_class_is_graded(tmp_path):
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
    bfs, dfs, _ = right
    answers = {
        "001": right,
        "002": {bfs: right[bfs].replace("OPEN + children", "children + OPEN"), dfs: right[dfs]},
        "003": {},
        "004": right | {bfs: "def my_bfs(problem):\n    while True:\n        pass"},
        "005": right | {dfs: "def my_dfs(problem)\n    return None"},
    }
    for student, cells in answers.items():
        notebook = read(handed_out)
        for n, source in cells.items():
            notebook.cells[n].source = source
        (course / "submitted" / student / "hw2_en").mkdir(parents=True)
        nbformat.write(notebook, course / "submitted" / student / "hw2_en" / master.name)
    nbgrader("autograde", "hw2_en")
    nbgrader("export")

    rows = csv.DictReader((course / "grades.csv").read_text(encoding="utf-8").splitlines())
    scores = {row["student_id"]: float(row["score"]) for row in rows}
    assert 3 + 4 * 0.35 < scores.pop("002") < 3 + 4 * 0.7  # part of the marks for its BFS
    assert scores == {"001": 10, "003": 0, "004": 6, "005": 7}
