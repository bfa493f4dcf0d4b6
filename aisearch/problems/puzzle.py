"""The 8-puzzle, and its relatives of any size."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from aisearch.core.messages import LANGUAGES, catalogue, listing, named, say
from aisearch.problems.boards import Board, TypedBoard, read_board, square_width

# The way that each operator moves the blank, in rows and columns.
MOVES = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}


class SlidingPuzzle:
    """Slide tiles until the board is `goal`: by default the tiles in order, the blank last.

    A state is a tuple of the tiles, row by row, with 0 for the blank.
    Operators move the blank, and are tried in `order`.

    >>> puzzle = SlidingPuzzle("283 104 765", goal="123 804 765")
    >>> next(puzzle.successors(puzzle.start))
    ('left', (2, 8, 3, 0, 1, 4, 7, 6, 5), 1)
    """

    heuristics = ("manhattan", "misplaced")

    def __init__(
        self, start: TypedBoard, goal: TypedBoard | None = None, order: Iterable[str] = "LURD"
    ) -> None:
        self.start, width = read_board(start)
        in_order: Board = (*range(1, len(self.start)), 0)
        self.goal, goal_width = (in_order, None) if goal is None else read_board(goal)
        if len(self.goal) != len(self.start) or (width and goal_width and width != goal_width):
            raise ValueError(say("puzzle.mismatch", start=start, goal=goal))
        self.width = width or goal_width or square_width(self.start)
        self.height = len(self.start) // self.width
        self.operators = read_order(order)
        self._moves = [list(self._moves_from(blank)) for blank in range(len(self.start))]
        self._homes = {tile: divmod(place, self.width) for place, tile in enumerate(self.goal)}

    def is_goal(self, state: Board) -> bool:
        return tuple(state) == self.goal

    def successors(self, state: Board) -> Iterator[tuple[str, Board, int]]:
        blank = state.index(0)
        for operator, place in self._moves[blank]:
            board = list(state)
            board[blank], board[place] = board[place], 0
            yield operator, tuple(board), 1

    def misplaced(self, state: Board) -> int:
        """The tiles that are not where the goal has them. The blank is no tile."""
        return sum(0 != tile != wanted for tile, wanted in zip(state, self.goal, strict=True))

    def manhattan(self, state: Board) -> int:
        """The moves that it would take if tiles could slide through each other."""
        moves, width = 0, self.width
        for place, tile in enumerate(state):
            if tile:
                row, column = self._homes[tile]
                moves += abs(place // width - row) + abs(place % width - column)
        return moves

    heuristic = manhattan

    def _moves_from(self, blank: int) -> Iterator[tuple[str, int]]:
        row, column = divmod(blank, self.width)
        for operator in self.operators:
            down, right = MOVES[operator]
            if 0 <= row + down < self.height and 0 <= column + right < self.width:
                yield operator, blank + down * self.width + right

    @property
    def order(self) -> str:
        return "".join(operator[0].upper() for operator in self.operators)

    @property
    def solvable(self) -> bool:
        """Whether the goal can be reached, told without a search."""
        return not self.why_unsolvable()

    def why_unsolvable(self) -> str:
        if 1 in (self.width, self.height):
            same = [tile for tile in self.start if tile] == [tile for tile in self.goal if tile]
            return "" if same else say("puzzle.single_file")
        if self._parity(self.start) == self._parity(self.goal):
            return ""
        start, goal = self.state_text(self.start), self.state_text(self.goal)
        return say("puzzle.parity", start=start, goal=goal)

    def _parity(self, state: Board) -> int:
        """A move swaps two cells and takes the blank one cell on, so it never changes this."""
        board, swaps = list(state), 0
        for place in range(len(board)):
            while (tile := board[place]) != place:
                board[place], board[tile] = board[tile], tile
                swaps += 1
        return (swaps + sum(divmod(state.index(0), self.width))) % 2

    def state_text(self, state: Board) -> str:
        rows = [state[at : at + self.width] for at in range(0, len(state), self.width)]
        between_tiles, between_rows = ("", " ") if len(state) <= 10 else (" ", "/")
        return between_rows.join(between_tiles.join(map(str, row)) for row in rows)

    def action_text(self, action: str) -> str:
        return named("move", action)

    def conventions(self) -> list[str]:
        return [listing(map(self.action_text, self.operators))]

    def __repr__(self) -> str:
        start, goal = self.state_text(self.start), self.state_text(self.goal)
        return f"SlidingPuzzle({start!r}, goal={goal!r}, order={self.order!r})"


def read_order(order: Iterable[str]) -> tuple[str, ...]:
    """The four operators, from their letters or their names in any of the languages.

    >>> read_order("ludr") == read_order("左上下右") == read_order("left, up, down, right")
    True
    """
    names = {catalogue(code)[f"move.{move}"]: move for code in LANGUAGES for move in MOVES}
    names |= {move[0]: move for move in MOVES}
    listed = isinstance(order, Iterable) and not isinstance(order, (str, set, frozenset))
    text = " ".join(map(str, order)) if listed else order if isinstance(order, str) else ""
    words = re.findall("|".join([*names, r"\w"]), normalize("NFKC", text).lower())
    operators = tuple(names.get(word, word) for word in words)
    if sorted(operators) != sorted(MOVES):
        raise ValueError(say("puzzle.order", given=order))
    return operators
