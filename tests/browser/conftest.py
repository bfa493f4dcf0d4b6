import os
import re
import shutil

import pytest
from filelock import FileLock
from lab import CHROMIUM, LAPTOP, PROJECTOR, QUIET, need, running_lab
from live_site import Student, chromium_options, serving
from playwright.sync_api import expect, sync_playwright
from screen import Screen

import aisearch as ai
from aisearch.cli import main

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
    # anywidget reports a slow start, from which start.js then recovers.
    errors = [error for error in errors if "Failed to initialize model" not in error.message]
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


@pytest.fixture(scope="package")
def whole_site(tmp_path_factory):
    """The folder that `aisearch site --live` writes, built once for all of pytest's processes."""
    need(shutil.which("npm"), "npm")
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    site = shared / "host/teachers/search"
    with FileLock(shared / "site.lock"):
        if not site.exists():
            main(["site", str(site), "--live"])
    return site


@pytest.fixture(scope="package")
def host(whole_site):
    with serving(whole_site.parents[1]) as server:
        yield server


@pytest.fixture(scope="package")
def live_browser(browser):
    chromium = browser.browser_type.launch(**chromium_options())
    yield chromium
    chromium.close()


@pytest.fixture
def new_student(live_browser):
    """Gives a student with a browser of their own. To ask any other host fails the test."""
    contexts, asked, hosts = [], [], []

    def new_student(server, site):
        context = live_browser.new_context(viewport=LAPTOP)
        context.on("request", lambda request: asked.append(request.url))
        contexts.append(context)
        hosts.append(server.url)
        return Student(context.new_page(), server.url + site)

    yield new_student
    for context in contexts:
        context.close()
    assert [url for url in asked if not url.startswith((*hosts, "blob:", "data:"))] == []


@pytest.fixture
def student(new_student, host):
    return new_student(host, "teachers/search/")
