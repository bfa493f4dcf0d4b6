"""The course, as `aisearch lab` opens it."""

import urllib.error
import urllib.request

import pytest
from lab import cell_with
from playwright.sync_api import expect
from screen import Screen

import aisearch as ai

pytestmark = pytest.mark.exhaustive


def test_it_opens_on_the_index_and_the_links_work(lab, page):
    page.goto(f"{lab.url}?token={lab.token}")
    page.get_by_role("link", name="04 Breadth-first search").click()
    expect(page.get_by_role("heading", name="04 Breadth-first search")).to_be_visible()
    expect(cell_with(page, "ai.play(bfs)").locator("img")).to_be_visible()  # before it is run


def test_it_keeps_the_token_and_the_loopback_address(lab):
    assert lab.info["hostname"] in ("localhost", "127.0.0.1")
    assert len(lab.token) >= 32
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(lab.url + "api/contents")


def test_a_teacher_plays_the_lecture(lab, page, bfs):
    ai.set_language("zh")
    lab.open(page, "zh/04_breadth_first.ipynb")
    lab.run_all(page)
    screen = Screen(cell_with(page, "ai.play(bfs)").locator(".ais-player"))
    screen.find("speed").select_option("4×")
    screen.play()
    screen.expect_tables(bfs, 16)
    for step in 15, 14:
        screen.click("back")
        screen.expect_tables(bfs, step)
    lab.end_sessions()


def test_a_teacher_plays_both_strategies_side_by_side(lab, page):
    lab.open(page, "en/06_bfs_vs_dfs.ipynb")
    lab.run_all(page)
    screen = Screen(cell_with(page, "ai.compare(bfs, dfs)").locator(".ais-player"))
    screen.find("speed").select_option("20×")
    screen.play()
    screen.expect_position(21)
    screen.click("back")
    expect(screen.find("counter")).to_have_text(["Step 16 of 16", "Step 20 of 21"])
    lab.end_sessions()


def test_a_students_own_slider_shows_the_graph_growing(lab, page):
    lab.open(page, "en/02_graph_search.ipynb")
    lab.run_all(page)
    cell = cell_with(page, "def draw_step")
    picture, pictures = cell.locator(".jp-RenderedImage img"), set()
    for key, step in ("ArrowRight", "4"), ("ArrowLeft", "3"), ("ArrowLeft", "2"):
        before = picture.get_attribute("src")
        cell.locator(".noUi-handle").press(key)
        expect(cell.locator(".widget-readout")).to_have_text(step)
        expect(picture).not_to_have_attribute("src", before)
        pictures.add(picture.get_attribute("src"))
    assert len(pictures) == 3
    lab.end_sessions()
