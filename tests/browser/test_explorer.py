"""The explorer and the cost table in real JupyterLab."""

from playwright.sync_api import expect

import aisearch as ai


def test_the_explorer_searches_again(show, notebook):
    def choose(name, label):
        notebook.locator(f".ais-field-{name} select").first.select_option(label=label)

    def type_start(board):
        notebook.locator(".ais-field-start input").fill(board)
        notebook.keyboard.press("Enter")

    screen = show("ai.explore(puzzle, ai.depth_first, depth_limit=4)")
    choose("depth_limit", "3")
    expect(screen.find("counter")).to_have_text("Step 0 of 21")
    choose("order", "left, up, down, right")
    choose("goal_test", "on removal")
    title = "Depth-first search (left, up, down, right; depth limit 3; goal test on removal)"
    expect(screen.find("title")).to_have_text(title)
    type_start("283 104 766")
    expect(notebook.locator(".ais-message")).to_contain_text("Missing: 5. Too many: 6.")
    type_start("1 2 3/8 4 _/7 6 5")
    expect(notebook.locator(".ais-message")).not_to_contain_text("Missing")
    expect(screen.row(1)).to_contain_text("123 840 765")
    screen.press("End")
    screen.expect_tables(
        ai.solve(
            ai.SlidingPuzzle("123 840 765", "123 804 765", "LUDR"),
            ai.depth_first,
            depth_limit=3,
            goal_test="removal",
        ),
        2,
    )


def test_a_tile_slides_when_clicked(show, notebook):
    screen = show("ai.explore(puzzle, ai.breadth_first)")
    notebook.locator('.ais-board [data-key="8"]').click()
    expect(screen.row(1)).to_contain_text("203 184 765")
    expect(notebook.locator(".ais-message")).to_contain_text("Solved in 3 moves")


def test_a_click_builds_a_wall_or_moves_the_goal(show, notebook):
    show("ai.explore(ai.GridMaze(['S.G', '...']), ai.a_star)")
    message = notebook.locator(".ais-message")
    for cell, told in ("1,0", "Solved in 4 moves"), ("0,0", "start (0, 0) is inside a wall"):
        notebook.locator(f'.ais-board [data-key="{cell}"]').click()
        expect(message).to_contain_text(told)
    notebook.locator(".ais-field-tool").get_by_role("button", name="Goal").click()
    notebook.locator('.ais-board [data-key="0,1"]').click()
    expect(message).to_contain_text("Solved in 1 move")


def test_a_rival_can_be_chosen_in_full_screen(show, notebook):
    screen = show("ai.explore(ai.examples.romania(), ai.a_star)")
    screen.click("full_screen")
    notebook.wait_for_function("document.fullscreenElement?.matches('.ais-explorer')")
    notebook.locator(".ais-field-strategy select").last.select_option(label="Greedy search")
    expect(screen.find("verdict")).to_contain_text("450")
    screen.click("full_screen")
    notebook.wait_for_function("!document.fullscreenElement")


def test_the_cost_tables_sliders(lab, notebook):
    lab.run_cell(notebook, "import aisearch as ai; ai.set_language('en'); ai.cost_table()")
    output = notebook.locator(".jp-OutputArea")
    expect(output).to_contain_text("Time on this computer")
    output.locator(".noUi-handle").first.press("ArrowLeft")
    expect(output.locator("tbody td").nth(1)).to_have_text("91")
