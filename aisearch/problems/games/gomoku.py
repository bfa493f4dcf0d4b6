"""Gomoku."""

import re
from functools import lru_cache
from itertools import compress, product
from string import ascii_uppercase
from typing import Any, TypeAlias

from aisearch.core.arguments import check_whole
from aisearch.core.messages import say
from aisearch.problems.games.in_a_row import (
    DIRECTIONS,
    EMPTY,
    OTHER,
    Effect,
    InARow,
    Position,
    effect_along,
    stones_text,
    tidied,
)

MOST_SEARCHED = 10  # moves in each position
REACH = 4  # a row of five goes at most this far from any of its cells
NEAR = 2  # a cell is worth searching only if a stone is at most this far along a line

Gain: TypeAlias = tuple[int, int]  # a cell, and how much more it is worth than on an empty line
Threat: TypeAlias = tuple[int, str, Effect]  # a cell, and the player who can win or threaten there


class Gomoku(InARow):
    """The game of gomoku. Five or more stones in a row win, and no move is forbidden. X is black.

    A move is a column's letter and a row's number from the bottom, such as "H8".

    Args:
        size: The number of lines, from 5 to 26.
        moves: The moves that have been played so far: a list, or one text.
        board: The position to begin from, as rows of X, O and dots.

    Examples:
        >>> import aisearch as ai
        >>> game = ai.Gomoku(moves="H8 A1 I8 A2 J8 A3 K8 A4")
        >>> game.promising(game.start)
        ['G8']
    """

    _view = "aisearch.view.problems.boards.in_a_row:GomokuView"
    weights = 0, 1, 8, 60, 200, 100_000

    def __init__(self, size: int = 15, moves: Any = (), board: str | None = None) -> None:
        check_whole(size, "size", 5, 26)
        points = [(x, y) for y in range(size) for x in range(size)]
        self._names = [f"{ascii_uppercase[x]}{size - y}" for x, y in points]
        self._cells = {name: cell for cell, name in enumerate(self._names)}
        super().__init__(size, size, moves, board)
        # This is what each cell of an empty board is worth to both players together.
        empty_board = EMPTY * size**2
        gains = [2 * self.effect(empty_board, cell, "X").gain for cell in range(size**2)]
        self._rating = BoardRating(size, gains)

    def cell_of(self, position: Position, move: Any) -> int:
        if isinstance(move, str):
            name = tidied(move).strip()
            if name in self._cells:
                return self._cells[name]
        top_right = self._names[self.width - 1]
        raise ValueError(say("game.point", move=move, last=top_right))

    def move_at(self, cell: int) -> str:
        return self._names[cell]

    def split(self, moves: str) -> list[str]:
        # Moves need no gaps, as in "H8I9". Other words are kept too, so that they can be refused.
        return re.findall(r"[A-Z]\d+|[^\s,;、]+", tidied(moves))

    def promising(self, position: Position) -> list[str]:
        """Return the few moves worth searching. After a threat, return only the answers to it."""
        rating = self._rating
        rating.update(position.cells)
        candidates = rating.cells_near_stones()
        if not candidates:  # the board is empty, so begin at its centre
            middle = self.width // 2
            return [self._names[self.width * middle + middle]]
        urgent = self._urgent_cells(position, candidates)
        ranked = sorted(urgent or candidates, key=rating.gains.__getitem__, reverse=True)
        return [self._names[cell] for cell in ranked[:MOST_SEARCHED]]

    def _urgent_cells(self, position: Position, candidates: list[int]) -> list[int]:
        """Return a cell that wins, or else those that may stop a loss. There may be none."""
        wins, threats = self._rating.wins, self._rating.threats
        me = position.turn
        you = OTHER[me]
        if wins[me]:
            return [min(wins[me])]
        if wins[you]:
            return sorted(wins[you])

        # Two threats at once win, since only one of them can be blocked.
        my_threats = threats[me]
        for cell in sorted(my_threats):
            if my_threats[cell] > 1 and cell in candidates:
                return [cell]
        your_threats = threats[you]
        dangers = [cell for cell in your_threats if your_threats[cell] > 1 and cell in candidates]
        if not dangers:
            return []

        blocks = [cell for cell in candidates if cell in your_threats]
        sure_blocks = [cell for cell in blocks if self._stops_threats(position, cell, dangers)]
        if sure_blocks:
            return sure_blocks
        # Making four in a row only delays the threat, so try it only if no block is sure.
        delays = [cell for cell in candidates if cell in my_threats and cell not in blocks]
        return blocks + delays

    def _stops_threats(self, position: Position, cell: int, dangers: list[int]) -> bool:
        """Say whether a stone here leaves the opponent no way to make two threats at once."""
        cells = position.cells[:cell] + position.turn + position.cells[cell + 1 :]
        you = OTHER[position.turn]
        for danger in dangers:
            if danger != cell and self.effect(cells, danger, you).threats > 1:
                return False
        return True

    def state_text(self, position: Position) -> str:
        return stones_text(position.cells, self._names)

    def __repr__(self) -> str:
        return f"Gomoku({self.width}) {self.state_text(self.start)}"


