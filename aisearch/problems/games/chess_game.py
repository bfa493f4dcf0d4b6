"""Chess, on the rules of the library python-chess."""

from __future__ import annotations

from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from aisearch.core.arguments import RemembersCall
from aisearch.core.messages import listing, say
from aisearch.problems.games.chess_refusals import why_refused
from aisearch.problems.games.records import split_record, start_and_moves
from aisearch.problems.games.written_moves import RepeatablePosition, after_moves

if TYPE_CHECKING:
    import chess

# These are python-chess's numbers. It may not be installed, so they cannot be imported here.
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(1, 7)
WHITE = True

# Books print a piece as its picture, and Chinese ones as its name. A pawn has no letter.
LETTERS = str.maketrans("♔♕♖♗♘♚♛♜♝♞王后车象马×", "KQRBN" * 3 + "x", "♙♟兵")

MATERIAL = {PAWN: 100, KNIGHT: 300, BISHOP: 300, ROOK: 500, QUEEN: 900, KING: 0}
CENTRE = 0x00003C3C3C3C0000  # a bit for each of the sixteen middle squares
LAST_RANK = {True: 0xFF << 56, False: 0xFF}  # for White, and for Black
CENTRE_BONUS = {PAWN: 10, KNIGHT: 20, BISHOP: 15}
FROM_CENTRE = 3, 2, 1, 0, 0, 1, 2, 3  # for each rank or file
# Against a bare king, these are the worth of each step towards mate.
CORNER_BONUS, NEAR_BONUS, PAWN_BONUS = 10, 4, 20


class ChessPosition(RepeatablePosition):
    """A position. `board` is python-chess's, and must not be changed."""

    def __init__(self, board: chess.Board, before: Any = None, last: str = "") -> None:
        # A position is repeated if the pieces stand as before, and the same moves are allowed.
        pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        white_squares = board.occupied_co[WHITE]
        en_passant = board.ep_square if board.has_legal_en_passant() else None
        rights = board.turn, board.castling_rights, en_passant
        super().__init__((*pieces, white_squares, *rights), before)
        self.board = board
        self.last = last  # the move that led here
        self.checked = board.is_check()
        has_move = (not self.checked and has_free_pawn(board)) or any(board.generate_legal_moves())
        self.stuck = not has_move  # it is checkmate or stalemate
        # It is a draw by a rule that needs no claim from a player.
        self.drawn = (
            self.times == 5 or board.is_seventyfive_moves() or board.is_insufficient_material()
        )
        self._captures: dict[str, chess.Move] | None = None

    @cached_property
    def legal(self) -> dict[str, chess.Move]:
        """The legal moves, by names such as "e2e4"."""
        if self.drawn:
            return {}
        return {move.uci(): move for move in self.board.legal_moves}

    @property
    def captures(self) -> dict[str, chess.Move]:
        """The legal captures and promotions. In most positions, a search asks for no others."""
        if self._captures is None:
            board = self.board
            targets = board.occupied_co[not board.turn] | LAST_RANK[board.turn]
            if board.ep_square is not None:
                targets |= 1 << board.ep_square
            moves = () if self.drawn else board.generate_legal_moves(to_mask=targets)
            self._captures = {
                move.uci(): move for move in moves if move.promotion or board.is_capture(move)
            }
        return self._captures

    def move_named(self, name: object) -> chess.Move | None:
        """Return the legal move that is written as "e2e4", and otherwise None."""
        if not isinstance(name, str):
            return None
        if self._captures and name in self._captures:
            return self._captures[name]
        return self.legal.get(name)

    def __repr__(self) -> str:
        return self.board.fen()


