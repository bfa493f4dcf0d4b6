"""The picture keeps in sight what is spoken of, and its legend lists only what shows."""

import pytest
from lesson_widgets import ILLEGIBLE
from playwright.sync_api import expect

import aisearch as ai

IN_A_NOTEBOOK = {"width": 932, "height": 514}  # a player's room in JupyterLab, on a laptop
PUZZLE = ai.SlidingPuzzle("283 164 705", goal="123 804 765")
PLAYERS = {
    "puzzle": lambda: ai.play(ai.solve(PUZZLE, ai.breadth_first)),
    "choices": lambda: ai.play(ai.solve(ai.examples.five_cities(), ai.uniform_cost), predict=True),
    "backtracking": lambda: ai.play(ai.solve(ai.NQueens(5), ai.backtracking)),
    "two_sided": lambda: ai.play(ai.solve(ai.examples.romania(), ai.bidirectional), show="tree"),
    "and_or": lambda: ai.play(ai.solve(ai.Hanoi(4), ai.and_or_depth_first)),
    "game": lambda: ai.play(ai.solve(ai.TicTacToe(), ai.alpha_beta, depth=2)),
}


@pytest.fixture(autouse=True)
def small_and_still(page):
    page.set_viewport_size(IN_A_NOTEBOOK)
    page.emulate_media(reduced_motion="reduce")


@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("name", PLAYERS)
def test_every_named_node_and_every_choice_is_in_sight_at_every_step(open_saved, name):
    player = PLAYERS[name]()
    (scene,) = player.animation.scenes
    screen = open_saved(player)
    for step, frame in enumerate(scene.steps):
        screen.expect_position(step)
        wanted = list(frame.named)
        if step in scene.questions:
            wanted += [number for number, _, _ in scene.questions[step].choices]
        assert screen.out_of_sight(wanted) == [], step
        assert screen.player.evaluate(ILLEGIBLE) == [], step
        screen.press("ArrowRight")
    solution = screen.keys('.ais-tree .ais-layer-nodes > [data-role="solution"]')
    assert solution
    assert screen.out_of_sight(solution) == []


def test_children_that_stand_far_apart_move_closer_and_keep_their_boards(open_saved):
    screen = open_saved(PLAYERS["puzzle"](), step=1)
    expect(screen.player.locator(".ais-world .p-label:visible")).to_have_count(4 * 8)
    assert screen.hidden(".ais-world .p-frame:visible") == []
    board = screen.node(2).locator(".p-frame").bounding_box()
    assert board["width"] == pytest.approx(board["height"], rel=0.15)


def test_a_tag_answers_a_question(open_saved):
    player = PLAYERS["choices"]()
    answer = player.animation.scenes[0].questions[4].answer
    screen = open_saved(player, step=4)
    screen.player.locator(f'.ais-tags > [data-key="{answer}"]').click()
    expect(screen.find("score")).to_have_text("Score: 1 of 1")


def test_the_legend_lists_only_what_shows(open_saved):
    run = ai.solve(PUZZLE, ai.breadth_first)
    screen = open_saved(ai.compare(run, run), step=26)
    samples = screen.player.locator(".ais-sample:visible")
    order = samples.filter(has_text="order of expansion")
    expect(samples).to_have_count(6)
    screen.click("fit")  # then the nodes show only their names
    expect(screen.player.locator(".ais-tree .p-order:visible")).to_have_count(0)
    expect(order).to_have_count(0)
    screen.click("follow")
    screen.click("follow")  # which leaves the scale to the player again
    expect(order).to_have_count(1)
