import warnings

import matplotlib
import networkx as nx
import pytest
from matplotlib import pyplot

import aisearch as ai


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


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
    from aisearch.view.figure import fonts

    manager = matplotlib.font_manager.fontManager
    own = [font for font in manager.ttflist if matplotlib.get_data_path() in font.fname]
    monkeypatch.setattr(manager, "ttflist", own)
    manager._findfont_cached.cache_clear()
    fonts.cache_clear()
    ai.set_language("zh")
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # matplotlib warns of each glyph that it lacks
        ai.save(chain("王A", "王B1"), tmp_path / f"tree.{suffix}")
    fonts.cache_clear()
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


def test_labels_stay_text(tmp_path):
    labels = ["$a_b$", r"$\nosuch$", "A&B", "=1+1"]
    ax = ai.draw(chain(*labels))
    ax.figure.savefig(tmp_path / "tree.png")  # as mathematics, the second would be an error
    assert set(labels) <= set(texts(ax))


def test_a_huge_run_is_drawn_in_part_and_says_so(long_dfs):
    assert "110,992" in " ".join(texts(ai.draw(long_dfs)))


def test_the_flowchart_follows_the_goal_test(bfs):
    late = ai.solve(bfs.problem, ai.breadth_first, goal_test="removal")
    assert "Is n a" in texts(ai.draw_flowchart(late))
    assert "Is n a" not in texts(ai.draw_flowchart(bfs))
