"""A notebook is run and saved, and later opened with no kernel."""

import contextlib
import shutil
import sys

import nbformat
import pytest
from lab import PROJECTOR, cell_with, running_lab
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect
from screen import Screen

pytestmark = pytest.mark.exhaustive

LESSON = "en/04_breadth_first.ipynb"
SETUP = "import aisearch as ai; bfs = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)"
COMPARISON = "ai.compare(bfs, ai.solve(bfs.problem, ai.depth_first, depth_limit=5))"
IN_A_BOX = "import ipywidgets as w; w.VBox([w.IntSlider(), ai.play(bfs, step=3)])"
MAZE = "ai.explore(ai.GridMaze(['S.G', '...']), ai.a_star)"
BOARD = "ai.board(ai.TicTacToe())"


@pytest.fixture(scope="module")
def saved(browser, tmp_path_factory):
    """The home folder of a student who has closed the laptop, and her own notebook's name."""
    home, page = tmp_path_factory.mktemp("student"), browser.new_page(viewport=PROJECTOR)
    with running_lab(home, "--lang", "en") as lab:
        lab.open(page, LESSON)
        cell_with(page, "ai.play(bfs)").locator(".cm-content").click()
        for command in "notebook:run-all-above", "notebook:run-cell":  # only part of the lesson
            page.evaluate("command => jupyterapp.commands.execute(command)", command)
        expect(cell_with(page, "ai.play(bfs)").locator(".ais-player")).to_be_visible()
        lab.save(page)

        lab.open_new(page, SETUP, COMPARISON, IN_A_BOX, MAZE, BOARD, "ai.cost_table()")
        lab.run_all(page)
        cell_with(page, MAZE).locator('.ais-board [data-key="1,0"]').click()
        cell_with(page, BOARD).locator('[data-key$=":0"]').click()
        expect(cell_with(page, BOARD).locator(".ais-copy")).to_contain_text("Moves: 1, 5")
        expect(page.locator(".ais-copy:visible")).to_have_count(0)
        own = lab.save(page)
    page.close()
    return home, own


@pytest.fixture(scope="module", params=["aisearch", "jupyter"])
def later(request, saved):
    """The server is started again, by `aisearch lab` or by a plain `jupyter lab`."""
    home, _ = saved
    folder = [] if request.param == "aisearch" else [f"--ServerApp.root_dir={home}/aisearch-course"]
    with running_lab(home, *folder, command=(sys.executable, "-m", request.param)) as lab:
        yield lab


def open_without_kernel(lab, page, path):
    lab.reopen(page, path)
    page.locator(".jp-CodeCell").first.wait_for()


def framed_player(page, code):
    """A frame waits until it is in sight, and outputs that load late can push it out again."""
    for _ in range(15):
        player = cell_with(page, code).frame_locator("iframe").locator(".ais-player")
        with contextlib.suppress(PlaywrightTimeout):
            player.wait_for(timeout=2000)
            break
    return Screen(player)


def expect_hidden(page, message):
    """JupyterLab has put its message in place of a widget, and the reader does not see it."""
    expect(page.get_by_text(message).first).to_be_attached()
    expect(page.get_by_text(message).filter(visible=True)).to_have_count(0)


def test_a_lessons_player_plays_with_lines_and_the_speed_menu(later, page, bfs):
    for _ in range(2):  # also after it has been saved again without being run
        open_without_kernel(later, page, LESSON)
        screen = framed_player(page, "ai.play(bfs)")
        screen.find("speed").select_option("20×")
        screen.play()
        screen.expect_tables(bfs, 16)
        screen.press("ArrowLeft")
        screen.click("by_line")
        screen.press("ArrowRight")
        expect(screen.find("words")).to_have_text("OPEN is not empty: it has 10 nodes.")
        expect_hidden(page, "Loading widget")
        assert later.request("api/kernels") == b"[]"
        later.save(page)


def test_escape_leaves_a_saved_player_for_its_cell(later, page):
    open_without_kernel(later, page, LESSON)
    framed_player(page, "ai.play(bfs)").press("Escape")
    expect(cell_with(page, "ai.play(bfs)")).to_be_focused()


def test_every_kind_of_widget_comes_back_as_it_was_left(later, saved, page):
    later.open(page, saved[1])  # with a new kernel, as usual, in which nothing is run
    comparison = framed_player(page, COMPARISON)
    comparison.click("fork")
    comparison.expect_step(3)
    framed_player(page, IN_A_BOX).expect_step(3)
    expect(cell_with(page, MAZE).locator(".ais-copy pre")).to_contain_text("'.#.',")
    expect(cell_with(page, BOARD).locator(".ais-copy")).to_contain_text("Moves: 1, 5")
    expect(cell_with(page, BOARD).locator("img")).to_be_visible()
    for code in MAZE, BOARD, "ai.cost_table()":
        note = cell_with(page, code).locator(".ais-needs-kernel:visible")
        expect(note).to_contain_text("These controls need Python")
    expect_hidden(page, "model not found")
    later.end_sessions()


def test_a_notebook_that_is_not_trusted_shows_pictures_and_one_line(later, saved, page):
    shutil.copy(later.folder / saved[1], path := later.folder / "handed_in.ipynb")
    notebook = nbformat.read(path, 4)
    notebook.metadata.author = "someone else"  # so that this computer's signature does not fit
    nbformat.write(notebook, path)
    open_without_kernel(later, page, path.name)
    for code, pictures in (COMPARISON, 2), (IN_A_BOX, 1), (MAZE, 1), (BOARD, 1):
        cell = cell_with(page, code)
        expect(cell.locator("img:visible")).to_have_count(pictures)
        assert cell.locator("img").first.evaluate("i => i.decode().then(() => i.naturalWidth)")
        expect(cell.get_by_text("run this notebook's cells").filter(visible=True)).to_have_count(1)
        assert "display: none" not in cell.inner_text()
    expect(page.locator("iframe")).to_have_count(0)
    assert "widget" not in page.locator(".jp-Notebook").inner_text().replace("ipywidgets", "")


def test_after_a_restart_the_controls_say_that_they_need_python(lab, page):
    lab.open_new(page, f"{SETUP}\n{MAZE}")
    lab.run_all(page)
    screen, note = Screen(page.locator(".ais-player")), page.locator(".ais-no-kernel")
    expect(note).to_be_hidden()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(note).to_be_visible()
    screen.press("ArrowRight")
    screen.expect_step(1)
    lab.end_sessions()


def test_after_a_restart_the_explorers_code_can_still_be_copied(lab, page):
    lab.open_new(page, f"{SETUP}\n{MAZE}")
    lab.run_all(page)
    page.locator(".ais-python summary").wait_for()
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.locator(".ais-python summary").click()
    page.get_by_role("button", name="Copy", exact=True).click()
    assert "ai.GridMaze" in page.evaluate("getSelection().toString()")
    lab.end_sessions()


def test_a_change_is_saved_from_a_users_box_or_else_is_said_not_to_be(lab, page):
    lab.open_new(page, f"{SETUP}\nimport ipywidgets as w\nw.VBox([{MAZE}])")
    lab.run_all(page)
    page.locator('.ais-board [data-key="1,0"]').click()
    expect(page.locator(".ais-copy pre")).to_contain_text("'.#.',")
    expect(page.locator(".ais-unsaved")).to_be_hidden()
    lab.open(page, lab.save(page))  # the kernel lives on, and so does the explorer
    page.locator('.ais-board [data-key="1,1"]').click()
    expect(page.locator(".ais-unsaved")).to_be_visible()
    lab.end_sessions()
