"""Homework in real JupyterLab."""

from corpus import BFS, PREAMBLE
from playwright.sync_api import expect

import aisearch as ai
from aisearch.homework.rows import rows_of


def test_a_failed_check_shows_both_runs_where_they_part(show, python, notebook):
    python(PREAMBLE + BFS.replace("popleft()", "pop()"))
    screen = show("ai.check(search, like=ai.breadth_first)")
    expect(notebook.locator(".jp-OutputArea")).to_contain_text("OPEN is used as a stack")
    screen.expect_step(3)
    expect(screen.find("queue").first).to_contain_text("OPEN (inferred)")


def test_a_students_own_line_is_lit(show, python):
    python(PREAMBLE + BFS)
    screen = show("ai.play(ai.solve(puzzle, search), step=2)")
    expect(screen.player.locator('.ais-code[data-role="now"]')).to_contain_text(
        "problem.successors(state)"
    )
    assert screen.hidden(".ais-caption") == []


def test_a_student_fills_in_the_tables(lab, notebook):
    lab.run_cell(notebook, "import aisearch as ai; ai.exercise(ai.a_star, student='2026001')")
    blanks, message = notebook.locator(".ais-blanks input"), notebook.get_by_role("status")
    rows = rows_of(ai.exercise(ai.a_star, student="2026001").run)
    for n, cell in enumerate(cell for row in rows for cell in row):
        blanks.nth(n).fill(" ".join(cell))
    notebook.get_by_role("button", name="Check", exact=True).click()
    expect(message.filter(has_text="Right")).to_contain_text(f"all {len(rows)} steps")
    blanks.nth(3).fill("S")
    notebook.get_by_role("button", name="Check", exact=True).click()
    expect(message.filter(has_text="wrong")).to_contain_text("Step 2 is the first that is wrong")
