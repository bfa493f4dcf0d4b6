"""Every public function and command: cold, warm, and on an input ten times as large."""

import contextlib
import io
import os
import re
import sys
from tempfile import TemporaryDirectory

import inputs
from measure import apart, timed

import aisearch as ai
from aisearch import cli

LONGEST_WAIT = 2  # seconds, without a progress bar
# Each has its call, the `x` that the call takes, and the smaller n. Without an n it has no size.
CALLS = [
    *(
        (f"solve(x, {name})", "maze(n)", 4_000)
        for name in [
            "breadth_first",
            "depth_first",
            "uniform_cost",
            "greedy",
            "a_star",
            "bidirectional",
        ]
    ),
    ("solve(x, best_first, f=lambda g, h: g + 2 * h)", "maze(n)", 4_000),
    ("solve(x, beam, width=20)", "maze(n)", 4_000),
    *(
        (f"solve(x, {name}, max_nodes=n)", "maze(900)", 10_000)
        for name in ("iterative_deepening", "ida_star", "branch_and_bound")
    ),
    ("solve(NQueens(12), backtracking, all_solutions=True, max_nodes=n)", "", 10_000),
    ("solve(x, bfs)", "maze(n)", 1_000),
    ("record(visit, x, 'n0')", "neighbours(n)", 1_000),
    ("tables(x)", "graph(20)", 0),
    ("state_space(x)", "maze(n)", 4_000),
    ("scoreboard({'maze': x}, [breadth_first, a_star])", "maze(n)", 4_000),
    *(
        (f"solve(x, {name})", "and_or(n)", 100)
        for name in ("and_or_breadth_first", "and_or_depth_first", "ao_star")
    ),
    *(
        (f"solve(x, {name})", "GameTree(leaves(n))", 400)
        for name in ("minimax", "alpha_beta", "expectimax")
    ),
    ("solve(ConnectFour(), monte_carlo, playouts=n)", "", 2_000),
    ("solve(Go(), monte_carlo, playouts=n)", "", 700),
    ("solve(x, resolution)", "theorem(n)", 30),
    *(
        (f"solve(x, {name})", "cities(n)", 12)
        for name in ("hill_climbing", "simulated_annealing", "genetic")
    ),
    ("solve(Peaks(), genetic, generations=n)", "", 100),
    ("perft(Xiangqi(), len(str(n)))", "", 100),
    *(
        (f"Computer(max_nodes=n).think({game})", "", 10_000)
        for game in (
            "Gomoku(moves='H8 I9 H9')",
            "Xiangqi()",
            "Chess()",
            "Go()",
        )
    ),
    ("Computer().think(ChineseCheckers(3))", "", 0),
    ("match(ConnectFour(), Computer(3), games=n)", "", 10),
    ("match(AeroplaneChess(), Computer(), Computer(1), games=n)", "", 2),
    ("tournament(ConnectFour(), x)", "players(round(n**0.5))", 10),
    ("GraphProblem(x, 'n0', 'n1')", "neighbours(n)", 5_000),
    ("GridMaze(x, start=(0, 0))", "maze_rows(n)", 25_000),
    ("GridMaze.random(round(n**0.5), round(n**0.5))", "", 25_000),
    ("TravellingSalesman(x)", "distances(n)", 30),
    ("GameTree(x)", "leaves(n)", 400),
    ("Theorem(x)", "axioms(n)", 100),
    ("AndOrGraph({'A': [['B']]}, terminals=['B']), Hanoi(), Grundy(), TicTacToe()", "", 0),
    ("SlidingPuzzle('12 30'), WaterJugs(), MissionariesAndCannibals(), Node(0)", "", 0),
    ("BlocksWorld('AB C', 'ABC'), FamilyTree({'A': (4, [])}, 'A', 4)", "", 0),
    ("JunctionMaze({(1, 1): {'E': (2, 1)}}, (1, 1), (2, 1))", "", 0),
    ("[getattr(examples, name) for name in examples.__all__], set_language('en')", "", 0),
    ("clause_form(x)", "' & '.join(f'({each})' for each in axioms(n))", 10),
    ("unify(*x)", "term(n, 'x'), term(n, 'a')", 8),
    ("read_graph(x)", "file('a.csv', (f'{a},{b},{c}' for (a, b), c in edges(n).items()))", 5_000),
    ("read_grid(x, start=(0, 0))", "file('a.txt', maze_rows(n))", 25_000),
    ("read_cities(x)", "file('a.csv', city_rows(n))", 100),
    ("read_tsplib(x)", "file('a.tsp', tsplib(n))", 100),
    ("read_clauses(x)", "file('a.txt', axioms(n))", 100),
    ("read_tptp(x)", "file('a.p', (f'cnf(c{a}, axiom, p{a}(X)).' for a in range(n)))", 100),
    ("x.graph", "run(n)", 10_000),
    ("x.open_table(), x.closed_table()", "run(n)", 10_000),
    ("tree_layout(x)", "run(n)", 5_000),
    ("play(x)", "run(n)", 500),
    ("play(x, predict=True)", "run(n, a_star)", 500),
    ("play(x)", "solve(maze(n), a_star)", 400),
    ("play(x)", "solve(graph(n), uniform_cost)", 20),
    ("play(x)", "solve(GameTree(leaves(n)), alpha_beta)", 100),
    ("play(x)", "solve(and_or(n), ao_star)", 30),
    ("play(x)", "solve(theorem(n), resolution)", 20),
    ("play(x)", "solve(cities(n), simulated_annealing)", 10),
    ("play(x)", "solve(ConnectFour(), monte_carlo, playouts=n)", 200),
    ("play(x)", "record(visit, neighbours(n), 'n0')", 100),
    ("compare(*x)", "run(n), run(n, depth_first)", 500),
    ("explore(x)", "maze(n)", 400),
    ("board(x)", "Go(round(n**0.5))", 36),
    ("cost_table(), show_source(a_star)", "", 0),
    ("table(['n'], x)._repr_html_()", "[[a] for a in range(n)]", 1_000),
    ("draw(x).figure.savefig('a.png')", "run(n)", 40),
    ("draw(x).figure.savefig('a.png')", "run(n)", 500),
    ("draw_problem(x).figure.savefig('a.png')", "graph(n)", 10),
    ("draw_space(x).figure.savefig('a.png')", "graph(n)", 10),
    ("draw_flowchart(x).figure.savefig('a.png')", "run(9)", 0),
    ("draw_games().figure.savefig('a.png')", "", 0),
    ("plot_open(x), plot_depths(x)", "run(n)", 10_000),
    *((f"save(x, 'a.{end}')", "run(n)", 400) for end in ("html", "svg", "png", "pdf", "graphml")),
    *((f"save(x, 'a.{end}')", "run(n)", 40) for end in ("gif", "pptx", "xlsx", "csv")),
    ("save(x, 'a.pdf', step='all')", "run(n)", 40),
    *(
        (f"save(x, 'a.{end}', key=True)", "exercises(n)", 3)
        for end in ("pdf", "docx", "tex", "html", "xml")
    ),
    ("sheets(range(n), [a_star], f'out{time_ns()}')", "", 10),
    *(
        (f"exercises(n, {name})", "", 1)
        for name in [
            "a_star",
            "ao_star",
            "alpha_beta",
            "resolution",
            "simulated_annealing",
            "genetic",
        ]
    ),
    ("exercise(uniform_cost, '1', problem=x)", "graph(n, goal='n12')", 300),
    ("check(bfs, like=breadth_first, problems=[x])", "maze(n)", 100),
    ("check(negamax, like=minimax)", "", 0),
    ("check_formulation(x, like=x)", "maze(n)", 200),
    ("check_heuristic(x.manhattan, x)", "maze(n)", 10_000),
    ("check_trace(list(x.taken()), x)", "solve(graph(n), uniform_cost)", 50),
    ("check_proof(*x)", "proof(n), theorem(n)", 8),
    ("check_clauses(x, ' & '.join(f'({each})' for each in x))", "axioms(n)", 5),
    ("check_unifier('{x/y}', 'P(x)', 'P(y)')", "", 0),
    ("check_acceptance(lambda delta, T: 1), check_wheel(lambda f: f)", "", 0),
    ("check_crossover(lambda a, b, cut: a), check_selection(lambda children, total, c: 0)", "", 0),
    ("check_backup(lambda path, winner: 0)", "", 0),
    ("check_rules(ConnectFour, x)", "[7, 49, 343, 2401, 16807][: len(str(n))]", 1_000),
    ("check_player(ConnectFour(), Computer(3), Computer(1), games=n)", "", 4),
    ("main(['copy', f'course{time_ns()}'])", "", 0),
    ("main(['update', 'course'])", "main(['copy', 'course'])", 0),
    (
        "main(['sheets', x, '--out', f'out{time_ns()}'])",
        "file('a.csv', map(str, range(2026001, 2026001 + n)))",
        10,
    ),
]
NO_CALLS = {"CHANCE", "Outcome", "Run"}


