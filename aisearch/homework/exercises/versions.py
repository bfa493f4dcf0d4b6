"""A student's own version of a teacher's question: the same shape, with other names or numbers.

A seed must always give the same version, so the order of the random calls may not change.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import networkx as nx

from aisearch.core.formatting import alphabetical_key
from aisearch.core.messages import say
from aisearch.core.problem import State
from aisearch.core.progress import Progress
from aisearch.core.run import Run
from aisearch.core.seeded import below, shuffled
from aisearch.core.solve import solve
from aisearch.problems.and_or import AndOrGraph
from aisearch.problems.games.game_tree import GameTree
from aisearch.problems.graph import GraphProblem
from aisearch.problems.grid import GridMaze
from aisearch.problems.puzzle import SlidingPuzzle
from aisearch.view.problems.drawn_graph import two_way_order

LETTERS = "ABCDEFHJKLMNPQRTUVWXYZ"  # no I or O, which look like digits; S and G are for the ends
# A bold version changes numbers or the layout. If none will do, a careful one is tried, which
# only renames, mirrors, or keeps the values' order.
BOLD_TRIES = 400
CAREFUL_TRIES = 40
QUICK_NODES = 10_000  # that can be varied in about a second
MOST_SWAPS = 4  # of two cells of a maze


class EstimateQuality(NamedTuple):
    admissible: bool
    consistent: bool


def version_of(original: Run, seed: str, key_of: Callable[[Any], object]) -> Any:
    """Return the run of another version, which has as many steps and another key."""
    vary = VARIATIONS.get(type(original.problem))
    if vary is None:
        raise ValueError(say("exercise.not_this_kind"))
    chance = Random(seed)
    budget = 3 * original.stats.generated + 10
    tries = BOLD_TRIES + CAREFUL_TRIES
    # Only on a large graph do the tries take long enough for a bar.
    size = len(getattr(original.problem, "graph", ()))
    with Progress(tries, "progress.versions", every=1 + QUICK_NODES // (1 + size)) as progress:
        for attempt in range(tries):
            progress.add()
            problem = vary(original, chance, attempt < BOLD_TRIES)
            if problem is None:
                continue
            run = solve(problem, original.strategy, max_nodes=budget, **original.options)
            if effort(run) == effort(original) and key_of(run) != key_of(original):
                return run
    raise ValueError(say("exercise.not_varied"))


def effort(run: Run) -> tuple[object, ...]:
    """Return what a version must keep: in a game tree also the leaves looked at, and the cuts."""
    counts = [getattr(run.stats, name, 0) for name in ("steps", "leaves", "cuts")]
    return (run.outcome, *counts)


def new_names(
    names: Iterable[State], kept: Iterable[State], chance: Random, in_order: bool
) -> dict[State, State]:
    """Give other names to all but the kept nodes: letters, or else the same names, shuffled.

    With `in_order`, the letters keep the alphabetical order of the old names.
    """
    unchanged = {name: name for name in kept}
    old = [name for name in names if name not in unchanged]
    old.sort(key=partial(alphabetical_key, None))
    taken = {str(name).upper() for name in unchanged}
    spare = [letter for letter in LETTERS if letter not in taken]
    has_many_words = len(old) > 5 and any(len(str(name)) > 3 for name in old)
    if len(old) > len(spare) or (has_many_words and not in_order):
        new = shuffled(chance, old)
    elif in_order:
        new = sorted(shuffled(chance, spare)[: len(old)])
    else:
        early_letters = spare[: len(old) + 4]
        new = shuffled(chance, early_letters)[: len(old)]
    return unchanged | dict(zip(old, new, strict=True))


def near(value: float, chance: Random, least: float) -> float:
    """Return a whole number of steps more or less, by up to a third."""
    if value < least:
        return value
    reach = max(1, int(value / 3))
    return max(least, value - reach + below(chance, 2 * reach + 1))


def is_alphabetical(problem: GraphProblem) -> bool:
    """Say whether the successors of every node come in alphabetical order."""
    for node in problem.graph:
        children = [state for _, state, _ in problem.successors(node)]
        if children != sorted(children, key=partial(alphabetical_key, problem)):
            return False
    return True


def edges_of(problem: GraphProblem) -> Iterator[tuple[State, State, float]]:
    """Yield the source, the target and the cost of each move. A two-way edge is two moves."""
    for source in problem.graph:
        for _, target, cost in problem.successors(source):
            yield source, target, cost


def estimate_quality(problem: GraphProblem) -> EstimateQuality:
    h = problem.heuristic
    backward = problem.graph.to_directed(as_view=True).reverse(copy=False)
    goals = set(problem.goal_states())
    true_costs = nx.multi_source_dijkstra_path_length(backward, goals, weight=problem.weight)
    return EstimateQuality(
        admissible=all(h(node) <= cost for node, cost in true_costs.items()),
        consistent=all(h(source) <= cost + h(target) for source, target, cost in edges_of(problem)),
    )


def vary_graph(run: Run, chance: Random, bold: bool) -> GraphProblem | None:
    """Rename the nodes, and perhaps change the costs. Return None if that spoils the estimates."""
    old = run.problem
    goals = old.goal_states()
    names = new_names(old.graph, [old.start, *goals], chance, in_order=not bold)
    may_change_costs = bold and run.setup.rated
    changes_costs = may_change_costs and nx.is_weighted(old.graph, weight=old.weight)
    edges = new_edges(old, names, chance, changes_costs)

    # Even a two-way graph becomes directed, so that each node keeps its successors' order.
    graph: Any = nx.MultiDiGraph() if old.graph.is_multigraph() else nx.DiGraph()
    graph.graph["two_way"] = not old.graph.is_directed()
    graph.add_nodes_from(
        (names[node], data | {"h": old.heuristic(node)})
        for node, data in old.graph.nodes(data=True)
    )
    graph.add_weighted_edges_from(edges)
    goal = goals if len(goals) > 1 else goals[0]
    new = GraphProblem(graph, old.start, goal)
    if not may_change_costs or not any(map(old.heuristic, old.graph)):
        return new

    old_quality = estimate_quality(old)
    if old_quality.consistent:
        make_consistent(graph, edges)
    if estimate_quality(new) != old_quality:
        return None
    return new


def new_edges(
    old: GraphProblem, names: dict[State, State], chance: Random, changes_costs: bool
) -> list[tuple[State, State, float]]:
    """Return the edges under the new names. If their order was alphabetical, it still is."""
    edges = []
    new_costs: dict[object, float] = {}
    for source, target, cost in edges_of(old):
        # Both directions of a two-way edge must get the same cost, so they are one entry.
        ends = (source, target) if old.graph.is_directed() else frozenset((source, target))
        # A cost is drawn for the second direction too, though the first one is kept.
        drawn = near(cost, chance, least=1) if changes_costs else cost
        new_cost = new_costs.setdefault((ends, cost), drawn)
        edges.append((names[source], names[target], new_cost))
    if is_alphabetical(old):
        edges.sort(key=lambda edge: alphabetical_key(old, edge[1]))  # by its target
    return edges


def make_consistent(graph: Any, edges: list[tuple[State, State, float]]) -> None:
    """Lower each estimate just as far as it must go to be consistent."""
    # That is the least cost of going to any node, and of paying its estimate there.
    ending = object()
    backward: Any = nx.MultiDiGraph()
    backward.add_weighted_edges_from((target, source, cost) for source, target, cost in edges)
    backward.add_weighted_edges_from((ending, node, h) for node, h in graph.nodes(data="h"))
    least = nx.single_source_dijkstra_path_length(backward, ending)
    for node, facts in graph.nodes(data=True):
        facts["h"] = min(facts["h"], least[node])


def with_stated_backward_order(version: GraphProblem) -> GraphProblem:
    """Give a version's predecessors the order that its task states for the successors."""
    old = version.graph
    if is_alphabetical(version):
        edges = list(old.edges(data=True))
        # They are sorted by their sources, and then by their targets.
        edges.sort(key=lambda edge: [alphabetical_key(version, end) for end in edge[:2]])
    elif old.graph["two_way"] and not old.is_multigraph():
        try:
            pairs = two_way_order(old)
        except nx.NetworkXUnfeasible:  # no graph has that order, so the task will give its own
            return version
        edges = []
        for one, other in pairs:
            edges.append((one, other, old[one][other]))
            edges.append((other, one, old[other][one]))
    else:
        return version
    graph = nx.create_empty_copy(old)
    graph.add_edges_from(edges)
    return GraphProblem(graph, version.start, version.goal)


