"""The lecture's worked examples, beside the 8-puzzle."""

import networkx as nx
import pytest
from cases import closed

import aisearch as ai
from aisearch import examples


@pytest.mark.parametrize(
    ("strategy", "order"),
    [(ai.breadth_first, "A B1 B3 B2 C1 C2 D1 E1"), (ai.depth_first, "A B1 C1 C2 F1 B3 D1 B2 E1")],
)
def test_the_family_tree(strategy, order):
    run = ai.solve(examples.family_tree(), strategy, goal_test="removal")
    assert (closed(run), run.path) == (order, ["A", "B2", "E1"])


def test_nobody_is_his_own_descendant():
    assert ai.solve(examples.family_tree(lifespan=47), ai.breadth_first).outcome == "exhausted"


def test_the_blocks():
    run = ai.solve(examples.blocks(), ai.breadth_first)
    assert (run.actions, run.stats.generated) == (
        ["MOVE(A, Table)", "MOVE(B, C)", "MOVE(A, B)"],
        11,
    )
    (tower,) = (n for n, state in run.graph.nodes(data="state") if state == (("C", "A", "B"),))
    assert [kind for *_, kind in run.graph.out_edges(tower, data="kind")] == ["duplicate"]


def test_the_five_cities():
    salesman = examples.five_cities()
    assert [salesman.length("ABCDEA"[:n]) for n in range(2, 7)] == [100, 150, 250, 300, 375]
    assert [salesman.length(tour) for tour in ("ABCEDA", "ABDCEA", "ACBDEA")] == [425, 475, 375]
    assert ai.solve(salesman, ai.uniform_cost).cost == 375
    tours = ai.solve(salesman, ai.backtracking, all_solutions=True).solutions
    assert len(tours) == 24
    assert 525 not in [salesman.length(path[-1]) for path in tours]


def test_the_junction_maze():
    run = ai.solve(examples.junction_maze(), ai.breadth_first)
    assert run.actions == ["N", "N", "E", "E"]
    assert run.path == [(1, 1), (2, 3), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("problem", "moves", "states"),
    [
        (examples.water_jugs(), 6, 14),
        (examples.missionaries(), 11, 16),
        (examples.blocks(), 3, 13),
        (examples.four_queens(), 4, 17),
    ],
    ids=repr,
)
def test_shortest_solutions_and_state_spaces(problem, moves, states):
    assert ai.solve(problem, ai.breadth_first).cost == moves
    assert len(ai.state_space(problem)) == states


def test_a_state_space_that_is_too_large():
    with pytest.raises(ValueError, match="more than 100 states"):
        ai.state_space(examples.eight_puzzle(), max_states=100)


def test_romania_is_the_textbooks(data, published):
    ours = examples.romania()
    assert nx.utils.edges_equal(
        ours.graph.edges(data=True), ai.read_graph(data / "romania/roads.csv").edges(data=True)
    )
    theirs = {row["city"]: int(row["km"]) for row in published("romania/sld_to_bucharest.csv")}
    assert {city: ours.heuristic(city) for city in ours.graph} == theirs


def test_romanias_estimates_are_not_used_for_another_goal():
    graph = examples.romania().graph
    for start in graph:
        run = ai.solve(examples.romania(start, "Timisoara"), ai.a_star)
        assert run.cost == nx.dijkstra_path_length(graph, start, "Timisoara")


def test_random_puzzles_have_the_depth_asked_for():
    puzzles = examples.random_puzzles(9, count=5, seed=1)
    assert [ai.solve(puzzle, ai.breadth_first).cost for puzzle in puzzles] == [9] * 5
    assert len({puzzle.start for puzzle in puzzles}) == 5
    assert (
        repr(puzzles)
        == repr(examples.random_puzzles(9, 5, 1))
        != repr(examples.random_puzzles(9, 5, 2))
    )