class Names(dict):
    """The names that a call may use. Ours are loaded by the call itself, as a user's are."""

    def __missing__(self, name):
        for module in inputs, ai, cli, sys.modules["time"]:
            if hasattr(module, name):
                return getattr(module, name)
        raise KeyError(name)


def measured(call, given, n):
    """The seconds of a first call, a second, and one with 10 n; and whether that has a bar."""
    bars = []

    def seconds_with(size):
        names = Names(n=size)
        names["x"] = eval(given or "None", names)
        bars.clear()
        return timed(lambda: eval(call, names))[0]

    os.environ["MPLBACKEND"] = "agg"
    with (
        TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(Terminal(bars)),
    ):
        return seconds_with(n), seconds_with(n), n and seconds_with(10 * n), bool(bars)


class Terminal(io.StringIO):
    """Notes each progress bar that is drawn on it."""

    def __init__(self, bars):
        super().__init__()
        self.bars = bars

    def isatty(self):
        return True

    def write(self, text):
        if "\r" in text:
            self.bars.append(text)
        return len(text)


def rows():
    used = {name for call, given, _ in CALLS for name in re.findall(r"\w+", f"{call} {given}")}
    assert not set(ai.__all__) - used - NO_CALLS
    yield "Call", "x", "n", "Cold", "Warm", "10 n", ""
    for call, given, n in CALLS:
        cold, warm, large, has_bar = apart(measured, call, given, n, seconds=None)
        note = "bar" if has_bar else "**no bar**" * (max(warm, large) > LONGEST_WAIT)
        sized = (f"{n:,}", f"{large:.2f}") if n else ("", "")
        x = f"`{given}`" if given else ""
        yield f"`{call}`", x, sized[0], f"{cold:.2f}", f"{warm:.2f}", sized[1], note