def vary_maze(run: Run, chance: Random, bold: bool) -> GridMaze:
    """Mirror the maze, and move a few of its walls and its start."""
    old = run.problem
    cells = [(x, y) for y in range(old.height) for x in range(old.width)]
    flips_x = below(chance, 2)
    flips_y = below(chance, 2)

    def mirrored(cell: tuple[int, int]) -> tuple[int, int]:
        x, y = cell
        if flips_x:
            x = old.width - 1 - x
        if flips_y:
            y = old.height - 1 - y
        return x, y

    symbols = {mirrored((x, y)): old.rows[y][x] for x, y in cells}
    start = mirrored(old.start)
    goals = [mirrored(goal) for goal in old.goal_states()]
    others = shuffled(chance, [cell for cell in cells if cell not in (start, *goals)])
    if bold:
        pairs = list(zip(others[::2], others[1::2], strict=False))
        for one, other in pairs[:MOST_SWAPS]:
            symbols[one], symbols[other] = symbols[other], symbols[one]
        moves_start = below(chance, 2)
        free = [cell for cell in others if symbols[cell] == "."]
        if moves_start and free:
            start = free[0]
    rows = []
    for y in range(old.height):
        rows.append("".join(symbols[x, y] for x in range(old.width)))
    return GridMaze(rows, start, goals, neighbours=old.neighbours, order=old.operators)


