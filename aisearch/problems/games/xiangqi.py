"""Xiangqi, or Chinese chess."""

import re
from typing import Any, TypeAlias
from unicodedata import normalize

from aisearch.core.arguments import RemembersCall
from aisearch.core.messages import get_language, listing, say
from aisearch.problems.games import xiangqi_rules as rules
from aisearch.problems.games.records import split_record, start_and_moves
from aisearch.problems.games.written_moves import RepeatablePosition, after_moves
from aisearch.problems.games.xiangqi_notation import read_fen, write_fen, write_move
from aisearch.problems.games.xiangqi_reading import (
    WrittenMove,
    end_of,
    is_named,
    offset_of,
    read_words,
)
from aisearch.problems.games.xiangqi_rules import EMPTY, POINTS

Moves: TypeAlias = dict[str, tuple[int, int]]  # the two points of each, by its name

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
MATERIAL = {"K": 0, "A": 20, "B": 20, "N": 40, "R": 90, "C": 45, "P": 10}
RULE_MESSAGES = {
    "K": "xiangqi.rule_K",
    "A": "xiangqi.rule_A",
    "B": "xiangqi.rule_B",
    "N": "xiangqi.rule_N",
    "R": "xiangqi.rule_R",
    "C": "xiangqi.rule_C",
    "P": "xiangqi.rule_P",
}


def worth(piece: str, at: int) -> int:
    """Return a piece's worth to Red: its material, and a little for standing well."""
    value = MATERIAL[piece.upper()] + place_bonus(piece, at)
    return value if piece.isupper() else -value


def place_bonus(piece: str, at: int) -> int:
    """Return what a piece gains by standing forward and near the middle file."""
    kind = piece.upper()
    rank = rules.own_rank(piece, at)
    from_edge = 4 - abs(at % 9 - 4)  # in files, so the middle one has 4
    if kind == "N":
        return min(from_edge, 2) + min(rank, 7)
    if kind == "R":
        return min(from_edge, 3) + min(rank, 4)
    if kind == "C" and from_edge == 4:
        return 3
    if kind == "P" and rank == 9:  # it can only go sideways from here
        return 5
    if kind == "P" and rank >= 5:  # it has crossed the river
        return 8 + from_edge + min(rank - 5, 2)
    return 0


WORTH = {piece: [worth(piece, at) for at in range(90)] for piece in "KABNRCPkabnrcp"}
WORTH[EMPTY] = [0] * 90


class XiangqiPosition(RepeatablePosition):
    """A position. `cells` has a letter or a dot for each point, from a0 to i9."""

    __slots__ = (
        "_captures",
        "_legal",
        "_stuck",
        "captured",
        "cells",
        "checked",
        "last",
        "lead",
        "red",
    )

    def __init__(self, cells: str, red: bool, lead: int, before: Any = None) -> None:
        super().__init__((cells, red), before)
        self.cells = cells
        self.red = red  # whether Red is to move
        self.lead = lead  # the evaluation for Red, kept up to date
        self.last = ""  # the move that led here
        self.captured = EMPTY  # the piece which that move took
        self.checked = rules.in_check(cells, red)
        self._legal: Moves | None = None
        self._captures: Moves | None = None
        self._stuck: bool | None = None

    @property
    def legal(self) -> Moves:
        """The legal moves, each with its two points."""
        if self._legal is None:
            self._legal = self._moves(only_captures=False)
        return self._legal

    @property
    def captures(self) -> Moves:
        """The legal captures. In most positions, a search asks for no other moves."""
        if self._captures is None:
            self._captures = self._moves(only_captures=True)
        return self._captures

    def _moves(self, only_captures: bool) -> Moves:
        if self.times >= 3:  # the game is over
            return {}
        moves = rules.legal_moves(self.cells, self.red, self.checked, only_captures)
        return {POINTS[at] + POINTS[to]: (at, to) for at, to in moves}

    def points_of(self, move: object) -> tuple[int, int] | None:
        """Return the two points of a legal move that is written as "h2e2", and otherwise None."""
        if not isinstance(move, str):
            return None
        if self._captures and move in self._captures:
            return self._captures[move]
        return self.legal.get(move)

    @property
    def stuck(self) -> bool:
        """Whether there is no legal move. Finding one is much quicker than finding all."""
        if self._stuck is None:
            first_move = next(rules.legal_moves(self.cells, self.red, self.checked), None)
            self._stuck = first_move is None
        return self._stuck

    @property
    def perpetual_checker(self) -> str | None:
        """The one side that has brought about a third repetition by checking with every move."""
        if self.times < 3:
            return None
        checkers = {"Red", "Black"}
        for position in self.since_first_time():
            if not position.checked:
                mover = "Black" if position.red else "Red"
                checkers.discard(mover)
        if len(checkers) == 1:  # if both have, neither is to blame
            return checkers.pop()
        return None

    def __repr__(self) -> str:
        return write_fen(self.cells, self.red)


