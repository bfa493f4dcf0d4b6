from decimal import Decimal
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from cases import graph

import aisearch as ai


def test_successors_come_in_the_order_of_their_edges():
    assert graph("SC2 SA SB5").successors("S") == [("C", "C", 2), ("A", "A", 1), ("B", "B", 5)]


def test_an_undirected_edge_goes_both_ways():
    problem = ai.GraphProblem(nx.Graph(["GA", "AS"]), "S", "G")
    assert ai.solve(problem, ai.breadth_first).path == ["S", "A", "G"]


def test_a_list_names_a_tuple():
    assert ai.GraphProblem(nx.grid_2d_graph(2, 2), [0, 0], [1, 1]).goal == (1, 1)


def test_an_edge_that_the_search_never_reaches_is_checked():
    with pytest.raises(ValueError, match="from 'A' to 'G' costs -3"):
        graph("SG1 SA2 AG-3")


@pytest.mark.parametrize("h", [-1, float("nan"), "far"])
def test_a_bad_estimate_names_its_node(h):
    with pytest.raises(ValueError, match="state 'A'"):
        graph("SG SA", A=h)


@pytest.mark.parametrize(
    ("start", "goal", "message"),
    [
        ("arad", 7, r"start 'arad' is not .* Did you mean 'Arad'\?"),
        ("Arad", "Bucarest", r"goal 'Bucarest' is not .* Did you mean 'Bucharest'\?"),
        ("Arad", "7", r"Did you mean 7\?"),
        ("Arad", "Paris", r"not a node of the graph\.$"),
    ],
)
def test_a_missing_node_gets_a_near_match(start, goal, message):
    with pytest.raises(ValueError, match=message):
        ai.GraphProblem(nx.path_graph(["Arad", 7, "Bucharest"]), start, goal)


def test_it_needs_a_graph():
    with pytest.raises(TypeError, match="networkx graph"):
        ai.GraphProblem({"S": ["G"]}, "S", "G")


def test_a_change_to_the_graph_counts_and_old_runs_still_play():
    problem = ai.examples.romania()
    before = ai.solve(problem, ai.a_star)
    problem.graph.remove_node("Pitesti")
    assert ai.solve(problem, ai.a_star).cost == 450
    assert ai.play(before).film.show == "tree"


def test_costs_under_another_name_are_not_ignored():
    with pytest.raises(ValueError, match="'cost' but no 'weight'"):
        ai.GraphProblem(nx.DiGraph([("S", "G", {"cost": 10})]), "S", "G")


@pytest.mark.parametrize("kind", [np.uint8, np.float32, Decimal, Fraction])
def test_costs_of_any_kind_of_number(kind):
    roads = nx.DiGraph()
    roads.add_weighted_edges_from(
        [("S", "A", kind(200)), ("A", "G", kind(100)), ("S", "G", kind(250))]
    )
    run = ai.solve(ai.GraphProblem(roads, "S", "G"), ai.a_star, heuristic=lambda state: 0.0)
    assert (run.path, run.cost) == (["S", "G"], 250)
