"""Choosing the notebooks that a site publishes."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from aisearch.core.messages import LANGUAGES, say
from aisearch.course.copying import read_notebook

FOR_TEACHERS = "for_teachers"
# A copy of that notebook keeps these ids of its cells, whatever it is named.
TEACHERS_CELLS = {"paper-text", "version-text", "sheets-text"}
# Code that prints answer keys: `sheets(...)`, the command `aisearch sheets`, or `key=True`.
PRINTS_KEYS = re.compile(r"\bsheets\s*\(|aisearch\s+sheets\b|\bkey\s*=\s*True\b")


class Sources(NamedTuple):
    """The notebooks of a course folder, by the places of their pages in the site."""

    published: dict[Path, Any]
    withheld: list[Path]


def read_sources(lessons: Path, course: Path) -> Sources:
    """Read the notebooks. Homework comes from `course`, since a teacher's copy may have answers."""
    sources = Sources({}, [])
    for language in LANGUAGES:
        # A name that begins with a dot is no lesson. macOS puts a "._name" beside each file.
        for path in sorted((lessons / language).glob("[!.]*.ipynb")):
            page = path.relative_to(lessons).with_suffix(".html")
            notebook = read_notebook(path)
            named_for_teachers = FOR_TEACHERS in path.stem.lower()
            if named_for_teachers or (notebook and is_for_teachers(notebook)):
                sources.withheld.append(page)
            elif notebook is None:
                raise ValueError(say("site.damaged", path=path))
            else:
                sources.published[page] = notebook
        for path in sorted((course / language / "homework").glob("[!.]*.ipynb")):
            place = path.relative_to(course)
            if (lessons / place).exists():
                sources.published[place.with_suffix(".html")] = read_notebook(path)
    return sources


def is_for_teachers(notebook: Any) -> bool:
    """Say whether the notebook has solutions, prints keys, or began as our one for teachers."""
    for cell in notebook.cells:
        if "nbgrader" in cell.metadata or "BEGIN SOLUTION" in cell.source:
            return True
        if cell.get("id") in TEACHERS_CELLS:
            return True
        if cell.cell_type == "code" and PRINTS_KEYS.search(cell.source):
            return True
    return False


def is_lesson(page: Path) -> bool:
    """Say whether a page is directly in a language's folder, unlike a page of homework."""
    return len(page.parts) == 2