class Xiangqi(RemembersCall):
    """Xiangqi, from the position `fen` and after some `moves`. The players are "Red" and "Black".

    A move is written as "h2e2", with files a to i from Red's left and ranks 0 to 9 from Red's side.
    It may also be given as "炮二平五" or "C2=5". A player who has no legal move loses. A third
    repetition is a draw, but if only one side has checked with every move of it, that side loses.
    The rules on perpetual chase are left out.

    Args:
        fen: The position as FEN, which `moves ...` may follow. None is the usual start.
        moves: The moves that have been played so far: a list, or one text, such as a pasted record.

    Examples:
        >>> import aisearch as ai
        >>> game = ai.Xiangqi(moves="炮二平五")
        >>> game.notation(game.start, "h9g7"), len(game.moves(game.start))
        ('马８进７', 45)
    """

    _view = "aisearch.view.problems.boards.xiangqi:XiangqiView"
    players = "Red", "Black"
    best_utility = 1
    split = staticmethod(split_record)

    def __init__(self, fen: str | None = None, moves: Any = ()) -> None:
        fen, earlier_moves = start_and_moves(fen, moves)
        if fen is None:
            fen = START
        cells, red = read_fen(fen)
        lead = sum(WORTH[piece][at] for at, piece in enumerate(cells))
        written = after_moves(self, XiangqiPosition(cells, red, lead), earlier_moves)
        self.start: XiangqiPosition = after_moves(self, written, moves)

    def to_move(self, position: XiangqiPosition) -> str:
        return "Red" if position.red else "Black"

    def moves(self, position: XiangqiPosition) -> list[str]:
        return list(position.legal)

    def result(self, position: XiangqiPosition, move: str) -> XiangqiPosition:
        points = position.points_of(move)
        if points is None:
            move = self.read_move(position, move)
            points = position.legal[move]
        at, to = points
        captured = position.cells[to]
        cells = rules.moved(position.cells, at, to)
        lead = position.lead + gain(position.cells, at, to)
        # After a capture, no earlier position can come again.
        before = position if captured == EMPTY else None
        after = XiangqiPosition(cells, not position.red, lead, before)
        after.last = move
        after.captured = captured
        return after

    def is_over(self, position: XiangqiPosition) -> bool:
        return position.times == 3 or position.stuck

    def utility(self, position: XiangqiPosition, player: str) -> int:
        loser = self.to_move(position) if position.stuck else position.perpetual_checker
        if loser is None:
            return 0
        return -1 if player == loser else 1

    def evaluate(self, position: XiangqiPosition, player: str) -> int:
        """Return the player's lead: mostly in material, where a soldier counts 10."""
        return position.lead if player == "Red" else -position.lead

    def in_check(self, position: XiangqiPosition) -> bool:
        return position.checked

    def promising(self, position: XiangqiPosition) -> list[str]:
        """Return all the moves, beginning with those that raise the evaluation most."""
        gains = {move: gain(position.cells, at, to) for move, (at, to) in position.legal.items()}
        # The gains are Red's, so Black wants the lowest first.
        return sorted(gains, key=gains.__getitem__, reverse=position.red)

    def captures(self, position: XiangqiPosition) -> list[str]:
        """Return the captures: of the dearest piece first, and then by the cheapest."""
        cells = position.cells
        sort_keys = {}
        for move, (at, to) in position.captures.items():
            captured_value = MATERIAL[cells[to].upper()]
            own_value = MATERIAL[cells[at].upper()]
            sort_keys[move] = -captured_value, own_value
        return sorted(sort_keys, key=sort_keys.__getitem__)

    def notation(self, position: XiangqiPosition, move: str) -> str:
        """Write a move as in 炮二平五."""
        at, to = position.legal[self.read_move(position, move)]
        return write_move(position.cells, at, to)

    def read_move(self, position: XiangqiPosition, move: Any) -> str:
        """Return a move as in "h2e2", however it is written, or say why it is not legal."""
        if self.is_over(position):
            raise ValueError(say("game.over", move=move))
        words = str(move).strip().rstrip("!?")
        points = re.sub(r"[\s-]", "", normalize("NFKC", words)).lower()
        if points in position.legal:
            return points
        start, end = points[:2], points[2:]
        if start in POINTS and end in POINTS:
            raise ValueError(why_illegal(position, POINTS.index(start), POINTS.index(end), words))

        written = read_words(words)
        if written is None:
            raise ValueError(say("xiangqi.no_move", move=move))
        meant = []
        for name, (at, to) in position.legal.items():
            piece = position.cells[at]
            if is_named(written, position.cells, at) and end_of(written, piece, at) == to:
                meant.append(name)
        if len(meant) == 1:
            return meant[0]
        if meant:
            known = listing(self.notation(position, name) for name in meant)
            raise ValueError(say("game.which", move=move, known=known))
        raise ValueError(why_refused(position, written, words))

    def move_text(self, position: XiangqiPosition, move: str) -> str:
        if get_language() == "zh":
            return self.notation(position, move)
        return move

    def player_text(self, player: str) -> str:
        return say(f"side.{player}")

    def fen(self, position: XiangqiPosition) -> str:
        return repr(position)

    def __repr__(self) -> str:
        return f"Xiangqi({self.fen(self.start)!r})"


