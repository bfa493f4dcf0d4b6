"""Random AND/OR graphs on which a strategy shows what is special about it.

A seed must always give the same graph, so the order of the random calls may not change.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from aisearch.core import events
from aisearch.core.and_or.graph import UNSOLVABLE
from aisearch.core.and_or.run import AndOrRun
from aisearch.core.arguments import check_whole
from aisearch.core.messages import say
from aisearch.core.seeded import below, shuffled
from aisearch.core.solve import solve
from aisearch.homework.exercises.base import Request
from aisearch.homework.exercises.random_graphs import TRIES
from aisearch.problems.and_or import AndOrGraph
from aisearch.strategies.and_or import and_or_breadth_first, and_or_depth_first
from aisearch.strategies.description import info_of
from aisearch.view.scene.tree_layout import tidy_columns

LEVELS = "A", "BCD", "EFGHJ", "KLMNPQ"  # no I or O, which look like digits
NODES = "".join(LEVELS)
START = "A"
LEVEL_GAP = 1.45  # in the figure, where neighbours are at least 1 apart
MOST_CHILDREN = 3

Connectors: TypeAlias = dict[str, list[list[str]]]  # for each node, the parts of each connector


def random_run(request: Request) -> AndOrRun:
    """Find a solved run of `size` steps: by default 5 to 8."""
    chance = random.Random(request.seed)
    informed = info_of(request.strategy).uses_heuristic
    steps = range(5, 9)
    if request.size is not None:
        check_whole(request.size, "size", 4, 10)
        steps = range(request.size, request.size + 1)
    for _ in range(10 * TRIES):
        graph = random_graph(chance, informed)
        if graph is None:
            continue
        run: AndOrRun = request.run_on(graph)
        if run.stats.steps in steps and teaches(run):
            return run
    raise ValueError(say("exercise.impossible"))


def random_graph(chance: random.Random, informed: bool) -> AndOrGraph | None:
    """Make an AND/OR graph whose edges do not cross: a node's children are neighbours.

    Return None for one that has no dead end, or a node with too many children.
    """
    connectors = random_connectors(chance)
    ends = [node for node in NODES if node not in connectors]
    terminals = [node for node in ends if chance.random() < 0.7]  # the others are dead ends
    h = random_estimates(chance, connectors, terminals) if informed else {}
    if terminals == ends:
        return None
    if any(sum(map(len, ways)) > MOST_CHILDREN for ways in connectors.values()):
        return None
    return AndOrGraph(connectors, START, terminals, h=h, pos=positions(connectors))


def random_connectors(chance: random.Random) -> Connectors:
    connectors = {}
    for level, next_level in pairwise(LEVELS):
        parents = random_parents(chance, level)
        # `shares` is a generator, so its random calls take turns with those in this loop.
        for node, children in zip(parents, shares(chance, next_level, len(parents)), strict=True):
            cuts = [place for place in range(1, len(children)) if chance.random() < 0.5]
            bounds = pairwise([0, *cuts, len(children)])
            connectors[node] = [list(children[first:stop]) for first, stop in bounds]
    return connectors


def random_parents(chance: random.Random, level: str) -> Sequence[str]:
    """Choose the nodes of a level that get children. In a narrow level, all do."""
    if len(level) < 5:
        return level
    chosen = [node for node in level if chance.random() < 0.7]
    return chosen or level


def shares(chance: random.Random, nodes: str, parents: int) -> Iterator[str]:
    """Share the nodes out among the parents. Two neighbouring parents sometimes share a child."""
    places = shuffled(chance, range(1, len(nodes)))
    cuts = sorted(places[: parents - 1])
    for first, stop in pairwise([0, *cuts, len(nodes)]):
        if first > 0 and chance.random() < 0.35:
            yield nodes[first - 1 : stop]
        else:
            yield nodes[first:stop]


def random_estimates(
    chance: random.Random, connectors: Connectors, terminals: list[str]
) -> dict[str, int]:
    """Make an h that is consistent, and so admissible."""
    h: dict[str, int] = {}
    for node in reversed(NODES):  # so that children come before their parents
        if node in terminals:
            h[node] = 0
            continue
        costs = [len(parts) + sum(h[part] for part in parts) for parts in connectors.get(node, ())]
        most = min(costs, default=3)
        h[node] = max(1, most - below(chance, 3))
    return {node: h[node] for node in NODES}


def positions(connectors: Connectors) -> dict[str, tuple[float, float]]:
    """Lay the graph out as a tree, in which a shared child stands under its first parent."""
    # `tidy_columns` takes numbers, so each letter goes by its code.
    first_parents: dict[int, int | None] = {ord(START): None}
    for node, ways in connectors.items():
        for parts in ways:
            for part in parts:
                first_parents.setdefault(ord(part), ord(node))
    columns = tidy_columns(first_parents)
    pos = {}
    for depth, level in enumerate(LEVELS):
        for node in level:
            pos[node] = (columns[ord(node)], -LEVEL_GAP * depth)
    return pos


def teaches(run: AndOrRun) -> bool:
    """Say whether the run meets a dead end and an AND, has no ties, and differs from its rivals."""
    if not run.plan or all(len(parts) < 2 for parts in run.plan.values()):
        return False
    if not any(node["label"] == UNSOLVABLE for _, node in run.graph.nodes(data=True)):
        return False
    if has_equal_costs(run):
        return False
    if not run.setup.rated and has_two_solved_connectors(run):
        return False
    return differs_from_rivals(run)


def has_equal_costs(run: AndOrRun) -> bool:
    """Say whether two connectors of a node were ever the cheapest together."""
    for event in run.history().events_of(events.REVISE):
        costs = event.data["costs"]
        if costs.count(min(costs)) > 1:
            return True
    return False


def has_two_solved_connectors(run: AndOrRun) -> bool:
    """Say whether a node of the solution is solved in more than one way."""
    nodes = run.graph.nodes

    def is_solved(parts: list[int]) -> bool:
        return all(nodes[part]["label"] == "solved" for part in parts)

    for number in run.solution or ():
        solved = [parts for parts in nodes[number]["connectors"] if is_solved(parts)]
        if len(solved) > 1:
            return True
    return False


def differs_from_rivals(run: AndOrRun) -> bool:
    """Say whether each other blind strategy would expand the nodes in another order."""
    order = list(run.taken())
    for rival in (and_or_breadth_first, and_or_depth_first):
        if rival is not run.strategy and list(solve(run.problem, rival).taken()) == order:
            return False
    return True