class Chess(RemembersCall):
    """Chess, from the position `fen` and after some `moves`. The players are "White" and "Black".

    A move is written as "e2e4", or "e7e8q" for a promotion. It may also be given as in "Nf3".
    This needs the library python-chess, whose licence is the GPL: `pip install chess`.

    Args:
        fen: The position as FEN, which `moves ...` may follow. None is the usual start.
        moves: The moves that have been played so far: a list, or one text, such as a pasted record.

    Examples:
        >>> import aisearch as ai
        >>> game = ai.Chess(moves="f3 e5 g4")
        >>> game.move_text(game.start, "d8h4")
        'Qh4#'
    """

    _view = "aisearch.view.problems.boards.chess:ChessView"
    players = "White", "Black"
    best_utility = 1
    split = staticmethod(split_record)

    def __init__(self, fen: str | None = None, moves: Any = ()) -> None:
        fen, earlier_moves = start_and_moves(fen, moves)
        written = after_moves(self, ChessPosition(read_board(fen)), earlier_moves)
        self.start: ChessPosition = after_moves(self, written, moves)

    def to_move(self, position: ChessPosition) -> str:
        return "White" if position.board.turn else "Black"

    def moves(self, position: ChessPosition) -> list[str]:
        return list(position.legal)

    def result(self, position: ChessPosition, move: str) -> ChessPosition:
        found = position.move_named(move)
        if found is None:
            move = self.read_move(position, move)
            found = position.legal[move]
        board = position.board.copy(stack=False)
        board.push(found)
        # A capture or a pawn's move sets this clock to 0. No earlier position can then come again.
        before = position if board.halfmove_clock else None
        return ChessPosition(board, before, move)

    def is_over(self, position: ChessPosition) -> bool:
        return position.stuck or position.drawn

    def utility(self, position: ChessPosition, player: str) -> int:
        is_checkmate = position.stuck and position.checked
        if not is_checkmate:
            return 0
        return -1 if player == self.to_move(position) else 1

    def evaluate(self, position: ChessPosition, player: str) -> int:
        """Return the player's lead in material, where a pawn counts 100, and in the centre.

        Against a bare king, it counts the progress towards mate in place of the centre.
        """
        board = position.board
        is_white = player == "White"
        # A mask has one bit for each square on which such a piece stands.
        mine = board.occupied_co[is_white]
        theirs = board.occupied_co[not is_white]
        if theirs.bit_count() == 1:
            return lead_over_bare_king(board, is_white)
        if mine.bit_count() == 1:
            return -lead_over_bare_king(board, not is_white)
        return worth_of(board, mine) - worth_of(board, theirs)

    def in_check(self, position: ChessPosition) -> bool:
        return position.checked

    def promising(self, position: ChessPosition) -> list[str]:
        """Return all the moves, beginning with the captures."""
        moves = [*self.captures(position), *position.legal]
        return list(dict.fromkeys(moves))  # which keeps only the first of each

    def captures(self, position: ChessPosition) -> list[str]:
        """Return the captures and promotions: of the dearest piece first, then by the cheapest."""
        board = position.board
        sort_keys = {}
        for name, move in position.captures.items():
            # A capture en passant takes a pawn, but goes to an empty square.
            gained = move.promotion or board.piece_type_at(move.to_square) or PAWN
            mover = board.piece_type_at(move.from_square)
            sort_keys[name] = -MATERIAL[gained], mover
        return sorted(sort_keys, key=sort_keys.__getitem__)

    def read_move(self, position: ChessPosition, move: Any) -> str:
        """Return a move as in "e2e4", however it is written, or say why it is not legal."""
        import chess

        if self.is_over(position):
            raise ValueError(say("game.over", move=move))
        words = str(move).translate(LETTERS).strip().rstrip("!?")
        if words.lower() in position.legal:
            return words.lower()
        try:
            found = position.board.parse_san(words)
        except chess.AmbiguousMoveError:
            raise ValueError(say("chess.ambiguous", move=move)) from None
        except ValueError:
            found = None
        if found:  # "--" is read as a move that does nothing, which counts as false
            return found.uci()
        raise ValueError(why_refused(position.board, words))

    def move_text(self, position: ChessPosition, move: str) -> str:
        name = self.read_move(position, move)
        return position.board.san(position.legal[name])

    def player_text(self, player: str) -> str:
        return say(f"side.{player}")

    def fen(self, position: ChessPosition) -> str:
        return repr(position)

    def __repr__(self) -> str:
        return f"Chess({self.fen(self.start)!r})"


