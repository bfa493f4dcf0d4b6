"""The course's worked examples. Each call gives a fresh problem."""

from collections.abc import Iterable

import networkx as nx

from aisearch.problems.graph import GraphProblem
from aisearch.problems.puzzle import SlidingPuzzle


def eight_puzzle(order: Iterable[str] = "LURD") -> SlidingPuzzle:
    """The lecture's 8-puzzle. Breadth-first search solves it in 27 nodes."""
    return SlidingPuzzle("283 104 765", goal="123 804 765", order=order)


def first_trace() -> GraphProblem:
    """The lecture's small tree for tracing by hand, from S0 to 9."""
    children = {"S0": ["1", "2"], "1": ["3", "4"], "2": ["5", "6"], "3": ["7", "8"], "4": ["9"]}
    edges = [(parent, child) for parent in children for child in children[parent]]
    return GraphProblem(nx.DiGraph(edges), "S0", "9")
