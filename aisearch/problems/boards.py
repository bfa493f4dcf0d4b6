"""Reading a sliding-puzzle board as people type it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from math import isqrt
from typing import TypeAlias
from unicodedata import normalize

from aisearch.core.messages import listing, say

Board: TypeAlias = tuple[int, ...]
TypedBoard: TypeAlias = str | int | Iterable[object]

BLANKS = {"_", "*", ".", "-", "x", "X", "□", "空"}


def read_board(typed: TypedBoard) -> tuple[Board, int | None]:
    """The tiles, row by row, and the board's width if the input shows it.

    >>> read_board("1 2 3/4 _ 5")
    ((1, 2, 3, 4, 0, 5), 3)
    >>> read_board("123405")
    ((1, 2, 3, 4, 0, 5), None)
    """
    if typed is None or isinstance(typed, (Set, Mapping)):
        raise TypeError(say("puzzle.type", given=typed))
    rows = split_rows(normalize("NFKC", as_text(typed)))
    cells = [cell for row in rows for cell in row]
    for cell in cells:
        if cell not in BLANKS and not cell.isdecimal():
            raise ValueError(say("puzzle.cell", board=typed, cell=cell))
    if len(cells) < 2:
        raise ValueError(say("puzzle.type", given=typed))
    if len({len(row) for row in rows}) > 1:
        raise ValueError(say("puzzle.ragged", board=typed, lengths=listing(map(len, rows))))
    tiles = tuple(0 if cell in BLANKS else int(cell) for cell in cells)
    wanted, present = Counter(range(len(tiles))), Counter(tiles)
    if wanted != present:
        missing, extra = listing(wanted - present), listing(present - wanted)
        last = len(tiles) - 1
        raise ValueError(say("puzzle.tiles", board=typed, last=last, missing=missing, extra=extra))
    shows_width = len(rows) > 1 or is_nested(typed)
    return tiles, len(rows[0]) if shows_width else None


def square_width(tiles: Board) -> int:
    width = isqrt(len(tiles))
    if width * width != len(tiles):
        raise ValueError(say("puzzle.shape", n=len(tiles)))
    return width


def is_nested(typed: TypedBoard) -> bool:
    return isinstance(typed, (list, tuple)) and any(isinstance(row, (list, tuple)) for row in typed)


def as_text(typed: object) -> str:
    if isinstance(typed, str) or not isinstance(typed, Iterable):
        return "_" if typed is None else str(typed).strip() or "_"
    parts = list(typed)
    texts = [as_text(part) for part in parts]
    return ("/" if is_nested(parts) or any(" " in text for text in texts) else " ").join(texts)


def split_rows(text: str) -> list[list[str]]:
    lines = (re.findall(r"[^\s,、\[(]+", line) for line in re.split(r"[/;|\r\n\])]", text))
    rows = [words for words in lines if words]
    if sum(map(len, rows)) > 10:  # enough words for a tile 10: each word is a tile
        return rows
    if len(rows) == 1 and any(len(word) > 1 for word in rows[0]):  # "283 104 765"
        return [list(word) for word in rows[0]]
    return [list("".join(words)) for words in rows]
