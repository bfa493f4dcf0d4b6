"""The controls with which each kind of problem is changed."""

import re
from collections.abc import Callable
from itertools import permutations
from typing import Any
from unicodedata import normalize

import ipywidgets as widgets

from aisearch.core.messages import listing, say
from aisearch.core.numbers import typed_number
from aisearch.core.problem import Problem, state_text
from aisearch.problems.blocks import BlocksWorld
from aisearch.problems.family import FamilyTree
from aisearch.problems.game_tree import GameTree
from aisearch.problems.graph import GraphProblem
from aisearch.problems.grid import WALL, GridMaze
from aisearch.problems.grundy import Grundy
from aisearch.problems.hanoi import Hanoi
from aisearch.problems.jugs import WaterJugs
from aisearch.problems.junctions import JunctionMaze
from aisearch.problems.puzzle import MOVES, SlidingPuzzle
from aisearch.problems.queens import NQueens
from aisearch.problems.river import MissionariesAndCannibals
from aisearch.problems.tsp import TravellingSalesman
from aisearch.view.board import Board
from aisearch.view.map_grid import SIDE, WHOLE, GridMap
from aisearch.view.scene import Item
from aisearch.view.shapes import box, text

TILE = 28
MOST_LEAVES = 64
MOST_LISTED = 500  # nodes in a menu


class Editor:
    """`build` makes a problem from the `fields`' values, or raises what is wrong with them."""

    def __init__(self, build: Callable[..., Any], **fields: Any) -> None:
        self.build, self.fields = build, fields
        self.board: Board | None = None
        self.tools: dict[str, Any] = {}  # controls that change nothing by themselves

    def problem(self) -> Any:
        return self.build(**{name: field.value for name, field in self.fields.items()})


def editor_of(problem: Problem) -> Editor:
    """By exact class: a subclass may have rules that rebuilding it would lose."""
    make = EDITORS.get(type(problem))
    return make(problem) if make else Editor(lambda: problem)


def typed(value: object) -> Any:
    return widgets.Text(str(value), continuous_update=False)


def order_menu(problem: SlidingPuzzle | GridMaze) -> Any:
    orders = [(listing(map(problem.action_text, order)), order) for order in permutations(MOVES)]
    return widgets.Dropdown(options=orders, value=problem.operators)


def node_menu(problem: GraphProblem, chosen: object) -> Any:
    nodes = list(problem.graph)
    if len(nodes) > MOST_LISTED:
        return typed(chosen)
    labels = [(state_text(problem, node), node) for node in nodes]
    return widgets.Dropdown(options=labels, index=nodes.index(chosen))


def numbers(words: str) -> list[Any]:
    """Anything else is left as it is, for the problem to refuse by name."""
    parts = re.findall(r"[^\s,;、()\[\]]+", normalize("NFKC", words))
    return [int(p) if p.isdecimal() else None if p in ("_", "*", "None") else p for p in parts]


def puzzle_editor(puzzle: SlidingPuzzle) -> Editor:
    def build(**values: Any) -> SlidingPuzzle:
        nonlocal puzzle
        puzzle = SlidingPuzzle(**values)
        board.show([tile(place, number) for place, number in enumerate(puzzle.start)])
        return puzzle

    def tile(place: int, number: int) -> Item:
        y, x = (TILE * n for n in divmod(place, puzzle.width))
        face = [box("frame", x, y, TILE - 2, TILE - 2, 3), *text("label", x, y, str(number), 17)]
        return Item(face if number else [box("spot", x, y, 4, 4, 2)], [(0, "closed")], number or "")

    def slide(key: str) -> None:
        blank = puzzle.start.index(0)
        for _, after, _ in puzzle.successors(puzzle.start):
            if str(after[blank]) == key:
                editor.fields["start"].value = puzzle.state_text(after)
                return

    start, goal = (typed(puzzle.state_text(tiles)) for tiles in (puzzle.start, puzzle.goal))
    editor = Editor(build, start=start, goal=goal, order=order_menu(puzzle))
    editor.board = board = Board(slide)
    editor.problem()
    return editor


