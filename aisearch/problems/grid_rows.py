"""The rows of a maze: as people type them, or made at random."""

import random
import re
from collections.abc import Iterable
from typing import TypeAlias
from unicodedata import normalize

from aisearch.core.messages import say
from aisearch.core.ranges import check_share, check_whole

Cell: TypeAlias = tuple[int, int]
LARGEST = 2048  # cells a side
WALL = "#"


def read_rows(text: str | Iterable[str]) -> list[str]:
    if not isinstance(text, (str, list, tuple)):
        raise TypeError(say("grid.type"))
    lines = text.splitlines() if isinstance(text, str) else text
    typed = (line if isinstance(line, str) else joined(n, line) for n, line in enumerate(lines, 1))
    rows = [normalize("NFKC", line).strip().upper() for line in typed if line.strip()]
    if len(rows) > 1 and all(re.fullmatch(r"\S(\s\S)*", row) for row in rows):
        rows = [row[::2] for row in rows]  # they were spaced out, to look square
    if not rows:
        raise ValueError(say("grid.type"))
    if max(len(rows), len(rows[0])) > LARGEST:
        raise ValueError(say("grid.large", most=LARGEST))
    for number, row in enumerate(rows, 1):
        if odd := re.search(r"[^#.SG1-9]", row):
            raise ValueError(say("grid.symbol", row=number, symbol=odd[0]))
        if len(row) != len(rows[0]):
            raise ValueError(say("grid.ragged", row=number, n=len(row), width=len(rows[0])))
    return rows


def joined(row: int, cells: Iterable[object]) -> str:
    symbols = [str(cell) for cell in cells]
    for symbol in symbols:
        if len(symbol) != 1:
            raise ValueError(say("grid.symbol", row=row, symbol=symbol))
    return "".join(symbols)


def find(rows: list[str], letter: str) -> Cell:
    whole = "".join(rows)
    if whole.count(letter) != 1:
        name = {"S": "start", "G": "goal"}[letter]
        raise ValueError(say("grid.letter", letter=letter, n=whole.count(letter), name=name))
    y, x = divmod(whole.index(letter), len(rows[0]))
    return x, y


def random_rows(width: int, height: int, seed: int, openness: float, rough: float) -> list[str]:
    """Rooms at even coordinates, joined by a random spanning tree."""
    import networkx as nx

    check_whole(width, "width", 2, 512)
    check_whole(height, "height", 2, 512)
    check_share(openness, "openness")
    check_share(rough, "rough")
    chance = random.Random(seed).random  # the one method that Python promises not to change
    rooms = nx.grid_2d_graph(range(0, width, 2), range(0, height, 2))
    nx.set_edge_attributes(rooms, {edge: chance() for edge in sorted(rooms.edges)}, "weight")
    doors = nx.minimum_spanning_tree(rooms).edges
    free = {*rooms, *(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in doors)}
    free |= {(width - 1, height - 1), (width - 1, (height - 1) // 2 * 2)}  # if a side is even

    def symbol(cell: Cell) -> str:
        knocked_down, is_rough = chance() < openness, chance() < rough
        return WALL if cell not in free and not knocked_down else "5" if is_rough else "."

    return ["".join(symbol((x, y)) for x in range(width)) for y in range(height)]
