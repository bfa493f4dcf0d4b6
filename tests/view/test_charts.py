from functools import partial

import pytest
from cases import STRATEGIES, Own, graph

import aisearch as ai


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_open_over_time(strategy):
    run = ai.solve(graph("SA1 SB3 AB1 BG3", A=4), strategy)
    (line,) = ai.plot_open(run).lines
    assert list(line.get_ydata()) == [len(run.open_table(n)) for n in range(run.stats.steps + 1)]


def test_nodes_by_depth(bfs, dfs):
    ax = ai.plot_depths(bfs, dfs, log=True)
    assert list(ax.lines[0].get_ydata()) == [1, 4, 8, 8, 6]
    names = [text.get_text() for text in ax.get_legend().get_texts()]
    assert names == ["Breadth-first search", "Depth-first search (depth limit 5)"]


def test_a_scoreboard():
    problems = {"tree": ai.examples.first_trace(), "two": [graph("SG"), graph("SA AG")]}
    board = ai.scoreboard(problems, [ai.breadth_first, partial(ai.depth_first, depth_limit=1)])
    assert board[0][:8] == ("tree", "Breadth-first search", "", 3, 3, 10, 5, 5)
    assert sum(board[0].branching ** n for n in range(4)) == pytest.approx(10)
    assert (board[2].moves, board[2].branching) == (1.5, 1)
    assert (board[3].result, board[3].moves) == ("cut off (1/2)", None)
    assert list(board.plot().lines[0].get_ydata()) == [10, 2.5]


def test_the_cost_table():
    table = ai.cost_table()
    assert table.cells()[1] == ["2", "111", "0.0111 s", "111 kB"]
    assert table.cells()[5] == ["10", "11,111,111,111", "12.9 days", "11.1 TB"]
    table.fields["branching"].value = 2
    table.fields["rate"].value = 100
    assert "<td>14</td><td>32,767</td><td>5.46 min</td><td>32.8 MB</td>" in table.table.value
    assert "on this computer" in table.table.value
    assert "on this computer" not in repr(table)


@pytest.mark.parametrize("goal_test", ["generation", "removal"])
def test_the_cost_table_is_what_a_search_generates(goal_test):
    tree = Own((), lambda path: [(*path, n) for n in range(3)], goal=(2,) * 4)
    generated = ai.solve(tree, ai.breadth_first, goal_test=goal_test).stats.generated
    assert ai.cost_table(branching=3, goal_test=goal_test).cells()[2][1] == str(generated)
