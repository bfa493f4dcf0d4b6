"""Seeded inputs of any size, for timing every public call. None is from the lessons."""

import random
from collections import deque
from itertools import combinations
from math import dist
from pathlib import Path

import aisearch as ai


def edges(n):
    """A ring of n nodes with some short cuts."""
    chance = random.Random(n)
    pairs = [(a, (a + 1) % n) for a in range(n)]
    pairs += [(a, (a + chance.randint(2, 9)) % n) for a in range(n)]
    return {(f"n{a}", f"n{b}"): chance.randint(1, 20) for a, b in pairs}


def neighbours(n):
    graph = {f"n{a}": {} for a in range(n)}
    for (a, b), cost in edges(n).items():
        graph[a][b] = cost
    return graph


def graph(n, goal=None):
    return ai.GraphProblem(neighbours(n), "n0", goal or f"n{n - 1}")


def maze_rows(n):
    """A square maze of about n cells, in which a fifth are walls."""
    chance, side = random.Random(n), round(n**0.5)
    inner = ["".join(chance.choices(".#", (4, 1), k=side - 1)) for _ in range(side - 1)]
    return [*("." + row for row in inner), "." * (side - 1) + "G"]


def maze(n):
    return ai.GridMaze(maze_rows(n), start=(0, 0))


def run(n, strategy=None):
    """A search of about n nodes."""
    puzzle = ai.SlidingPuzzle("867 254 301", goal="123 456 780")
    return ai.solve(puzzle, strategy or ai.breadth_first, max_nodes=n)


def points(n):
    chance = random.Random(n)
    return {f"c{a}": (chance.randrange(5000), chance.randrange(5000)) for a in range(n)}


def city_rows(n):
    return [f"{name},{x},{y}" for name, (x, y) in points(n).items()]


def distances(n):
    return {(a, b): dist(p, q) for (a, p), (b, q) in combinations(points(n).items(), 2)}


def cities(n):
    return ai.read_cities(file("cities.csv", city_rows(n)))


def leaves(n, chance=None):
    """Nested lists with n leaves."""
    chance = chance or random.Random(n)
    if n == 1:
        return chance.randrange(100)
    return [leaves(n // 2, chance), leaves(n - n // 2, chance)]


def and_or(n):
    """A tree of n inner nodes, which are solved in one way or in two."""
    parts = {a: [3 * a + 1, 3 * a + 2, 3 * a + 3] for a in range(n)}
    connectors = {f"n{a}": [[f"n{b}", f"n{c}"], [f"n{d}"]] for a, (b, c, d) in parts.items()}
    return ai.AndOrGraph(connectors, terminals=[f"n{a}" for a in range(n, 3 * n + 1)])


def axioms(n):
    return ["P0(a)", *(f"~P{a}(x) | P{a + 1}(x)" for a in range(n))]


def theorem(n):
    return ai.Theorem(axioms(n), goal=f"P{n}(a)")


def proof(n):
    return [f"P{a + 1}(a) from {n + 2 + a if a else 1}, {a + 2}" for a in range(n)]


def term(n, letter):
    return "P(" + ", ".join(f"{letter}{a}" for a in range(n)) + ")"


def file(name, lines):
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    return name


def tsplib(n):
    head = ["TYPE: TSP", f"DIMENSION: {n}", "EDGE_WEIGHT_TYPE: EUC_2D", "NODE_COORD_SECTION"]
    return [*head, *(f"{a} {x} {y}" for a, (x, y) in enumerate(points(n).values(), 1))]


def bfs(problem):
    waiting, paths = deque([problem.start]), {problem.start: [problem.start]}
    while waiting:
        state = waiting.popleft()
        if problem.is_goal(state):
            return paths[state]
        for _, child, _ in problem.successors(state):
            if child not in paths:
                paths[child] = [*paths[state], child]
                waiting.append(child)
    return None


def visit(graph, start):
    seen, waiting = {start}, deque([start])
    while waiting:
        for child in graph[waiting.popleft()]:
            if child not in seen:
                seen.add(child)
                waiting.append(child)


def negamax(game, state):
    player = game.to_move(state)
    if game.is_over(state):
        return game.utility(state, player)
    return max(-negamax(game, game.result(state, move)) for move in game.moves(state))


def players(n):
    return {f"p{a}": ai.Computer(depth=1 + a % 3) for a in range(n)}


def exercises(n, strategy=None):
    return [ai.exercise(strategy or ai.a_star, str(a)) for a in range(n)]