def gain(cells: str, at: int, to: int) -> int:
    """Return what a move adds to the evaluation for Red."""
    piece = cells[at]
    captured = cells[to]
    return WORTH[piece][to] - WORTH[piece][at] - WORTH[captured][to]


def own_points(position: XiangqiPosition) -> list[int]:
    """Return the points on which the side to move has a piece."""
    points = []
    for at, piece in enumerate(position.cells):
        if piece != EMPTY and piece.isupper() == position.red:
            points.append(at)
    return points


def why_illegal(position: XiangqiPosition, at: int, to: int, words: str) -> str:
    """Return the message for a move from `at` to `to` that is not legal."""
    own = own_points(position)
    if at not in own:
        return say("game.not_yours", move=words, point=POINTS[at])
    if to == at:
        return say("xiangqi.stays", move=words)
    if to in own:
        return say("xiangqi.own_piece", move=words)
    if to not in rules.reach(position.cells, at):
        kind = position.cells[at].upper()
        return say(RULE_MESSAGES[kind], move=words)
    return say("xiangqi.exposed", move=words)


def why_refused(position: XiangqiPosition, written: WrittenMove, words: str) -> str:
    """Return the message for a move such as 马二进四, which is well written but not legal."""
    cells = position.cells
    named = [at for at in own_points(position) if is_named(written, cells, at)]
    if not named:
        return why_no_piece(position, written, words)

    def nearness(at: int) -> tuple[bool, bool]:
        to = end_of(written, cells[at], at)
        return to in rules.reach(cells, at), to is not None

    # If the words fit several pieces, speak of the one that comes nearest to making the move.
    at = max(named, key=nearness)
    piece = cells[at]
    to = end_of(written, piece, at)
    if to is not None:
        return why_illegal(position, at, to, words)
    if offset_of(written, piece, at) is None:
        return say(RULE_MESSAGES[piece.upper()], move=words)
    return say("xiangqi.off_board", move=words)


def why_no_piece(position: XiangqiPosition, written: WrittenMove, words: str) -> str:
    """Return the message for words that fit none of the mover's pieces."""
    player = say("side.Red" if position.red else "side.Black")
    key = "xiangqi.none_in_place" if written.place else "xiangqi.none_on_file"
    return say(key, move=words, player=player)
