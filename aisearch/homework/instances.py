"""Making a student's own graph to trace by hand."""

import random
from collections.abc import Iterator
from itertools import product
from typing import Any

import networkx as nx

from aisearch.core.chance import below, shuffled
from aisearch.core.events import Kind
from aisearch.core.messages import say
from aisearch.core.path.run import PathRun
from aisearch.core.run import Strategy
from aisearch.core.solve import solve
from aisearch.problems.graph import GraphProblem
from aisearch.strategies.backtracking import backtracking
from aisearch.strategies.blind import breadth_first, depth_first, iterative_deepening
from aisearch.strategies.heuristic import a_star, greedy, ida_star, uniform_cost

BLIND = breadth_first, depth_first, iterative_deepening, backtracking
INFORMED = greedy, a_star, ida_star
STRATEGIES = (*BLIND, uniform_cost, *INFORMED)
# What each must meet at least once, if that is not a repeated state.
LESSONS: dict[Strategy, Kind] = {
    uniform_cost: Kind.REDIRECT,
    a_star: Kind.REDIRECT,
    ida_star: Kind.CUT_OFF,
}
SPOTS = [(0, 1), *product((1, 2, 3), (0, 1, 2)), (4, 1)]
TRIES = 3_000


def instance(strategy: Strategy, seed: str, options: dict[str, Any]) -> PathRun:
    """A solved run of 7 to 9 steps (with rounds, up to 12), which no other strategy would match."""
    chance = random.Random(seed)
    steps = range(7, 13 if strategy in (iterative_deepening, ida_star) else 10)
    for _ in range(TRIES):
        problem = random_graph(chance, priced=strategy not in BLIND, informed=strategy in INFORMED)
        run = solve(problem, strategy, max_nodes=60, **options)
        if run.path and run.stats.steps in steps and teaches(run):
            return run
    raise ValueError(say("exercise.impossible"))


def teaches(run: PathRun) -> bool:
    kinds = {event.kind for event in run.log.events()}
    if LESSONS.get(run.strategy, Kind.DUPLICATE) not in kinds and run.options.get(
        "check_duplicates", True
    ):
        return False
    order = list(run.taken())
    rivals: set[Strategy] = {
        breadth_first,
        depth_first,
        *([] if run.strategy in BLIND else [uniform_cost]),
    }
    rivals |= {greedy, a_star} if run.strategy in INFORMED else set()
    rivals -= {run.strategy, depth_first} if run.strategy is backtracking else {run.strategy}
    others = (list(solve(run.problem, rival).taken()) for rival in rivals)
    return all(other[: len(order)] != order[: len(other)] for other in others)


def random_graph(chance: random.Random, priced: bool, informed: bool) -> GraphProblem:
    """Its nodes stand on a grid and its edges join neighbours, so that none cross."""
    goal = SPOTS[-1 - below(chance, 4 if priced else 7)]
    spare = shuffled(chance, "ABCDEFHJK")  # no I, which looks like 1
    names = {
        spot: "S" if spot == SPOTS[0] else "G" if spot == goal else spare.pop() for spot in SPOTS
    }
    edges = []
    for a, b in neighbours(chance):
        if chance.random() < 0.8:
            a, b = (b, a) if chance.random() < (0.5 if a[0] == b[0] else 0.12) else (a, b)
            edges.append((names[a], names[b], 1 + below(chance, 9) if priced else 1))
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from((name, {"pos": (x, 1.1 * y)}) for (x, y), name in names.items())
    graph.add_weighted_edges_from(sorted(edges))  # so successors come in alphabetical order
    if informed:
        nx.set_node_attributes(graph, estimates(graph, chance), "h")
    graph.remove_nodes_from([name for name in nx.isolates(graph) if name not in "SG"])
    return GraphProblem(graph, "S", "G")


def neighbours(chance: random.Random) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Left one first. Each square gets one of its diagonals."""
    for y in 0, 1, 2:
        yield from ((SPOTS[0], (1, y)), ((1, y), (2, y)), ((2, y), (3, y)), ((3, y), SPOTS[-1]))
    for x, y in product((1, 2, 3), (0, 1)):
        yield (x, y), (x, y + 1)
        if x < 3:
            yield ((x, y), (x + 1, y + 1)) if chance.random() < 0.5 else ((x, y + 1), (x + 1, y))


def estimates(graph: "nx.DiGraph[str]", chance: random.Random) -> dict[str, float]:
    """Consistent: the true costs if each edge were somewhat cheaper, and went both ways."""
    easier: nx.Graph[str] = nx.Graph()
    easier.add_nodes_from(graph)
    for a, b, data in graph.edges(data=True):
        easier.add_edge(a, b, weight=1 + below(chance, data["weight"]))
    return dict(nx.shortest_path_length(easier, "G", weight="weight"))
