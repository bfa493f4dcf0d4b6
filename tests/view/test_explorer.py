import pytest
from cases import STRATEGIES, Own, graph

import aisearch as ai

EXAMPLES = (
    "a_star_puzzle family_tree blocks five_cities junction_maze grid_maze four_queens romania"
)


def runs(explorer):
    return explorer.player.film.runs


@pytest.mark.parametrize("name", [*EXAMPLES.split(), "water_jugs", "missionaries"])
def test_every_example_can_be_explored_with_every_strategy(name):
    ai.set_language("zh")
    problem = getattr(ai.examples, name)()
    explorer = ai.explore(problem, ai.depth_first, max_nodes=30)
    for strategy in STRATEGIES:
        explorer.choosers[0].fields["strategy"].value = strategy
        if "heuristic" in explorer.choosers[0].takes() and not hasattr(problem, "heuristic"):
            assert "uniform_cost" in explorer.message.value
        else:  # the problem has been rebuilt from the controls
            assert repr(runs(explorer)[0]) == repr(ai.solve(problem, strategy, max_nodes=30))


def test_each_side_has_its_own_options():
    explorer = ai.explore(ai.examples.a_star_puzzle(), ai.a_star, ai.a_star, heuristic="misplaced")
    left, right = (chooser.fields for chooser in explorer.choosers)
    right["heuristic"].value = "manhattan"
    assert [run.stats.generated for run in runs(explorer)] == [14, 12]
    assert "(h = Manhattan distance): cost 5, 5 expanded." in explorer.message.value
    assert (left["ties"].layout.display, left["depth_limit"].layout.display) == (None, "none")
    right["strategy"].value = None
    assert "Solved in 5 moves" in explorer.message.value


def test_a_bad_choice_is_shown_and_the_player_stays():
    explorer = ai.explore(ai.examples.eight_puzzle(), depth_limit=4)
    player = explorer.player
    explorer.editor.fields["start"].value = "<b>"
    assert "&lt;b&gt;" in explorer.message.value
    assert explorer.player is player


def test_sliding_a_tile():
    explorer = ai.explore(ai.examples.eight_puzzle(), ai.breadth_first)
    for tile in "2", "8", "2":  # at first, 2 is not beside the blank
        explorer.editor.board.click(tile)
    assert explorer.editor.fields["start"].value == "023 184 765"
    assert runs(explorer)[0].cost == 2


def test_clicking_walls_and_ends():
    explorer = ai.explore(ai.GridMaze("S.G\n..."), ai.uniform_cost)
    click, tool = explorer.editor.board.click, explorer.editor.tools["tool"]
    click("0,0")
    assert "inside a wall" in explorer.message.value
    for use, cell, cost in (
        ("#", "1,0", 4),
        ("5", "1,1", 8),
        ("goal", "0,1", 1),
        ("start", "2,1", 6),
    ):
        tool.value = use
        click(cell)
        assert runs(explorer)[0].cost == cost


def test_picking_another_goal_drops_the_estimates_and_says_so():
    explorer = ai.explore(ai.examples.romania(), ai.a_star)
    explorer.editor.fields["goal"].value = "Craiova"
    assert runs(explorer)[0].cost == 366
    assert "estimates were for the goal Bucharest" in explorer.message.value


def test_a_users_own_problem_and_heuristic():
    explorer = ai.explore(Own(0, lambda n: [n + 1], goal=3), ai.greedy, heuristic=lambda n: 3 - n)
    explorer.choosers[0].fields["strategy"].value = ai.a_star
    assert [row.h for row in runs(explorer)[0].closed_table()] == [3, 2, 1, 0]


def test_an_option_that_nothing_takes():
    with pytest.raises(TypeError, match="no option 'limit'"):
        ai.explore(graph("SG"), limit=3)


def test_a_first_choice_that_fails_is_shown_too():
    explorer = ai.explore(ai.examples.water_jugs(), ai.a_star)
    assert "use uniform_cost" in repr(explorer)
    explorer.choosers[0].fields["heuristic"].value = "zero"
    assert runs(explorer)[0].cost == 6
