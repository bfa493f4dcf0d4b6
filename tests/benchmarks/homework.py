"""The checks and the exercises that have the most work to do."""

from functools import partial
from statistics import mean

import inputs
import networkx as nx
from measure import against, timed

import aisearch as ai

PUZZLE = ai.examples.eight_puzzle()
STUDENTS = range(2026001, 2026031)


def distance(board):
    """Manhattan distance, as a student writes it."""
    total = 0
    for place, tile in enumerate(board):
        if tile:
            goal = PUZZLE.goal.index(tile)
            total += abs(place // 3 - goal // 3) + abs(place % 3 - goal % 3)
    return total


def with_estimates(nodes):
    problem = inputs.graph(nodes, goal="n25")
    costs = nx.shortest_path_length(problem.graph, target="n25", weight="weight")
    nx.set_node_attributes(problem.graph, {n: int(0.7 * cost) for n, cost in costs.items()}, "h")
    return ai.GraphProblem(problem.graph, "n0", "n25")


def rows():
    for name, h in ("our", "manhattan"), ("a student's", distance):
        seconds, report = timed(partial(ai.check_heuristic, h, PUZZLE))
        assert report.passed
        yield against(f"`check_heuristic`, the whole 8-puzzle, {name} h", seconds, 1.5, " s")

    times = [timed(partial(ai.exercise, ai.resolution, each))[0] for each in STUDENTS]
    yield against("A resolution exercise: the mean of 30 students", mean(times), 0.4, " s")
    yield against("- the longest", max(times), 0.4, " s")

    for nodes in 300, 1_000, 3_000:
        version = partial(ai.exercise, ai.a_star, problem=with_estimates(nodes))
        times = [timed(partial(version, each))[0] for each in STUDENTS[:10]]
        yield f"A version of A\\* on {nodes:,} nodes: the mean of 10", f"{mean(times):.2f} s", ""
