"""The live course gives the verdicts and the marks that an installed copy gives."""

import json
from pathlib import Path

import nbformat
import pytest
import verdicts
from live_site import differences, languages_in_turn, text_of

from aisearch.course.copying import COURSE

MASTERS = languages_in_turn(
    sorted(COURSE.glob("instructor/source/*_en/*.ipynb")),
    sorted(COURSE.glob("instructor/source/*_zh/*.ipynb")),
)


@pytest.mark.sweep(every=5)
@pytest.mark.parametrize("master", MASTERS, ids=lambda path: path.parent.name)
def test_the_solutions_get_the_same_marks(student, master):
    solved = nbformat.read(master, 4)
    for cell in solved.cells:
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
    language = master.parent.name[-2:]
    student.open(f"{language}/homework/{master.name}")
    student.upload_notebook(master.name, nbformat.writes(solved).encode())
    cells = student.run_all()
    assert differences(cells, master) == []
    assert any("✓" in text_of(cell) for cell in cells)


def test_mistakes_hogs_and_seeds_give_the_same_verdicts(student):
    student.open("en/homework/hw2_blind_search.ipynb")
    printed = student.run(Path(verdicts.__file__).read_text(encoding="utf-8"))
    assert json.loads(printed.splitlines()[-1]) == json.loads(json.dumps(verdicts.verdicts()))