def scrambled(puzzle: SlidingPuzzle, moves: int, chance: Random) -> Iterator[State]:
    """Yield the boards of a random walk from the goal, which never takes a move back."""
    before = board = puzzle.goal
    for _ in range(moves):
        choices = [state for _, state, _ in puzzle.successors(board) if state != before]
        if not choices:  # on a board of one row, there may be no other way
            choices = [before]
        before = board
        board = choices[below(chance, len(choices))]
        yield board


def vary_puzzle(run: Any, chance: Random, bold: bool) -> SlidingPuzzle:
    """Scramble the goal by as many moves as before, and give the tiles other numbers."""
    old = run.problem
    start = old.start
    if bold and run.actions:
        *_, start = scrambled(old, len(run.actions), chance)
    new_numbers = [0, *shuffled(chance, range(1, len(start)))]  # the blank stays 0

    def renumbered_rows(board: State) -> list[list[int]]:
        tiles = [new_numbers[tile] for tile in board]
        return [tiles[first : first + old.width] for first in range(0, len(tiles), old.width)]

    return SlidingPuzzle(renumbered_rows(start), renumbered_rows(old.goal), old.operators)


def vary_tree(run: Run, chance: Random, bold: bool) -> GameTree:
    """Give the leaves, and any estimates, other values. Equal values stay equal."""
    old = run.problem
    # A huge or infinite value is left as it is.
    values = sorted({value for value in old.values.values() if abs(value) < 1e9})
    new_values = shuffled(chance, possible_values(values))[: len(values)]
    if not bold:
        new_values.sort()
    changed = dict(zip(values, new_values, strict=True))
    tree: GameTree = old.with_leaves(changed.get(value, value) for value in old.leaves.values())
    tree.values = {name: changed.get(value, value) for name, value in old.values.items()}
    return tree


def possible_values(values: list[float]) -> range:
    """Return whole numbers of about the size of these values, and enough to replace them all."""
    low, high = int(min([0, *values])), int(max([0, *values]))
    count = max(high - low + 3, 2 * len(values), 10)
    count = min(count, 999)
    if count < len(values):
        return range(len(values))
    return range(low, low + count)


def vary_and_or(run: Run, chance: Random, bold: bool) -> AndOrGraph:
    """Rename the nodes. Costs, if they were given, may rise, so that estimates stay admissible."""
    old = run.problem
    names = new_names(old.nodes, [old.start], chance, in_order=False)
    raises_costs = bold and old.has_own_costs

    def new_connector(parts: list[State], costs: list[float]) -> Any:
        renamed = [names[part] for part in parts]
        if len(set(parts)) < len(parts):  # a dict of costs could not hold a part twice
            return renamed
        if raises_costs:
            costs = [cost + below(chance, 3) for cost in costs]
        return dict(zip(renamed, costs, strict=True))

    connectors = {}
    for node, ways in old.edges.items():
        connectors[names[node]] = [new_connector(parts, costs) for parts, costs in ways]
    return AndOrGraph(
        connectors,
        old.start,
        terminals=[names[node] for node in old.terminals],
        h={names[node]: value for node, value in old.h.items()},
        pos={names[node]: place for node, place in old.pos.items()},
    )


# A subclass may have rules of its own, which a copy would lose.
VARIATIONS: dict[type, Callable[[Run, Random, bool], Any]] = {
    GraphProblem: vary_graph,
    GridMaze: vary_maze,
    SlidingPuzzle: vary_puzzle,
    GameTree: vary_tree,
    AndOrGraph: vary_and_or,
}
