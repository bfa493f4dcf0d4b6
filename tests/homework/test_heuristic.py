import networkx as nx
import pytest
from cases import graph

import aisearch as ai

PUZZLE = ai.SlidingPuzzle("450 123")


def test_an_admissible_heuristic_passes_and_its_saving_is_told():
    report = ai.check_heuristic(PUZZLE.manhattan, PUZZLE)
    mine, blind = (ai.solve(PUZZLE, ai.a_star, heuristic=h).stats.generated for h in (None, "zero"))
    assert (report.passed, report.score) == (True, 1)
    assert f"generates {mine} nodes with it and {blind} with h = 0" in report.text
    assert "All 360 states" in report.text


def test_the_state_that_breaks_admissibility():
    with_blank = lambda board: sum(a != b for a, b in zip(board, PUZZLE.goal, strict=True))  # noqa: E731
    report = ai.check_heuristic(with_blank, PUZZLE)
    assert not report.passed
    assert ") = 2, but a goal can be reached from there at a cost of 1." in report.text


def test_the_edge_that_breaks_consistency():
    problem = graph("SA1 SB3 AB1 BG3", A=4)
    report = ai.check_heuristic(problem.heuristic, problem)
    assert report.passed
    assert "from A to B, h falls from 4 to 0, but the edge costs only 1" in report.text
    assert ai.check_heuristic(problem.heuristic, problem, consistent=True).fault == "inconsistent"


def test_the_cheaper_of_two_roads_is_the_true_cost():
    roads = nx.MultiDiGraph([("S", "G", {"weight": 5}), ("S", "G", {"weight": 2})])
    assert (
        ai.check_heuristic({"S": 3, "G": 0}, ai.GraphProblem(roads, "S", "G")).fault
        == "overestimate"
    )


def test_rounding_noise_is_no_overestimate():
    maze = ai.GridMaze.random(15, 15, openness=1, neighbours=8)
    assert ai.check_heuristic(maze.octile, maze, consistent=True).passed
    assert not ai.check_heuristic(maze.manhattan, maze).passed


def test_a_space_that_can_only_be_sampled():
    far = ai.SlidingPuzzle("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", range(16))  # Korf's 12th
    report = ai.check_heuristic(far.misplaced, far, max_states=2000)
    assert (report.passed, "only a sample" in report.text, "Admissible" in report.text) == (
        True,
        True,
        False,
    )
    assert not ai.check_heuristic(
        lambda board: 2 * far.misplaced(board), far, max_states=2000
    ).passed


def test_an_exercise_may_ask_for_a_strong_one():
    most = ai.solve(PUZZLE, ai.a_star).stats.generated
    assert ai.check_heuristic(PUZZLE.manhattan, PUZZLE, most_nodes=most).passed
    assert ai.check_heuristic(PUZZLE.misplaced, PUZZLE, most_nodes=most).fault == "weak"


def endless(board):
    while board[0] == 1:
        pass
    return 0


@pytest.mark.parametrize(
    ("h", "fault"),
    [
        (None, "blank"),
        (lambda board: None, "blank"),
        (lambda board: 1 / board[0] * 0, "crash"),
        (endless, "endless"),
        (lambda board: -1, "illegal"),
        (lambda board: "far", "illegal"),
    ],
)
def test_a_heuristic_that_gives_no_estimate(h, fault):
    report = ai.check_heuristic(h, PUZZLE)
    assert (report.fault, report.score) == (fault, 0)


@pytest.mark.long
def test_marks_follow_how_much_the_heuristic_knows():
    puzzle = ai.SlidingPuzzle("0476 3215", goal="1234 5670")

    def score(h):
        return ai.check_heuristic(h, puzzle, most_nodes=300).score

    with_blank = score(lambda board: sum(a != b for a, b in zip(board, puzzle.goal, strict=True)))
    assert score(lambda board: 999) == score(lambda board: 999 * (board != puzzle.goal)) == 0
    assert score(lambda board: 0) == 0.1 < with_blank < score(puzzle.misplaced) < 1
    assert score(lambda board: int(board != puzzle.goal)) < 0.2


def test_a_late_fault_names_its_own_state_and_each_call_has_its_own_lines():
    problem = ai.GridMaze(["S" + "." * 1_500 + "G"])

    def h(cell):
        for _ in range(100):  # together, the calls run more lines than one call may
            pass
        while cell == (1_234, 0):
            pass
        return 0

    report = ai.check_heuristic(h, problem)
    assert (report.fault, "(1234,0)" in report.text) == ("endless", True)


def test_each_call_of_h_has_its_own_memory():
    kept = []

    def h(cell):
        kept.append(b"x" * 300_000)  # 90 MB in all
        return 0

    assert ai.check_heuristic(h, ai.GridMaze(["S" + "." * 300 + "G"])).passed
