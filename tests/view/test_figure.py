import warnings
from itertools import combinations

import matplotlib
import networkx as nx
import pytest
from cases import Own, graph
from matplotlib import pyplot

import aisearch as ai
from aisearch.view.figures.mpl_fonts import fonts


def texts(ax):
    return [text.get_text() for text in ax.texts]


def chain(*labels):
    return ai.solve(ai.GraphProblem(nx.path_graph(labels), labels[0], labels[-1]), ai.breadth_first)


def test_a_step_shows_only_what_is_there_by_then():
    run = chain("one", "two", "three")
    assert {"one", "two", "three"} & set(texts(ai.draw(run, step=1))) == {"one", "two"}
    assert "three" in texts(ai.draw(run))


def test_it_draws_on_the_given_axes_and_leaves_the_settings_alone(bfs):
    settings = dict(matplotlib.rcParams)
    _, (left, right) = pyplot.subplots(1, 2)
    assert ai.draw(bfs, step=3, ax=right) is right
    assert (len(pyplot.get_fignums()), texts(left)) == (1, [])
    assert "Step 3 of 16" in texts(right)
    assert dict(matplotlib.rcParams) == settings


@pytest.mark.parametrize("suffix", ["png", "pdf", "svg"])
def test_chinese_needs_no_font_on_the_machine(tmp_path, monkeypatch, suffix, caplog):
    manager = matplotlib.font_manager.fontManager
    own = [font for font in manager.ttflist if matplotlib.get_data_path() in font.fname]
    monkeypatch.setattr(manager, "ttflist", own)
    manager._findfont_cached.cache_clear()
    fonts.cache_clear()
    ai.set_language("zh")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each glyph that it lacks
        run = chain("王A", "王B1", "$\\nosuch$")
        ai.save(run, tmp_path / f"tree.{suffix}", show="both")
        board = ai.scoreboard(
            {"王家 $\\nosuch$": run.problem}, {"宽度 $\\nosuch$": ai.breadth_first}
        )
        for ax in ai.plot_open(run), ai.plot_depths(run), board.plot(), ai.draw_space(run.problem):
            ax.figure.savefig(tmp_path / f"chart.{suffix}")
    fonts.cache_clear()
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


def test_labels_stay_text(tmp_path):
    labels = ["$a_b$", r"$\nosuch$", "A&B", "=1+1"]
    ax = ai.draw(chain(*labels))
    ax.figure.savefig(tmp_path / "tree.png")  # as mathematics, the second would be an error
    assert set(labels) <= set(texts(ax))


def test_a_huge_run_is_drawn_in_part_and_says_so(long_dfs):
    assert "110,992" in " ".join(texts(ai.draw(long_dfs)))
    assert "110,992" not in " ".join(texts(ai.draw(long_dfs, step=3)))


def test_the_flowchart_follows_the_goal_test(bfs):
    late = ai.solve(bfs.problem, ai.breadth_first, goal_test="removal")
    assert "Is n a" in texts(ai.draw_flowchart(late))
    assert "Is n a" not in texts(ai.draw_flowchart(bfs))


def test_a_users_own_picture():
    class Lamps(Own):
        def draw_state(self, state, pen):
            pen.circle(0, 0, 9, "yellow" if state else "grey")
            pen.text(0, 20, f"lamp {state}")

    assert "lamp 1" in texts(ai.draw(ai.solve(Lamps(0, lambda n: [1], goal=1), ai.breadth_first)))
    Lamps.draw_state = lambda self, state, pen: pen.box(0, 0, 9, 9, "teal")
    with pytest.raises(ValueError, match="'blue'"):
        ai.draw_problem(Lamps(0, None))


def test_a_problem_is_drawn_with_its_costs_and_estimates():
    assert {"S", "G", "7", "h=4"} <= set(texts(ai.draw_problem(graph("SG7", S=4))))
    assert texts(ai.draw_problem(ai.examples.blocks())).count("A") == 2


def test_a_whole_state_space():
    assert texts(ai.draw_space(ai.examples.blocks())).count("A") == 13
    with pytest.raises(ValueError, match="more than 100 states"):
        ai.draw_space(ai.examples.eight_puzzle())


def test_a_problem_with_no_map(bfs):
    with pytest.raises(ValueError, match="no map"):
        ai.draw(bfs, show="map")


def test_a_subclass_with_other_states_has_a_tree_but_no_map():
    class WithKey(ai.GridMaze):
        def successors(self, state):
            return [("take", (*state[:2], "key"), 1)]

    run = ai.solve(WithKey("SG"), ai.breadth_first)
    assert ai.play(run).animation.show == "tree"


@pytest.mark.parametrize("pos", [(0, 0), (float("nan"), 1), "here"])
def test_odd_attributes_do_not_spoil_a_map(pos):
    roads = nx.Graph([("S", "G", {"via": "A1"})])
    nx.set_node_attributes(roads, {"S": pos, "G": (0, 0)}, "pos")
    assert {"S", "G"} <= set(texts(ai.draw_problem(ai.GraphProblem(roads, "S", "G"))))


def test_a_large_maze_is_drawn_whole():
    assert {"S", "G"} <= set(texts(ai.draw_problem(ai.GridMaze.random(99, 3))))


def test_a_state_space_has_the_cost_of_every_road():
    roads = nx.MultiGraph([("S", "G", {"weight": 5}), ("S", "G", {"weight": 2})])
    assert texts(ai.draw_space(ai.GraphProblem(roads, "S", "G"))).count("5, 2") == 1


def test_no_name_on_romanias_map_covers_a_distance_or_another_name():
    ax = ai.draw_problem(ai.examples.romania())
    ax.figure.canvas.draw()
    boxes = {text.get_text(): text.get_window_extent().padded(-2) for text in ax.texts}
    assert [(a, b) for a, b in combinations(boxes, 2) if boxes[a].overlaps(boxes[b])] == []


def test_a_salesmans_space_is_the_lectures_partial_tree():
    shown = texts(ai.draw_space(ai.examples.five_cities()))
    assert [words for words in shown if len(words) == 6 and words.isalpha()] == [
        "ABCDEA",
        "ABCEDA",
        "ABDCEA",
    ]
    assert [words for words in shown if words.startswith("Σ")] == ["Σ 375", "Σ 425", "Σ 475"]
    assert shown.count("…") == 5  # under AC, AD, AE, ABE and ABDE


def test_the_first_paths_of_a_space_too_large_to_list():
    assert "Σ" not in "".join(texts(ai.draw_space(ai.NQueens(6), paths=1)))
    assert texts(ai.draw_space(ai.examples.five_cities(), paths=1)).count("Σ 375") == 1
    with pytest.raises(ValueError, match="no paths to draw"):
        ai.draw_space(ai.NQueens(3), paths=1)
