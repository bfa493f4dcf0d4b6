import sys

import pytest
from corpus import A_STAR, BETTER, BFS, LAZY, PATHS, RIGHT, STACK, UCS, WRONG, written

import aisearch as ai


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_solution_passes(name):
    like, *source = RIGHT[name]
    report = ai.check(written(*source), like=like)
    assert (report.passed, report.score) == (True, 1), report


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solution_is_told_why(name):
    fault, cause, like, *source = WRONG[name]
    ai.set_language("zh" if len(name) % 2 else "en")
    report = ai.check(written(*source), like=like)
    assert (report.passed, report.fault, report.cause) == (False, fault, cause), report
    assert 0 <= report.score <= 0.8
    assert not report.player or len(report.player().film.runs) == 2


def test_it_shows_the_smallest_graph_and_opens_where_the_runs_part():
    report = ai.check(written(BFS, *STACK), like=ai.breadth_first)
    assert "Edges: S→A, A→G, S→B, B→C, C→G." in report.text
    player = report.player()
    theirs, ours = player.film.runs
    assert (theirs.path, ours.path) == ([*"SBCG"], [*"SAG"])
    assert player.step == player.parting_step == 3  # beside a search that also tries B first


def test_runs_that_differ_only_in_a_pointer_open_where_it_differs():
    player = ai.check(written(UCS, BETTER, ""), like=ai.uniform_cost).player()
    assert (player.step, player.last_step) == (2, 3)


def test_a_crash_shows_the_students_own_line():
    report = ai.check(written(BFS, "parent[child] = state", "heapq.heappop([])"), ai.breadth_first)
    assert "IndexError" in report.text
    assert "In search, line 16:  heapq.heappop([])" in report.text


@pytest.mark.parametrize(("source", "goal_test"), [(BFS, "removal"), (PATHS, "generation")])
def test_an_exercise_may_fix_the_goal_test(source, goal_test):
    (other,) = {"removal", "generation"} - {goal_test}
    assert ai.check(written(source), like=ai.breadth_first, goal_test=goal_test).passed
    assert ai.check(written(source), ai.breadth_first, goal_test=other).cause == f"test_on_{other}"


def test_an_exercise_may_fix_the_ties():
    assert ai.check(written(LAZY), like=ai.uniform_cost, ties="fifo").passed
    assert ai.check(written(LAZY), like=ai.uniform_cost, ties="lifo").cause == "ties"


def test_a_higher_rung_scores_more():
    changes = [
        ("return path", "return path[::-1]"),
        (BETTER, ""),
        (" + problem.heuristic(child)", ""),
    ]
    scores = [ai.check(written(A_STAR, *change), like=ai.a_star).score for change in changes]
    assert 0 < scores[0] < scores[1] < scores[2] < 1


def test_a_report_prints_raises_and_gives_points(capsys):
    report = ai.check(written(UCS, BETTER, ""), like=ai.uniform_cost)
    with pytest.raises(AssertionError, match="cheaper route"):
        report.raise_if_failed()
    assert report.points(10) == pytest.approx(10 * report.score)
    assert capsys.readouterr().out == f"{report}\n"
    assert "&lt;b&gt;" in ai.check(lambda problem: "<b>", ai.breadth_first)._repr_html_()


def test_it_leaves_a_debuggers_trace_function_in_place():
    before, tracer = sys.gettrace(), lambda *_: None
    sys.settrace(tracer)
    ai.check(written("def search(problem):\n    while True: pass"), like=ai.breadth_first)
    after = sys.gettrace()
    sys.settrace(before)
    assert after is tracer


def test_exit_does_not_end_the_check_but_ctrl_c_does():
    def interrupted(problem):
        raise KeyboardInterrupt

    assert ai.check(lambda problem: sys.exit(), like=ai.breadth_first).fault == "crash"
    with pytest.raises(KeyboardInterrupt):
        ai.check(interrupted, like=ai.breadth_first)


def test_bad_calls():
    assert "no brackets" in ai.check(["S", "G"], like=ai.breadth_first).text
    with pytest.raises(ValueError, match="breadth_first, depth_first"):
        ai.check(written(BFS), like="bfs")
    with pytest.raises(TypeError, match="no option 'ties'"):
        ai.check(written(BFS), like=ai.breadth_first, ties="fifo")