class BoardRating:
    """What each cell of the latest board is worth. The next board differs in only a few lines."""

    def __init__(self, size: int, empty_board_gains: list[int]) -> None:
        self._empty_board_gains = empty_board_gains
        self._lines = whole_lines(size)
        self._clear()

    def _clear(self) -> None:
        empty_board = EMPTY * len(self._empty_board_gains)
        self.gains = list(self._empty_board_gains)
        # For each player, the cells that win at once, each with the number of its winning lines.
        self.wins: dict[str, dict[int, int]] = {"X": {}, "O": {}}
        # For each player and cell, on how many cells the player could win after a stone there.
        self.threats: dict[str, dict[int, int]] = {"X": {}, "O": {}}
        self._near = [0] * len(empty_board)  # the number of lines along which a stone is near
        self._texts = [empty_board[line] for line in self._lines]
        self._is_changing = False

    def update(self, cells: str) -> None:
        if self._is_changing:  # the last update was interrupted half way
            self._clear()
        self._is_changing = True
        for number, line in enumerate(self._lines):
            if cells[line] != self._texts[number]:
                self._count(self._texts[number], line, times=-1)
                self._count(cells[line], line, times=1)
                self._texts[number] = cells[line]
        self._is_changing = False

    def _count(self, text: str, line: slice, times: int) -> None:
        near, gains, threats = rate_line(text, line.start, line.step)
        for cell in near:
            self._near[cell] += times
        for cell, gain in gains:
            self.gains[cell] += times * gain
        for cell, player, effect in threats:
            add_count(self.threats[player], cell, times * effect.threats)
            add_count(self.wins[player], cell, times * effect.wins)

    def cells_near_stones(self) -> list[int]:
        return list(compress(range(len(self._near)), self._near))


def add_count(counts: dict[int, int], cell: int, more: int) -> None:
    """Add to a cell's count. A cell whose count is 0 is left out."""
    counts[cell] = counts.get(cell, 0) + more
    if counts[cell] == 0:
        del counts[cell]


def whole_lines(size: int) -> list[slice]:
    """Return each row, column and diagonal of the board, as a slice of its cells."""

    def is_on_board(x: int, y: int) -> bool:
        return 0 <= x < size and 0 <= y < size

    lines = []
    for y, x in product(range(size), repeat=2):
        for dx, dy in DIRECTIONS:
            if is_on_board(x - dx, y - dy):  # the line begins at an earlier cell
                continue
            length = sum(is_on_board(x + n * dx, y + n * dy) for n in range(size))
            first = y * size + x
            step = dy * size + dx
            lines.append(slice(first, first + length * step, step))
    return lines


@lru_cache(maxsize=100_000)
def rate_line(line: str, first: int, step: int) -> tuple[list[int], list[Gain], list[Threat]]:
    """Rate the empty cells of a whole line. One move changes only four lines, so this is cached.

    It returns the cells near a stone; how much more each cell is worth, to both players together,
    than it is on an empty line; and the threats and wins.
    """
    near = []
    gains = []
    threats = []
    for at, stone in enumerate(line):
        if stone != EMPTY:
            continue
        cell = first + at * step
        if line[max(0, at - NEAR) : at + NEAR + 1].strip(EMPTY):
            near.append(cell)

        start = max(0, at - REACH)
        within_reach = line[start : at + REACH + 1]
        gain = 0
        for player in "XO":
            effect = effect_along(within_reach, at - start, player, Gomoku.weights)
            gain += effect.gain
            if effect.wins or effect.threats:
                threats.append((cell, player, effect))
        if within_reach.strip(EMPTY):  # it holds a stone
            gains.append((cell, gain - empty_line_gain(len(line), at)))
    return near, gains, threats


def empty_line_gain(length: int, at: int) -> int:
    """Return what a cell is worth to both players together, along an empty line."""
    # The rows of five that hold this cell begin between these two places.
    first_start = max(0, at - REACH)
    last_start = min(at, length - 5)
    rows = max(0, last_start - first_start + 1)
    return 2 * Gomoku.weights[1] * rows
