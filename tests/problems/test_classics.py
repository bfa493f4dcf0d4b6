"""Blocks, jugs, the river, queens and the salesman, beyond the lecture's own instances."""

import networkx as nx
import pytest

import aisearch as ai

PROBLEMS = [
    ai.BlocksWorld("DA CB", "ABCD"),
    ai.examples.five_cities(),
    ai.SlidingPuzzle("123 450", "123 405"),
    ai.GridMaze.random(8, 6, seed=1, openness=0.5, rough=0.3),
    ai.GridMaze.random(7, 7, seed=2, openness=0.7, rough=0.3, neighbours=8),
    *(ai.MissionariesAndCannibals(n, boat) for n in (1, 3, 5, 6) for boat in (1, 2, 3, 4)),
]


@pytest.mark.parametrize("problem", PROBLEMS, ids=repr)
def test_built_in_heuristics_never_overestimate(problem):
    space = ai.state_space(problem)
    goals = {n for n, goal in space.nodes(data="goal") if goal}
    truth = (
        nx.multi_source_dijkstra_path_length(space.reverse(), goals, weight="cost") if goals else {}
    )
    names = [
        n for n in problem.heuristics if n != "manhattan" or getattr(problem, "neighbours", 4) == 4
    ]
    for h in [problem.heuristic, *(getattr(problem, name) for name in names)]:
        assert h(problem.start) > 0
        assert all(h(space.nodes[n]["state"]) <= cost + 1e-9 for n, cost in truth.items())


@pytest.mark.parametrize(("blocks", "states"), [("A", 1), ("AB", 3), ("ABCD", 73), ("ABCDE", 501)])
def test_any_number_of_blocks(blocks, states):
    assert len(ai.state_space(ai.BlocksWorld(blocks, blocks))) == states  # OEIS A000262


@pytest.mark.parametrize(
    "typed", ["C AB", "ＡＢ，Ｃ", "A/B C", ["AB", "C"], [["C"], ["A", "B"], []]]
)
def test_blocks_as_people_type_them(typed):
    assert ai.BlocksWorld(typed, "ABC").start == (("A", "B"), ("C",))


def test_blocks_with_long_names_read_back():
    blocks = ai.BlocksWorld([["red"], ["blue"]], "red/blue")
    assert ai.solve(blocks, ai.breadth_first).actions == ["MOVE(red, blue)"]
    assert eval(repr(blocks), vars(ai)).start == blocks.start


@pytest.mark.parametrize(
    ("n", "boat", "crossings"), [(2, 2, 5), (4, 2, None), (5, 3, 11), (6, 3, None)]
)
def test_other_rivers(n, boat, crossings):
    assert ai.solve(ai.MissionariesAndCannibals(n, boat), ai.breadth_first).cost == crossings


def test_other_jugs():
    assert ai.solve(ai.WaterJugs([5, 3], goal=4), ai.breadth_first).cost == 6
    assert ai.solve(ai.WaterJugs((6, 4), goal=3), ai.breadth_first).outcome == "exhausted"
    assert ai.solve(ai.WaterJugs((4, 3), [0, 3], start=[4, 3]), ai.breadth_first).actions == [
        "empty A"
    ]


def test_a_salesman_on_one_way_and_missing_roads():
    one_way = ai.TravellingSalesman(
        {"AB": 1, "BC": 1, "CA": 1, "BA": 9, "CB": 9, "AC": 9}, home="B"
    )
    assert ai.solve(one_way, ai.a_star).path[-1] == tuple("BCAB")
    assert ai.solve(ai.TravellingSalesman(nx.path_graph(3)), ai.a_star).outcome == "exhausted"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ai.BlocksWorld("AB A", "AB"), "'A' appears twice"),
        (lambda: ai.BlocksWorld("AB", "AC"), "B, C"),
        (lambda: ai.BlocksWorld("", ""), "top first"),
        (lambda: ai.BlocksWorld(3, "A"), "top first"),
        (lambda: ai.NQueens(0), "from 1"),
        (lambda: ai.WaterJugs((4, 0)), "capacity"),
        (lambda: ai.WaterJugs(4, 3), "such as"),
        (lambda: ai.WaterJugs((4, 3), goal=5), "from 0 to 4"),
        (lambda: ai.WaterJugs((4, 3), goal=(2,)), "each of the 2 jugs"),
        (lambda: ai.MissionariesAndCannibals(boat=0), "boat"),
        (lambda: ai.TravellingSalesman({"AB": -1}), "from 'A' to 'B'"),
        (lambda: ai.TravellingSalesman({"AB": 1}, home="a"), "Did you mean 'A'"),
        (lambda: ai.TravellingSalesman([1, 2]), "distances"),
        (lambda: ai.FamilyTree({"A": (1, ["B"])}, "A", 1), "'B' is listed"),
        (lambda: ai.JunctionMaze({(0, 0): {"up": (0, 1)}}, (0, 0), (0, 1)), "'W', 'N'"),
    ],
)
def test_bad_problems_say_what_to_change(make, message, language):
    ai.set_language(language)
    with pytest.raises((ValueError, TypeError), match=message if language == "en" else "[一-龥]"):
        make()
