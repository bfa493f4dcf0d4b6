"""On a page of 1366x640, no text is under 12 px, cut off, or on top of other text."""

import pytest
from lab import LAPTOP
from lesson_widgets import illegible, shown_widget, shown_widgets
from playwright.sync_api import expect
from refresh_notebooks import COURSE

from aisearch.core import events

LESSONS = [path.relative_to(COURSE).as_posix() for path in sorted(COURSE.glob("??/[01]*.ipynb"))]
CUSTOMS = """ai.Theorem([
    "∀x (Enters(x) ∧ ¬Vip(x) → ∃y (Searches(y, x) ∧ Officer(y)))",
    "∃x (Smuggler(x) ∧ Enters(x) ∧ ∀y (Searches(y, x) → Smuggler(y)))",
    "∀x (Smuggler(x) → ¬Vip(x))"], "∃x (Smuggler(x) ∧ Officer(x))")"""
TREE = "b = ai.board({}); b.move({!r}); b.tree.value = True; b.levels.value = {}; b"
# What the lessons ask a student to open.
OTHERS = {
    "proof": f"ai.play(ai.solve({CUSTOMS}, ai.resolution), algorithm='folded')",
    "two_levels": TREE.format("ai.TicTacToe()", 1, 2),
    "three_levels": TREE.format("ai.ConnectFour(), depth=4", 1, 3),
    "xiangqi": TREE.format("ai.Xiangqi(), depth=2", "h2e2", 1),
    "rival": "ai.explore(ai.examples.china_31(), ai.simulated_annealing, ai.hill_climbing)",
    "rival_curve": "ai.explore(ai.Peaks(), ai.simulated_annealing, ai.genetic)",
    "playout": "ai.play(ai.solve(ai.ConnectFour(), ai.monte_carlo), step=115)",
}


@pytest.fixture(scope="module", autouse=True)
def laptop_without_gliding(notebook):
    notebook.set_viewport_size(LAPTOP)
    notebook.emulate_media(reduced_motion="reduce")


@pytest.mark.sweep(every=11)
@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lessons_widgets_as_they_open_midway_and_at_their_last_step(lab, notebook, lesson):
    faults = {code: illegible(widget) for code, widget in shown_widgets(lab, notebook, lesson)}
    assert faults
    assert {code: found for code, found in faults.items() if found} == {}


@pytest.mark.parametrize("name", OTHERS)
def test_what_the_lessons_ask_a_student_to_open(lab, notebook, name):
    lab.run_cell(notebook, f"import aisearch as ai; ai.set_language('en')\n{OTHERS[name]}")
    faults = {code: illegible(widget) for code, widget in shown_widget(notebook, name)}
    assert f"{name}, at the end" in faults
    assert {code: found for code, found in faults.items() if found} == {}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_lectures_tree_shows_whole_with_its_boards(show, language):
    screen = show(f"ai.set_language({language!r}); ai.play(bfs, step=16)")
    screen.expect_step(16)
    expect(screen.player.locator(".ais-world .p-frame:visible")).to_have_count(27)
    assert screen.hidden(".ais-world .p-frame, .ais-table td, .ais-controls > button") == []
    # The algorithm has made room for it, but can be opened.
    rules = screen.player.locator(".ais-rule:visible")
    expect(rules).to_contain_text(["⑥"])
    assert screen.hidden(".ais-rule:visible") == []
    screen.find("tab").first.click()
    expect(rules).to_have_count(6)
    assert screen.out_of_sight([1, 3, 8, 16, 26]) == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_comparison_ends_with_the_order_of_expansion_on_both_sides(show, bfs, dfs, language):
    screen = show(f"ai.set_language({language!r}); ai.compare(bfs, dfs, step=21)")
    screen.expect_position(21)
    for tree, run in zip(screen.find("tree").all(), (bfs, dfs), strict=True):
        shown = tree.locator(".p-order:visible").evaluate_all(
            "all => all.map(text => [text.textContent, text.parentNode.dataset.key].map(Number))"
        )
        expanded = [event.node for event in run.history().events_of(events.EXPAND)]
        assert sorted(shown) == [[order, node] for order, node in enumerate(expanded, 1)]
    assert illegible(screen.player) == []


@pytest.mark.parametrize(
    ("style", "fault"),
    [("font-size: 11px", "11.0 px"), ("width: 9em", "cut off"), ("line-height: 3px", " is on ")],
)
def test_the_measure_finds_each_kind_of_fault(page, style, fault):
    box = "overflow: hidden; white-space: pre; padding: 9px"
    page.set_content(f'<p style="{box}; {style}">{"A line of some length. " * 2}\nAnother</p>')
    assert [fault in found for found in illegible(page.locator("p"))][:1] == [True]
