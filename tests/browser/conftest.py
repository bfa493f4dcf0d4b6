import os

import pytest
from lab import CHROMIUM, PROJECTOR, QUIET, running_lab
from playwright.sync_api import expect, sync_playwright
from screen import Screen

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
    if not CHROMIUM:
        give_up = pytest.fail if os.environ.get("AISEARCH_REQUIRE_BROWSER") else pytest.skip
        give_up("there is no chromium on PATH")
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
    assert not [error for error in errors if "/static/lab/" not in (error.stack or "")]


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
