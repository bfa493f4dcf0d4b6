"""The course without Python: `aisearch site`, and JupyterLab's own export."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect
from screen import Screen

import aisearch as ai
from aisearch.cli import main
from aisearch.course.copying import COURSE

LESSON, HOMEWORK = "04_breadth_first", "homework/hw2_blind_search"
OWN = [
    nbformat.v4.new_markdown_cell(r"# Mine" "\n\n" r"It costs $5. $P = e^{-\Delta / T}$"),
    nbformat.v4.new_code_cell("import aisearch as ai\nai.board(ai.TicTacToe())"),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Of a teacher's folder, in which a master with its solutions has been left."""
    course, site = tmp_path_factory.mktemp("course"), tmp_path_factory.mktemp("U 盘")
    (course / "en/homework").mkdir(parents=True)
    (course / "zh").mkdir()
    for name in "en/index", f"en/{LESSON}", f"zh/{LESSON}":
        shutil.copy(COURSE / f"{name}.ipynb", course / f"{name}.ipynb")
    for name in HOMEWORK, "master":
        master = COURSE / "instructor/source/hw2_en/hw2_blind_search.ipynb"
        shutil.copy(master, course / f"en/{name}.ipynb")
    nbformat.write(nbformat.v4.new_notebook(cells=OWN), course / "en/own.ipynb")
    main(["site", str(site), "--from", str(course)])
    return site


@pytest.fixture
def offline(page):
    asked = []
    page.context.set_offline(True)
    page.on("request", lambda request: asked.append(request.url))
    yield page
    assert [url for url in asked if not url.startswith("file:")] == []


def lectures_player(page):
    cell = page.locator(".code_cell", has_text="ai.play(bfs)").first
    cell.locator("iframe").scroll_into_view_if_needed()
    return Screen(cell.frame_locator("iframe").locator(".ais-player"))


def test_it_plays_in_both_languages_with_no_network(site, offline, bfs):
    offline.goto((site / "index.html").as_uri())
    offline.get_by_role("link", name="Search: the lessons").click()
    expect(offline.get_by_role("link", name="05 Depth-first search")).to_have_count(0)  # not there
    offline.get_by_role("link", name="04 Breadth-first search").click()
    for language, other in ("en", "中文"), ("zh", "English"):
        ai.set_language(language)
        screen = lectures_player(offline)
        screen.click("last")
        screen.click("back")
        screen.expect_tables(bfs, 15)
        offline.locator("nav").get_by_role("link", name=other).click()


def test_formulas_and_widgets_that_need_a_kernel(site, offline):
    offline.goto((site / "en/own.html").as_uri())
    expect(offline.locator("math")).to_have_text("P=e−Δ/T")
    expect(offline.locator("main")).to_contain_text("It costs $5.")
    expect(offline.locator(".ais-copy img")).to_be_visible()
    expect(offline.locator(".ais-needs-kernel")).to_contain_text("JupyterLab")


def test_it_has_no_solutions(site):
    assert not (site / "en/master.html").exists()
    html = (site / f"en/{HOMEWORK}.html").read_text(encoding="utf-8")
    assert "NotImplementedError" in html or "YOUR CODE" in html
    assert "SOLUTION" not in html


def test_it_overwrites_only_its_own_pages(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SystemExit, match="not a page of ours"):
        main(["site", str(tmp_path)])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_jupyterlabs_own_export_keeps_the_player(show, lab, notebook, page, bfs, tmp_path):
    show("ai.play(bfs)")
    path = lab.save(notebook)
    (tmp_path / "a.html").write_bytes(lab.request(f"nbconvert/html/{path}"))
    page.context.set_offline(True)
    page.goto((tmp_path / "a.html").as_uri())
    screen = Screen(page.frame_locator("iframe").locator(".ais-player"))
    screen.click("forward")
    screen.expect_tables(bfs, 1)
