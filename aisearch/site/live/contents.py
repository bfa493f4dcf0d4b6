"""Turning the executed notebooks into those that a student opens in the live course."""

import json
import os
import re
from collections.abc import Collection
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup

from aisearch.core.messages import catalogue
from aisearch.course.copying import notebook_bytes
from aisearch.site.sources import is_lesson
from aisearch.view.widgets.saved_copy import WIDGET

LIVE = Path("live")  # its folder within the site
LINK_TO_NOTEBOOK = re.compile(r"\[(?P<text>[^\]]*)\]\((?P<target>[^):#]+\.ipynb)(#[^)]*)?\)")


def live_address(page: Path) -> str:
    """Return the address of a page's live notebook, from the top of the site."""
    path = quote(page.with_suffix(".ipynb").as_posix())
    return f"{LIVE}/notebooks/index.html?path={path}"


def live_contents(published: dict[Path, Any]) -> dict[Path, bytes]:
    """Return the notebooks' files. Their outputs are what a student reads while Python loads."""
    contents = {}
    for page, executed in published.items():
        notebook = deepcopy(executed)
        for cell in notebook.cells:
            cell.metadata.pop("execution", None)  # the times of the build
            if cell.cell_type == "markdown":
                cell.source = without_dead_links(cell.source, page, published)
            elif cell.cell_type == "code":
                cell.execution_count = None
                # Homework begins blank, since its exercises depend on the student's id.
                cell.outputs = still_outputs(cell.outputs, page.parts[0]) if is_lesson(page) else []
        place = page.with_suffix(".ipynb")
        stamp(notebook, place)
        contents[place] = notebook_bytes(notebook)
    return contents


def without_dead_links(source: str, page: Path, published: Collection[Path]) -> str:
    """Turn each link to a notebook that is not published into plain text."""

    def mended(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(page.parent / unquote(link["target"])))
        return link[0] if target.with_suffix(".html") in published else link["text"]

    return LINK_TO_NOTEBOOK.sub(mended, source)


def stamp(notebook: Any, place: Path) -> None:
    """Note where the notebook belongs if it is uploaded, and which version it began as."""
    sources = json.dumps([cell.source for cell in notebook.cells])
    version = sha256(sources.encode()).hexdigest()[:12]
    notebook.metadata["aisearch_live"] = {"path": place.as_posix(), "version": version}


def still_outputs(outputs: list[Any], language: str) -> list[Any]:
    """Return the outputs with only a picture of each widget. A whole player is large."""
    kept = []
    for output in outputs:
        data = output.get("data", {})
        if WIDGET in data:
            continue
        if "ais-copy" in data.get("text/html", ""):
            data["text/html"] = picture_of_copy(data["text/html"], language)
        if "execution_count" in output:
            output.execution_count = None
        kept.append(output)
    return kept


def picture_of_copy(html: str, language: str) -> str:
    copy = BeautifulSoup(html, "html.parser")
    for part in copy.select(".ais-copy > style, iframe"):
        part.decompose()
    for note in copy.select(".ais-needs-kernel > i"):  # it speaks of JupyterLab
        note.string = catalogue(language)["live.picture"]
    return str(copy)
