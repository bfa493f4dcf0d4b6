"""The game of Go."""

from collections.abc import Sequence
from math import isfinite
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from aisearch.core.arguments import RemembersCall, check_whole
from aisearch.core.formatting import number_text
from aisearch.core.messages import say
from aisearch.problems.games.in_a_row import EMPTY, OTHER, stones_text, tidied
from aisearch.problems.games.written_moves import after_moves, split_moves

COLUMNS = "ABCDEFGHJKLMNOPQRST"  # no I, which looks like J
PASS = "pass"
STRAIGHT = (1, 0), (-1, 0), (0, 1), (0, -1)
DIAGONAL = (1, 1), (-1, 1), (1, -1), (-1, -1)
NO_CELL = -1


class GoPosition(NamedTuple):
    """A position. `cells` has X for Black, O for White or a dot, row by row from the top."""

    cells: str
    turn: str = "X"
    passes: int = 0  # in a row
    earlier: frozenset[str] = frozenset()  # the boards so far, none of which may come again
    last: int | None = None  # the latest stone's cell

    def __repr__(self) -> str:
        return f"GoPosition({self.cells!r}, {self.turn!r})"


class Go(RemembersCall):
    """Go on a board of `size` lines, begun after some `moves`. X is Black, and O is White.

    A move is "pass", or a column's letter and a row's number from the bottom, such as "D4".
    Suicide is forbidden, and so is a move that repeats an earlier board. Two passes in a row end
    the game. Each side then scores its stones and the empty points that only they reach, and White
    adds `komi`. No stone is taken off as dead, so capture those before you pass.

    Args:
        size: The number of lines, from 2 to 19.
        komi: The points that White gets for moving second.
        moves: The moves that have been played so far: a list, or one text.

    Examples:
        >>> import aisearch as ai
        >>> game = ai.Go(3, komi=0.5, moves="B2 pass pass")
        >>> game.score(game.start), game.utility(game.start, "X")
        ({'X': 9, 'O': 0.5}, 1)
    """

    _view = "aisearch.view.problems.boards.go:GoView"
    players = "X", "O"
    best_utility = 1
    split = staticmethod(split_moves)
    width: int
    _names: list[str]  # by the cell
    _cells: dict[str, int]  # by the name
    _beside: list[list[int]]  # each cell's neighbours along the lines
    _corners: list[list[int]]  # each cell's diagonal neighbours

    def __init__(self, size: int = 9, komi: float = 7.5, moves: Any = ()) -> None:
        check_whole(size, "size", 2, 19)
        if not isinstance(komi, Real) or not isfinite(komi):
            raise ValueError(say("go.komi", given=komi))
        self.width = self.height = size
        self.komi: float = komi
        self.usual_playouts = 3000 if size <= 9 else 600  # about a second
        points = [(x, y) for y in range(size) for x in range(size)]
        self._beside = [neighbours(x, y, size, STRAIGHT) for x, y in points]
        self._corners = [neighbours(x, y, size, DIAGONAL) for x, y in points]
        self._names = [f"{COLUMNS[x]}{size - y}" for x, y in points]
        self._cells = {name: cell for cell, name in enumerate(self._names)}
        self.start: GoPosition = after_moves(self, GoPosition(EMPTY * size**2), moves)

    def to_move(self, position: GoPosition) -> str:
        return position.turn

    def moves(self, position: GoPosition) -> list[str]:
        if self.is_over(position):
            return []
        moves = []
        for cell, stone in enumerate(position.cells):
            if stone == EMPTY:
                board = self._board_after(position, cell)
                if board and board not in position.earlier:
                    moves.append(self._names[cell])
        moves.append(PASS)
        return moves

    def result(self, position: GoPosition, move: str) -> GoPosition:
        turn = OTHER[position.turn]
        move = self.read_move(position, move)
        if move == PASS:
            return position._replace(turn=turn, passes=position.passes + 1, last=None)
        cell = self._cells[move]
        if position.cells[cell] != EMPTY:
            raise ValueError(say("game.taken", move=move))
        board = self._board_after(position, cell)
        if not board:
            raise ValueError(say("go.suicide", move=move))
        if board in position.earlier:
            raise ValueError(say("go.ko", move=move))
        return GoPosition(board, turn, passes=0, earlier=position.earlier | {board}, last=cell)

    def is_over(self, position: GoPosition) -> bool:
        return position.passes == 2

    def utility(self, position: GoPosition, player: str) -> int:
        return self._utilities(position.cells)[player]

    def score(self, position: GoPosition) -> dict[str, float]:
        """Return each side's area as the board stands, with White's komi."""
        return self._score(position.cells)

    def owners(self, cells: Sequence[str]) -> list[str]:
        """Return the board with each empty region given to the side that alone borders it."""
        owners = list(cells)
        done: set[int] = set()
        for cell, stone in enumerate(cells):
            if stone != EMPTY or cell in done:
                continue
            # A breadth-first search finds the region, and the sides whose stones border it.
            region = [cell]
            sides = set()
            for point in region:
                for near in self._beside[point]:
                    if cells[near] != EMPTY:
                        sides.add(cells[near])
                    elif near not in region:
                        region.append(near)
            done.update(region)
            if len(sides) == 1:
                owner = sides.pop()
                for point in region:
                    owners[point] = owner
        return owners

    def promising(self, position: GoPosition) -> list[str]:
        """Return the moves that fill no eye of one's own; and a pass, once that can be right."""
        cells = position.cells
        me = position.turn
        if position.passes and self.utility(position, me) > 0:  # a second pass wins the game
            return [PASS]
        *moves, _ = self.moves(position)  # the last one is the pass
        useful = [move for move in moves if not self._is_eye(cells, self._cells[move], me)]
        return useful or [PASS]

    def playout(self, position: GoPosition, random: Random) -> dict[str, int]:
        """Play to the end at random, filling no eye of one's own, and return the utilities.

        Its first move may repeat no earlier board. After that, for speed, it forbids only taking
        back a ko at once. It ends a game that goes on too long.
        """
        cells = list(position.cells)
        liberty = list(range(len(cells)))  # none is known yet
        me = position.turn
        passes = position.passes
        ko = NO_CELL  # where the latest move took a ko
        empty = [cell for cell, stone in enumerate(cells) if stone == EMPTY]
        for ply in range(3 * len(cells)):
            if passes == 2:
                break
            banned = ko
            ko = NO_CELL
            passes += 1  # unless a move is found below
            # Each cell that is tried goes behind the untried ones, so that none is drawn twice.
            for untried in range(len(empty), 0, -1):
                drawn = int(random.random() * untried)
                last = untried - 1
                empty[drawn], empty[last] = empty[last], empty[drawn]
                cell = empty[last]
                if cell == banned or self._is_eye(cells, cell, me):
                    continue
                if ply == 0 and self._board_after(position, cell) in position.earlier:
                    continue
                captured = self._place(cells, liberty, cell, me)
                if captured is None:
                    continue
                # This cell is no longer empty, but those of the captured stones are.
                empty[last : last + 1] = captured
                passes = 0
                if len(captured) == 1 and self._is_ko(cells, cell):
                    ko = captured[0]
                break
            me = OTHER[me]
        return self._utilities(cells)

    def _is_ko(self, cells: list[str], cell: int) -> bool:
        """Say whether the stone that has just captured one could be taken back alone.

        If others would be taken with it, that is a snapback, which repeats no board.
        """
        you = OTHER[cells[cell]]
        beside = [cells[near] for near in self._beside[cell]]
        return beside.count(you) == len(beside) - 1  # all but the point that it has emptied

    def _board_after(self, position: GoPosition, cell: int) -> str:
        """Return the board after a stone is put on an empty cell, or "" if that is suicide."""
        board = position.cells
        beside = [board[near] for near in self._beside[cell]]
        if EMPTY in beside and OTHER[position.turn] not in beside:  # so nothing is captured
            return board[:cell] + position.turn + board[cell + 1 :]
        cells = list(board)
        if self._place(cells, list(range(len(cells))), cell, position.turn) is None:
            return ""
        return "".join(cells)

    def _place(self, cells: list[str], liberty: list[int], cell: int, me: str) -> list[int] | None:
        """Put a stone on the board, and return the cells that it captures; or None for suicide.

        For each stone, `liberty` has a cell that was once a liberty of its group, or else the
        stone's own cell. While that cell is empty, the group need not be searched.
        """
        cells[cell] = me
        liberty[cell] = cell
        captured = []
        for near in self._beside[cell]:
            stone = cells[near]
            if stone == EMPTY:
                liberty[cell] = near
            elif cells[liberty[near]] == EMPTY:
                if stone == me:  # they are one group now
                    liberty[cell] = liberty[near]
            elif stone != me:
                for taken in self._surrounded(cells, liberty, near):
                    cells[taken] = EMPTY
                    captured.append(taken)
        if liberty[cell] != cell or captured or not self._surrounded(cells, liberty, cell):
            return captured
        cells[cell] = EMPTY
        return None

    def _surrounded(self, cells: list[str], liberty: list[int], cell: int) -> list[int]:
        """Return the stone's group if that has no liberty. Otherwise note one, and return []."""
        colour = cells[cell]
        beside = self._beside
        group = [cell]
        for stone in group:
            for near in beside[stone]:
                if cells[near] == colour:
                    if cells[liberty[near]] != EMPTY:
                        if near not in group:
                            group.append(near)
                        continue
                    found = liberty[near]
                elif cells[near] == EMPTY:
                    found = near
                else:
                    continue
                for each in group:
                    liberty[each] = found
                return []
        return group

    def _is_eye(self, cells: Sequence[str], cell: int, me: str) -> bool:
        """Say whether an empty cell is an eye of this player."""
        for near in self._beside[cell]:
            if cells[near] != me:
                return False
        # An eye is false if the opponent holds two of its corners, or one at the board's edge.
        corners = [cells[corner] for corner in self._corners[cell]]
        allowed = 1 if len(corners) == 4 else 0
        return corners.count(OTHER[me]) <= allowed

    def _score(self, cells: Sequence[str]) -> dict[str, float]:
        owners = self.owners(cells)
        return {"X": owners.count("X"), "O": owners.count("O") + self.komi}

    def _utilities(self, cells: Sequence[str]) -> dict[str, int]:
        black, white = self._score(cells).values()
        if black > white:
            return {"X": 1, "O": -1}
        if black < white:
            return {"X": -1, "O": 1}
        return {"X": 0, "O": 0}

    def read_move(self, position: GoPosition, move: Any) -> str:
        """Return a move as "pass" or as in "D4", or say why it is neither."""
        if self.is_over(position):
            raise ValueError(say("game.over", move=move))
        name = tidied(str(move)).strip()
        if name in ("PASS", "停", "停一手", "虚着"):
            return PASS
        if name not in self._cells:
            top_right = self._names[self.width - 1]
            raise ValueError(say("go.point", move=move, last=top_right))
        return name

    def move_at(self, cell: int) -> str:
        return self._names[cell]

    def action_text(self, move: str) -> str:
        if move == PASS:
            return say("game.pass")
        return move

    def state_text(self, position: GoPosition) -> str:
        return stones_text(position.cells, self._names)

    def player_text(self, player: str) -> str:
        return say(f"side.{player}")

    def __repr__(self) -> str:
        return f"Go({self.width}, komi={number_text(self.komi)}) {self.state_text(self.start)}"


def neighbours(x: int, y: int, size: int, directions: Sequence[tuple[int, int]]) -> list[int]:
    """Return the cells that lie one step from (x, y) in these directions."""
    cells = []
    for dx, dy in directions:
        if 0 <= x + dx < size and 0 <= y + dy < size:
            cells.append((y + dy) * size + x + dx)
    return cells
