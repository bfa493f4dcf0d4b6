"""Our searches beside the bare loops and the peers. Each pair must agree on its answer."""

from functools import partial

import networkx as nx
import peers
import plain
import pytest
from measure import CAP, against, apart, data, median_ratio, memory, timed

import aisearch as ai

WHOLE = plain.Puzzle(plain.GOAL, goal=None)
STATES = 181_440
TRIPS = 10


def peer(name, measured, answer, bare):
    if not measured:
        return name, f"over {CAP} s", ""
    assert measured[1] == answer
    return name, f"{measured[0] / bare:.3g}×", ""


def breadth_first():
    ours = partial(ai.solve, WHOLE, ai.breadth_first)
    assert ours().stats.generated == len(plain.breadth_first(WHOLE)) == STATES
    bare, recorded = median_ratio(partial(plain.breadth_first, WHOLE), ours)
    _, unrecorded = median_ratio(partial(plain.breadth_first, WHOLE), partial(ours, record=False))
    yield "BFS of the whole 8-puzzle, the bare loop", f"{bare:.2f} s", ""
    yield against("- ours, recording", recorded, 3.0)
    yield against("- ours, a node at the peak", memory(ours)[1] / STATES, 480, " bytes")
    yield against("- ours, `record=False`", unrecorded, 2.2)
    yield peer("- networkx", apart(peers.networkx_breadth_first, WHOLE), STATES - 1, bare)
    yield peer("- simpleai", apart(peers.simpleai, "breadth_first", [WHOLE]), [None], bare)


def a_star():
    puzzles = [plain.Puzzle(start) for start in plain.HARDEST]
    for puzzle in puzzles:
        run = ai.solve(puzzle, ai.a_star)
        assert (run.cost, run.stats.generated) == (31, len(plain.a_star(puzzle)))
    bare, ours = median_ratio(
        lambda: [plain.a_star(p) for p in puzzles],
        lambda: [ai.solve(p, ai.a_star) for p in puzzles],
    )
    yield "A\\* on both 31-move puzzles, the bare loop", f"{bare:.2f} s", ""
    yield against("- ours, recording", ours, 2.5)
    yield peer("- simpleai", apart(peers.simpleai, "astar", puzzles), [31, 31], bare)


def grid():
    path = data("movingai/8room_000.map")
    lines = path.with_suffix(".map.scen").read_text(encoding="ascii").splitlines()[1:]
    sample = [line.split()[4:] for line in lines[:: len(lines) // TRIPS]][:TRIPS]
    trips = [((int(x), int(y)), (int(u), int(v))) for x, y, u, v, _ in sample]
    shortest = pytest.approx([float(row[-1]) for row in sample], abs=0.001)
    ours, costs = timed(lambda: [ai.solve(ai.read_grid(path, *t), ai.a_star).cost for t in trips])
    theirs, their_costs = apart(peers.pathfinding, path, trips, seconds=4 * CAP)
    assert costs == shortest
    assert their_costs == shortest
    yield f"A\\* on {TRIPS} trips of a 512×512 map, pathfinding", f"{theirs:.2f} s", ""
    yield against("- ours, recording", ours / theirs, 0.5)


def game():
    assert apart(peers.easyai) == ai.solve(ai.TicTacToe(), ai.alpha_beta).value == 0
    theirs, ours = median_ratio(peers.easyai, lambda: ai.solve(ai.TicTacToe(), ai.alpha_beta))
    yield "Alpha-beta on tic-tac-toe, easyAI", f"{theirs:.2f} s", ""
    yield against("- ours, recording", ours, 0.5)


def graph():
    def directly():
        made = nx.DiGraph()
        for number, facts in nodes:
            made.add_node(number, **facts)
        for source, target, facts in edges:
            made.add_edge(source, target, **facts)

    first = ai.solve(WHOLE, ai.breadth_first).graph
    nodes, edges = [*first.nodes(data=True)], [*first.edges(data=True)]
    del first
    runs = [ai.solve(WHOLE, ai.breadth_first) for _ in range(3)]
    unread = iter(runs)

    def read():
        run = next(unread)
        assert len(run.graph) == STATES
        run._graph = None

    direct, ours = median_ratio(directly, read, pairs=len(runs))
    yield "Filling the 8-puzzle's DiGraph directly", f"{direct:.2f} s", ""
    yield against("- first read of `run.graph`", ours, 1.3)


def rows():
    for part in breadth_first, a_star, grid, game, graph:
        yield from part()
