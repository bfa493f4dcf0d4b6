"""Every cell of the English lessons and solved homeworks, by the clock of a fresh kernel."""

import shutil
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from measure import against
from nbclient import NotebookClient

COURSE = Path(__file__).parents[2] / "notebooks"
QUICK = 1.5  # seconds


def timed_cells(path):
    """Yield the number and the seconds of each code cell, and whether it drew a progress bar."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
    for number, cell in enumerate(notebook.cells, 1):
        times = cell.metadata.get("execution")
        if times:
            began = datetime.fromisoformat(times["iopub.execute_input"])
            ended = datetime.fromisoformat(times["shell.execute_reply"])
            has_bar = any("\r" in output.get("text", "") for output in cell.outputs)
            yield number, (ended - began).total_seconds(), has_bar


def rows():
    with TemporaryDirectory() as scratch:
        course = shutil.copytree(COURSE, Path(scratch, "course"))
        paths = [*course.glob("en/*.ipynb"), *course.glob("instructor/source/*_en/*.ipynb")]
        cells = [(path.stem, *cell) for path in sorted(paths) for cell in timed_cells(path)]
    slow = [cell for cell in cells if cell[2] > QUICK]
    yield f"Cells of at most {QUICK} s", f"{len(cells) - len(slow)} of {len(cells)}", ""
    for name, number, seconds, has_bar in slow:
        if has_bar:
            yield f"{name}, cell {number}", f"{seconds:.1f} s", "it has a bar"
        else:
            yield against(f"{name}, cell {number}", seconds, QUICK, " s")
