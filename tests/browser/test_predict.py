"""A class predicts, in JupyterLab and in a saved page."""

import pytest
from cases import family_runs
from playwright.sync_api import expect

import aisearch as ai


def test_a_click_gets_a_verdict_a_reason_and_a_score(show):
    screen = show("ai.play(bfs, step=1, predict=True)")
    expect(screen.find("prompt")).to_have_text("Which node leaves OPEN next?")
    screen.node(4).click()
    screen.expect_step(2)
    expect(screen.find("words")).to_have_text(
        "✗ Wrong. OPEN is a queue, and node 2 had waited longest."
    )
    screen.row(3).click()
    screen.expect_step(3)
    expect(screen.find("words")).to_contain_text("✓ Right.")
    expect(screen.find("score")).to_have_text("Score: 1 of 2")
    screen.press("Home", "ArrowRight")
    screen.expect_step(1)
    screen.node(2).click()  # a second try does not count
    screen.expect_step(2)
    expect(screen.find("score")).to_have_text("Score: 1 of 2")


@pytest.mark.parametrize("name", family_runs())
def test_every_family_can_be_answered_in_a_saved_page(open_saved, name):
    ai.set_language("zh")
    player = ai.play(family_runs()[name], predict=True)
    step, question = min(player.film.scenes[0].questions.items())
    screen = open_saved(player, step=step)
    label = next(label for key, label, _ in question.choices if key == question.answer)
    screen.find("answers").get_by_role("button", name=label, exact=True).click()
    screen.expect_step(step + 1)
    expect(screen.find("words")).to_contain_text(question.reason)
    expect(screen.find("narration")).to_have_attribute("data-verdict", "right")


def test_a_comparison_waits_for_both_answers_and_hides_its_figures(open_saved, bfs, dfs):
    screen = open_saved(ai.compare(bfs, dfs, predict=True), step=2)
    expect(screen.find("verdict")).to_be_hidden()
    screen.node(3).first.click()
    screen.expect_step(2)
    screen.node(3).last.click()
    screen.expect_step(3)
    expect(screen.find("score")).to_have_text(["Score: 1 of 1", "Score: 0 of 1"])
    screen.press("End")
    expect(screen.find("verdict")).to_be_visible()
