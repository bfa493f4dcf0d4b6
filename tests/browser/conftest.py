import re

import pytest
from lab import CHROMIUM, PROJECTOR, QUIET, need, running_lab
from playwright.sync_api import expect, sync_playwright
from screen import Screen

import aisearch as ai

expect.set_options(timeout=30_000)

SETUP = """
import aisearch as ai, networkx as nx
ai.set_language("en")
puzzle = ai.examples.eight_puzzle()
bfs = ai.solve(puzzle, ai.breadth_first)
dfs = ai.solve(puzzle, ai.depth_first, depth_limit=5)
"""


@pytest.fixture(scope="package")
def browser():
    need(CHROMIUM, "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="package")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), "--lang", "en") as lab:
        yield lab


@pytest.fixture
def page(browser):
    """A page on which a script error fails the test."""
    errors = []
    page = browser.new_page(viewport=PROJECTOR)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    jupyters_own = re.compile("/static/(lab|notebook)/|/jupyterlab-manager/")
    assert not [error for error in errors if not jupyters_own.search(error.stack or "")]


@pytest.fixture(scope="module")
def notebook(browser, lab):
    page = browser.new_page(viewport=PROJECTOR)
    lab.open_new(page)
    yield page
    page.close()
    lab.end_sessions()


@pytest.fixture
def show(lab, notebook):
    """Runs code in a notebook in JupyterLab, and gives the first player that it shows."""

    def show(code):
        lab.python(notebook, SETUP)
        lab.run_cell(notebook, code)
        return Screen(notebook.locator(".ais-player").first)

    return show


@pytest.fixture
def python(lab, notebook):
    return lambda code: lab.python(notebook, code)


@pytest.fixture
def open_saved(page, tmp_path):
    path, asked = tmp_path / "搜索 run.html", []
    page.context.set_offline(True)
    page.on("request", lambda request: asked.append(request.url))

    def open_saved(what, **options):
        ai.save(what, path, **options)
        page.goto(path.as_uri())
        return Screen(page.locator(".ais-player"))

    yield open_saved
    assert set(asked) == {path.as_uri()}
