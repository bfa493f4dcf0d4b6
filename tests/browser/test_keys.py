"""In our widgets a key works its control or steps the player, and never edits the notebook."""

import pytest
from playwright.sync_api import expect

# Each of these is one of JupyterLab's commands.
STRAY = [*"ddmbaxyr1", "ArrowLeft", "ArrowLeft", "ArrowUp", "Shift+ArrowDown", "Enter", "Control+b"]
CONTROLS = ":is(select, input, button, summary, [tabindex='0']):visible:not(:disabled)"
KINDS = 'all => all.map((c) => `${c.tagName} ${c.type} ${c.role} ${!c.closest(".ais-player")}`)'
LISTEN = """() => {
    const { commandExecuted } = jupyterapp.commands;
    if (!window.commands) commandExecuted.connect((_, { id }) => commands.push(id));
    window.commands = [];
}"""


@pytest.fixture
def commands(notebook):
    """Gives the commands that JupyterLab has run since it was last called."""

    def commands():
        ran = notebook.evaluate("window.commands")
        notebook.evaluate(LISTEN)
        return ran

    return commands


@pytest.mark.sweep(every=3)
@pytest.mark.parametrize(
    "code",
    [
        "ai.play(bfs, step=1)",
        "ai.explore(ai.GridMaze(['S.G', '...']), ai.depth_first)",
        "ai.explore(ai.Peaks(), ai.genetic, generations=2, population=4)",
        "ai.board(ai.TicTacToe(), depth=1)",
        "ai.cost_table()",
    ],
)
def test_no_key_on_any_control_reaches_jupyterlab(show, lab, notebook, commands, code):
    root = notebook.locator(".ais-widget, .ais-player").first

    def kinds_of_control():
        lab.run_cell(notebook, code)
        root.locator("select").first.wait_for()
        notebook.wait_for_function("!document.querySelector('.ais-widget:not([tabindex])')")
        if "explore" in code:  # its player is drawn after its menus
            root.locator(".ais-player button").first.wait_for()
        return root.locator(CONTROLS).evaluate_all(KINDS)

    def place_of(kind):
        kinds = kinds_of_control()  # afresh, since the keys change the controls
        for _ in range(100):  # each control is a widget that is drawn in its own time
            if kind in kinds:
                break
            notebook.wait_for_timeout(50)
            kinds = root.locator(CONTROLS).evaluate_all(KINDS)
        return kinds.index(kind)

    show("ai.play(bfs)")
    for kind in sorted(set(kinds_of_control())):  # one of each kind is enough
        root.locator(CONTROLS).nth(place_of(kind)).focus()
        commands()
        for key in STRAY:
            notebook.keyboard.press(key)
        assert commands() == [], kind


def test_a_menu_takes_up_and_down_and_leaves_the_rest_to_the_player(show, notebook):
    screen = show("ai.explore(puzzle, ai.depth_first, depth_limit=3)")
    screen.click("full_screen")
    notebook.wait_for_function("document.fullscreenElement")
    menu = notebook.get_by_label("Depth limit").first
    menu.press("ArrowDown")
    expect(screen.find("title")).to_contain_text("depth limit 4")
    for step, key in (1, "PageDown"), (2, "ArrowRight"), (1, "PageUp"):
        notebook.keyboard.press(key)
        screen.expect_step(step)
    expect(menu).to_have_value("4")
    notebook.get_by_label("Start", exact=True).press("PageDown")
    screen.expect_step(2)
    screen.find("speed").press("ArrowDown")
    expect(screen.find("speed")).to_have_value("500")
    for _ in range(2):
        notebook.keyboard.press("ArrowLeft")
    screen.expect_step(0)
    assert notebook.evaluate("document.fullscreenElement.matches('.ais-explorer')")
    screen.click("full_screen")


def test_keys_stay_in_when_the_focused_button_goes_away(lab, notebook, commands):
    lab.run_cell(notebook, "import aisearch as ai; ai.set_language('en'); ai.board(ai.Grundy(9))")
    notebook.locator(".ais-game").get_by_role("button", name="8+1").click()
    expect(notebook.locator(".ais-game")).to_contain_text("The computer played")
    commands()
    for key in STRAY:
        notebook.keyboard.press(key)
    assert commands() == []


@pytest.mark.parametrize("code", ["ai.play(bfs)", "ai.explore(puzzle, ai.breadth_first)"])
@pytest.mark.parametrize(
    ("key", "command"),
    [("Control+s", "docmanager:save"), ("Shift+Enter", "notebook:run-cell-and-select-next")],
)
def test_the_notebooks_own_keys_keep_their_meaning(show, notebook, commands, code, key, command):
    show(code)
    menu = notebook.locator(".jp-OutputArea select").first
    menu.focus()
    commands()
    menu.press(key)
    notebook.wait_for_function("command => commands.includes(command)", arg=command)


def test_escape_is_passed_on(show, notebook):
    screen = show("ai.play(bfs)")
    notebook.evaluate("addEventListener('keydown', ({ key }) => (window.passed = key))")
    screen.press("Escape")
    assert notebook.evaluate("window.passed") == "Escape"


def test_the_page_keys_change_no_setting_where_there_is_no_player(lab, notebook):
    lab.run_cell(notebook, "import aisearch as ai; ai.board(ai.TicTacToe(), depth=2)")
    menu = notebook.locator(".ais-game[tabindex]").get_by_label("Strength")
    menu.press("PageDown")
    expect(menu).to_have_value("2 plies ahead")


@pytest.mark.parametrize(
    "code", ["ai.play(bfs)", "ai.explore(puzzle, ai.breadth_first)", "ai.board(ai.TicTacToe())"]
)
def test_escape_hands_the_keys_back_to_the_notebook(show, lab, notebook, commands, code):
    show("ai.play(bfs)")
    lab.run_cell(notebook, code)
    notebook.locator(":is(.ais-widget, .ais-player)[tabindex] select").last.focus()
    notebook.keyboard.press("Escape")
    commands()
    notebook.keyboard.press("ArrowDown")
    notebook.wait_for_function("commands.includes('notebook:move-cursor-down')")


def test_after_tab_into_a_player_space_plays(show, notebook):
    screen = show("ai.play(bfs, step=15)")
    screen.press("Escape")
    for _ in range(20):  # through the cell's own controls
        notebook.keyboard.press("Tab")
        if screen.player.evaluate("player => player.matches(':focus-within')"):
            break
    notebook.keyboard.press(" ")
    screen.expect_step(16)


def test_a_page_of_its_own_keeps_the_keys_after_escape(open_saved, bfs):
    screen = open_saved(bfs)
    screen.press("Escape", "ArrowRight")
    screen.expect_step(1)