def worth_of(board: chess.Board, side: int) -> int:
    """Return the worth of the pieces on the squares of the mask `side`."""
    return (
        pieces_worth(PAWN, board.pawns & side)
        + pieces_worth(KNIGHT, board.knights & side)
        + pieces_worth(BISHOP, board.bishops & side)
        + pieces_worth(ROOK, board.rooks & side)
        + pieces_worth(QUEEN, board.queens & side)
    )


@lru_cache(maxsize=20_000)
def pieces_worth(kind: int, mask: int) -> int:
    in_centre = (mask & CENTRE).bit_count()
    return MATERIAL[kind] * mask.bit_count() + CENTRE_BONUS.get(kind, 0) * in_centre


def has_free_pawn(board: chess.Board) -> bool:
    """Say whether a pawn can go forward that is on no line with its king, and so is not pinned.

    That mostly shows that there is a legal move, far sooner than looking for one.
    """
    own = board.occupied_co[board.turn]
    king = (board.kings & own).bit_length() - 1
    pawns = board.pawns & own & ~lines_through(king)
    ahead = pawns << 8 if board.turn == WHITE else pawns >> 8
    return bool(ahead & ~board.occupied)


@cache
def lines_through(square: int) -> int:
    """Return the mask of the squares on this square's rank, file and diagonals."""
    import chess

    mask = 0
    for line in chess.BB_RAYS[square]:
        mask |= line
    return mask


def masks_by_kind(board: chess.Board) -> list[tuple[int, int]]:
    """Return each kind of piece but the king, with the mask of both sides' pieces of that kind."""
    return [
        (PAWN, board.pawns),
        (KNIGHT, board.knights),
        (BISHOP, board.bishops),
        (ROOK, board.rooks),
        (QUEEN, board.queens),
    ]


def lead_over_bare_king(board: chess.Board, is_white: bool) -> int:
    """Return the lead of the side that has all the material.

    The mate is too far off for a search to see, so this rewards the steps towards it: drive the
    bare king to a corner, bring one's own king near, and push any pawn.
    """
    lead = 0
    for kind, mask in masks_by_kind(board):
        lead += MATERIAL[kind] * mask.bit_count()
    if board.pawns:
        for square in board.pieces(PAWN, is_white):
            ranks_gone = square // 8 - 1 if is_white else 6 - square // 8
            lead += PAWN_BONUS * ranks_gone

    own_rank, own_file = king_place(board, is_white)
    rank, file = king_place(board, not is_white)
    from_centre = FROM_CENTRE[rank] + FROM_CENTRE[file]
    apart = abs(rank - own_rank) + abs(file - own_file)  # which is at most 14
    return lead + CORNER_BONUS * from_centre + NEAR_BONUS * (14 - apart)


def king_place(board: chess.Board, is_white: bool) -> tuple[int, int]:
    """Return the rank and the file of a king, each from 0 to 7."""
    square = (board.kings & board.occupied_co[is_white]).bit_length() - 1
    return divmod(square, 8)


def read_board(fen: str | None) -> chess.Board:
    """Return the board of a FEN, or the usual start for None. Refuse one that is not possible."""
    try:
        import chess
    except ImportError:
        raise ImportError(say("chess.needs_library")) from None
    if fen is None:
        fen = chess.STARTING_FEN
    try:
        board = chess.Board(fen)
    except ValueError as error:
        raise ValueError(say("chess.fen", reason=error)) from None
    # A right to castle is dropped, not refused, if the king or the rook is not in its place.
    board.castling_rights = board.clean_castling_rights()
    faults = [str(fault.name).lower().replace("_", " ") for fault in board.status()]
    if faults:
        raise ValueError(say("chess.fen", reason=listing(faults)))
    return board