def grid_editor(maze: GridMaze) -> Editor:
    def build(rows: str, start: str, goal: str, **options: Any) -> GridMaze:
        nonlocal maze
        maze = GridMaze(rows, numbers(start), numbers(goal), **options)
        if editor.board:
            ground = GridMap(maze, ())
            cells = ((x, y) for y in ground.ys for x in ground.xs)
            targets = (
                Item([box("target", *ground.spot(c), SIDE, SIDE)], key=f"{c[0]},{c[1]}")
                for c in cells
            )
            editor.board.show([Item(ground.under()), Item(ground.over()), *targets])
        return maze

    def click(key: str) -> None:
        """A click that the maze refuses is shown, and forgotten at the next one."""
        x, y = numbers(key)
        ends = {"start": maze.state_text(maze.start), "goal": maze.state_text(maze.goal)}
        rows = [list(row) for row in maze.rows]
        if tool.value in ends:
            ends[tool.value] = maze.state_text((x, y))
        else:
            rows[y][x] = "." if rows[y][x] == tool.value else tool.value
        for name, value in (ends | {"rows": "\n".join(map("".join, rows))}).items():
            editor.fields[name].value = value

    editor = Editor(
        build,
        rows=widgets.Textarea("\n".join(maze.rows), layout={"display": "none"}),
        start=typed(maze.state_text(maze.start)),
        goal=typed(maze.state_text(maze.goal)),
        neighbours=widgets.Dropdown(options=[4, 8], value=maze.neighbours),
        order=order_menu(maze),
    )
    if max(maze.width, maze.height) <= WHOLE:
        uses = {"wall": WALL, "rough": "5", "start": "start", "goal": "goal"}
        tool = widgets.ToggleButtons(
            options=[(say(f"explore.{n}"), use) for n, use in uses.items()]
        )
        editor.board, editor.tools = Board(click), {"tool": tool}
        editor.problem()
    return editor


def graph_editor(problem: GraphProblem) -> Editor:
    def build(start: Any, goal: Any = problem.goal) -> GraphProblem:
        if len(problem.graph) > MOST_LISTED:  # they were typed
            by_text = {str(node): node for node in problem.graph}
            start, goal = by_text.get(start, start), by_text.get(goal, goal)
        return problem.between(start, goal)

    ends = {"start": problem.start} | (
        {"goal": problem.goal} if problem.goal in problem.graph else {}
    )
    return Editor(build, **{name: node_menu(problem, end) for name, end in ends.items()})


def family_editor(family: FamilyTree) -> Editor:
    return Editor(
        lambda **values: FamilyTree(family.people, **values),
        start=node_menu(family, family.start),
        lifespan=widgets.IntText(family.lifespan),
    )


def blocks_editor(blocks: BlocksWorld) -> Editor:
    start, goal = (typed(blocks.state_text(state)) for state in (blocks.start, blocks.goal))
    return Editor(BlocksWorld, start=start, goal=goal)


def jugs_editor(jugs: WaterJugs) -> Editor:
    def build(capacities: str, goal: str, start: str) -> WaterJugs:
        wanted = numbers(goal)
        one = wanted[0] if len(wanted) == 1 else wanted
        return WaterJugs(numbers(capacities), one, numbers(start) or None)

    return Editor(
        build,
        capacities=typed(jugs.capacities),
        start=typed(jugs.start if any(jugs.start) else ""),
        goal=typed(str(jugs.goal).replace("None", "_")),
    )


def leaf_editor(tree: GameTree) -> Editor:
    if len(tree.leaves) > MOST_LEAVES:
        return Editor(lambda: tree)

    def build(**words: str) -> GameTree:
        return tree.with_leaves(leaf_value(*leaf) for leaf in words.items())

    return Editor(
        build, **{name: typed(v).add_class("ais-leaf") for name, v in tree.leaves.items()}
    )


def leaf_value(name: str, words: str) -> float:
    value = typed_number(words)
    if value is None:
        raise ValueError(say("game.typed_leaf", name=name, given=words))
    return value


EDITORS: dict[type, Callable[[Any], Editor]] = {
    BlocksWorld: blocks_editor,
    FamilyTree: family_editor,
    GameTree: leaf_editor,
    GraphProblem: graph_editor,
    GridMaze: grid_editor,
    Grundy: lambda game: Editor(Grundy, coins=widgets.IntText(game.start[0])),
    Hanoi: lambda hanoi: Editor(Hanoi, discs=widgets.IntText(hanoi.discs)),
    JunctionMaze: graph_editor,
    MissionariesAndCannibals: lambda river: Editor(
        MissionariesAndCannibals, n=widgets.IntText(river.n), boat=widgets.IntText(river.boat)
    ),
    NQueens: lambda queens: Editor(
        NQueens, n=widgets.BoundedIntText(queens.n, min=1, max=max(30, queens.n))
    ),
    SlidingPuzzle: puzzle_editor,
    TravellingSalesman: lambda salesman: Editor(
        lambda start: TravellingSalesman(salesman.graph, start),
        start=widgets.Dropdown(options=salesman.cities, value=salesman.home),
    ),
    WaterJugs: jugs_editor,
}
