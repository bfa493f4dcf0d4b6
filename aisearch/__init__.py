"""Search, as an AI course teaches it: numbered trees, and OPEN and CLOSED tables.

>>> import aisearch as ai
>>> puzzle = ai.SlidingPuzzle("283 104 765", goal="123 804 765")
>>> ai.solve(puzzle, ai.breadth_first).solution
[1, 3, 8, 16, 26]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from aisearch.core.messages import set_language
from aisearch.core.run import Outcome, Run
from aisearch.core.solve import solve
from aisearch.homework.trace import check_trace
from aisearch.problems.graph import GraphProblem
from aisearch.problems.puzzle import SlidingPuzzle
from aisearch.strategies.blind import breadth_first, depth_first

if TYPE_CHECKING:
    from aisearch import examples
    from aisearch.view.explorer import explore
    from aisearch.view.export import save
    from aisearch.view.figure import draw, draw_flowchart
    from aisearch.view.player import compare, play
    from aisearch.view.source import show_source

__all__ = [
    "GraphProblem",
    "Outcome",
    "Run",
    "SlidingPuzzle",
    "breadth_first",
    "check_trace",
    "compare",
    "depth_first",
    "draw",
    "draw_flowchart",
    "examples",
    "explore",
    "play",
    "save",
    "set_language",
    "show_source",
    "solve",
]

# Loaded at first use, so that a script that only searches does not wait for the drawing stack.
_VIEWS = {
    "compare": "player",
    "draw": "figure",
    "draw_flowchart": "figure",
    "explore": "explorer",
    "play": "player",
    "save": "export",
    "show_source": "source",
}

if not TYPE_CHECKING:  # a type checker should still catch a misspelt name

    def __getattr__(name: str) -> object:
        if name == "examples":
            return import_module("aisearch.examples")
        if name in _VIEWS:
            return getattr(import_module(f"aisearch.view.{_VIEWS[name]}"), name)
        raise AttributeError(f"module 'aisearch' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
