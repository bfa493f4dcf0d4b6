"""Model-written submissions of homework 2, with the mistakes that a class makes."""

import copy

import nbformat

from aisearch.course.copying import COURSE

NAME = "hw2_blind_search.ipynb"
MASTER = COURSE / "instructor/source/hw2_en" / NAME
HANDED_OUT = nbformat.read(COURSE / "en/homework" / NAME, 4)
CELLS = {
    cell.metadata.get("nbgrader", {}).get("grade_id"): cell.source
    for cell in nbformat.read(MASTER, 4).cells
}
RIGHT = {
    name: "\n".join(line for line in CELLS[name].splitlines() if "SOLUTION" not in line)
    for name in ("bfs", "dfs", "mended")
}
MISTAKES = [
    {},
    {"bfs": RIGHT["bfs"].replace("pop(0)", "pop()")},
    {},
    {"dfs": RIGHT["dfs"].replace("state not in seen", "True")},
    {"mended": CELLS["buggy"].replace("def buggy", "def mended")},
    {},
    {"bfs": RIGHT["bfs"].replace("return path", "return path[::-1]")},
    {"dfs": "def my_dfs(problem):\n    ..."},
    {"bfs": RIGHT["bfs"].replace("_action, state, _cost", "state")},
    {"mended": RIGHT["mended"].replace("> depth_limit", ">= depth_limit")},
]


def place_of(notebook, grade_id):
    ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells]
    return ids.index(grade_id)


def answered(**changes):
    """The students' copy with right answers, but for these cells."""
    notebook = copy.deepcopy(HANDED_OUT)
    for grade_id, source in (RIGHT | changes).items():
        notebook.cells[place_of(notebook, grade_id)].source = source
    return notebook


def of_student(number):
    """No two are alike, and six in ten have a mistake."""
    notebook = answered(**MISTAKES[number % len(MISTAKES)])
    notebook.cells[2].source = f'student = "{2026001 + number}"'
    return notebook
