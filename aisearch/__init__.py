"""Search, as an AI course teaches it: numbered trees, and OPEN and CLOSED tables.

>>> import aisearch as ai
>>> puzzle = ai.SlidingPuzzle("283 104 765", goal="123 804 765")
>>> ai.solve(puzzle, ai.breadth_first).solution
[1, 3, 8, 16, 26]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from aisearch.core.messages import set_language
from aisearch.core.node import Node
from aisearch.core.run import Outcome, Run
from aisearch.core.solve import solve
from aisearch.core.tables import tables
from aisearch.problems.and_or_graph import AndOrGraph
from aisearch.problems.blocks import BlocksWorld
from aisearch.problems.city_table import read_cities
from aisearch.problems.connect_four import ConnectFour
from aisearch.problems.edge_list import read_graph
from aisearch.problems.family import FamilyTree
from aisearch.problems.game_tree import GameTree
from aisearch.problems.gomoku import Gomoku
from aisearch.problems.graph import GraphProblem
from aisearch.problems.grid import GridMaze
from aisearch.problems.grundy import Grundy
from aisearch.problems.hanoi import Hanoi
from aisearch.problems.jugs import WaterJugs
from aisearch.problems.junctions import JunctionMaze
from aisearch.problems.logic.theorem import Theorem
from aisearch.problems.logic.tptp import read_tptp
from aisearch.problems.moving_ai import read_grid
from aisearch.problems.peaks import Peaks
from aisearch.problems.puzzle import SlidingPuzzle
from aisearch.problems.queens import NQueens
from aisearch.problems.river import MissionariesAndCannibals
from aisearch.problems.tic_tac_toe import TicTacToe
from aisearch.problems.tsp import TravellingSalesman
from aisearch.problems.tsplib import read_tsplib
from aisearch.strategies.and_or import and_or_breadth_first, and_or_depth_first, ao_star
from aisearch.strategies.backtracking import backtracking
from aisearch.strategies.blind import breadth_first, depth_first, iterative_deepening
from aisearch.strategies.computer import Computer
from aisearch.strategies.games import alpha_beta, minimax
from aisearch.strategies.genetic import genetic
from aisearch.strategies.heuristic import a_star, best_first, greedy, ida_star, uniform_cost
from aisearch.strategies.local import hill_climbing, simulated_annealing
from aisearch.strategies.match import match
from aisearch.strategies.resolution import resolution
from aisearch.strategies.space import state_space

if TYPE_CHECKING:
    from aisearch import examples
    from aisearch.homework.check import check
    from aisearch.homework.clause_check import check_clauses, check_unifier
    from aisearch.homework.exercises import exercise
    from aisearch.homework.formulation import check_formulation
    from aisearch.homework.heuristic import check_heuristic
    from aisearch.homework.operators import check_acceptance, check_crossover, check_wheel
    from aisearch.homework.proof import check_proof
    from aisearch.homework.trace import check_trace
    from aisearch.view.charts import plot_depths, plot_open
    from aisearch.view.cost_table import cost_table
    from aisearch.view.explorer import explore
    from aisearch.view.export.saving import save
    from aisearch.view.figure import draw, draw_flowchart
    from aisearch.view.games.playing import board
    from aisearch.view.logic.workings import clause_form, unify
    from aisearch.view.player import compare, play
    from aisearch.view.scoreboard import scoreboard
    from aisearch.view.source import show_source
    from aisearch.view.space import draw_problem, draw_space

__all__ = [
    "AndOrGraph",
    "BlocksWorld",
    "Computer",
    "ConnectFour",
    "FamilyTree",
    "GameTree",
    "Gomoku",
    "GraphProblem",
    "GridMaze",
    "Grundy",
    "Hanoi",
    "JunctionMaze",
    "MissionariesAndCannibals",
    "NQueens",
    "Node",
    "Outcome",
    "Peaks",
    "Run",
    "SlidingPuzzle",
    "Theorem",
    "TicTacToe",
    "TravellingSalesman",
    "WaterJugs",
    "a_star",
    "alpha_beta",
    "and_or_breadth_first",
    "and_or_depth_first",
    "ao_star",
    "backtracking",
    "best_first",
    "board",
    "breadth_first",
    "check",
    "check_acceptance",
    "check_clauses",
    "check_crossover",
    "check_formulation",
    "check_heuristic",
    "check_proof",
    "check_trace",
    "check_unifier",
    "check_wheel",
    "clause_form",
    "compare",
    "cost_table",
    "depth_first",
    "draw",
    "draw_flowchart",
    "draw_problem",
    "draw_space",
    "examples",
    "exercise",
    "explore",
    "genetic",
    "greedy",
    "hill_climbing",
    "ida_star",
    "iterative_deepening",
    "match",
    "minimax",
    "play",
    "plot_depths",
    "plot_open",
    "read_cities",
    "read_graph",
    "read_grid",
    "read_tptp",
    "read_tsplib",
    "resolution",
    "save",
    "scoreboard",
    "set_language",
    "show_source",
    "simulated_annealing",
    "solve",
    "state_space",
    "tables",
    "uniform_cost",
    "unify",
]

# Loaded at first use, so that a script that only searches does not wait for the drawing stack.
_LAZY = {
    "check": "homework.check",
    "check_clauses": "homework.clause_check",
    "check_unifier": "homework.clause_check",
    "exercise": "homework.exercises",
    "check_formulation": "homework.formulation",
    "check_heuristic": "homework.heuristic",
    "check_acceptance": "homework.operators",
    "check_crossover": "homework.operators",
    "check_wheel": "homework.operators",
    "check_proof": "homework.proof",
    "check_trace": "homework.trace",
    "plot_depths": "view.charts",
    "plot_open": "view.charts",
    "cost_table": "view.cost_table",
    "explore": "view.explorer",
    "save": "view.export.saving",
    "draw": "view.figure",
    "draw_flowchart": "view.figure",
    "board": "view.games.playing",
    "clause_form": "view.logic.workings",
    "unify": "view.logic.workings",
    "compare": "view.player",
    "play": "view.player",
    "scoreboard": "view.scoreboard",
    "show_source": "view.source",
    "draw_problem": "view.space",
    "draw_space": "view.space",
}

if not TYPE_CHECKING:  # a type checker should still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name == "examples":
            return import_module("aisearch.examples")
        if name in _LAZY:
            return getattr(import_module(f"aisearch.{_LAZY[name]}"), name)
        raise AttributeError(f"module 'aisearch' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
