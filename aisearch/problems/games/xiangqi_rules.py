"""How the pieces of xiangqi move.

A board is a string of 90 points, rank by rank from Red's side. Red's pieces are capital letters:
K is the general, A an advisor, B an elephant, N a horse, R a chariot, C a cannon and P a soldier.

A point is an index into the board, so `at % 9` is its file and `at // 9` its rank. A move goes from
the point `at` to the point `to`.
"""

from collections.abc import Iterator
from typing import TypeAlias

EMPTY = "."
POINTS = [f"{file}{rank}" for rank in range(10) for file in "abcdefghi"]
STRAIGHT = [(0, 1), (0, -1), (-1, 0), (1, 0)]
DIAGONAL = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
OFFSETS = {
    "K": STRAIGHT,
    "A": DIAGONAL,
    "B": [(2, 2), (-2, 2), (2, -2), (-2, -2)],
    "N": [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)],
}

# One end of a short move, and the point that must be empty for that move, if there is one.
Step: TypeAlias = tuple[int, int | None]


def point_from(at: int, dx: int, dy: int) -> int | None:
    """Return the point that lies so many files and ranks away, if it is on the board."""
    x, y = at % 9 + dx, at // 9 + dy
    if 0 <= x < 9 and 0 <= y < 10:
        return 9 * y + x
    return None


def own_rank(piece: str, at: int) -> int:
    """Return the rank as the piece's own side counts it. The river lies between 4 and 5."""
    rank = at // 9
    return rank if piece.isupper() else 9 - rank


def may_stand(piece: str, at: int) -> bool:
    """Say whether the point lies in the part of the board that this piece must stay in."""
    if piece in "KkAa":  # in the palace
        return own_rank(piece, at) < 3 and 3 <= at % 9 <= 5
    if piece in "Bb":  # on its own side of the river
        return own_rank(piece, at) < 5
    return True


def offsets(piece: str, at: int) -> list[tuple[int, int]]:
    """Return how many files and ranks a piece of short range can go, in each of its moves."""
    if piece not in "Pp":
        return OFFSETS[piece.upper()]
    ahead = 1 if piece.isupper() else -1
    if own_rank(piece, at) < 5:
        return [(0, ahead)]
    return [(0, ahead), (-1, 0), (1, 0)]  # it has crossed the river


def steps(piece: str, at: int) -> Iterator[Step]:
    """Yield each point that a piece of short range may go to, with the point that blocks it."""
    for dx, dy in offsets(piece, at):
        to = point_from(at, dx, dy)
        if to is None or not may_stand(piece, to):
            continue
        if piece in "NnBb":
            # The horse's leg and the elephant's eye are half way there, rounded towards the start.
            yield to, point_from(at, int(dx / 2), int(dy / 2))
        else:
            yield to, None


def ray(at: int, dx: int, dy: int) -> list[int]:
    """Return the points in one direction, from the nearest to the edge of the board."""
    points = []
    to = point_from(at, dx, dy)
    while to is not None:
        points.append(to)
        to = point_from(to, dx, dy)
    return points


def attackers(piece: str) -> list[list[Step]]:
    """Return, for each point, the points from which this piece attacks it, with their blocks."""
    found: list[list[Step]] = [[] for _ in range(90)]
    for at in range(90):
        for to, block in STEPS[piece][at]:
            found[to].append((at, block))
    return found


# These are worked out once, since a search asks for them millions of times.
STEPS = {piece: [[*steps(piece, at)] for at in range(90)] for piece in "KABNPkabnp"}
RAYS = [[ray(at, dx, dy) for dx, dy in STRAIGHT] for at in range(90)]
ATTACKERS = {piece: attackers(piece) for piece in "NPnp"}


def reach(cells: str, at: int) -> list[int]:
    """Return the points that the piece could go to, whatever stands there."""
    piece = cells[at]
    if piece in STEPS:
        return [to for to, block in STEPS[piece][at] if block is None or cells[block] == EMPTY]
    found = []  # by a chariot or a cannon
    for line in RAYS[at]:
        screened = False  # a cannon captures over exactly one piece
        for to in line:
            if cells[to] == EMPTY:
                if not screened:
                    found.append(to)
            elif screened or piece in "Rr":
                found.append(to)
                break
            else:
                screened = True
    return found


def in_check(cells: str, red: bool) -> bool:
    """Say whether this side's general is attacked, or faces the other general."""
    general = cells.find("K" if red else "k")
    chariot, other_general, cannon, horse, soldier = "rkcnp" if red else "RKCNP"
    for line in RAYS[general]:
        # The first piece on a line attacks if it is a chariot or the other general, and the second
        # if it is a cannon.
        screened = False
        for at in line:
            piece = cells[at]
            if piece == EMPTY:
                continue
            if screened:
                if piece == cannon:
                    return True
                break
            if piece in (chariot, other_general):
                return True
            screened = True
    for piece in horse, soldier:
        for at, block in ATTACKERS[piece][general]:
            if cells[at] == piece and (block is None or cells[block] == EMPTY):
                return True
    return False


def moved(cells: str, at: int, to: int) -> str:
    """Return the board after a move."""
    lifted = cells[:at] + EMPTY + cells[at + 1 :]
    return lifted[:to] + cells[at] + lifted[to + 1 :]


def risky_points(cells: str, red: bool) -> set[int]:
    """Return the points to or from which a move might begin or end a check of this side."""
    general = cells.find("K" if red else "k")
    long_range, horse, soldier = ("rkc", "n", "p") if red else ("RKC", "N", "P")
    points = {general}
    for line in RAYS[general]:
        between = 0  # pieces; one move cannot clear a way through three
        for place, at in enumerate(line):
            if cells[at] != EMPTY:
                if cells[at] in long_range:
                    points.update(line[: place + 1])
                between += 1
                if between == 3:
                    break
    for piece in horse, soldier:
        for at, leg in ATTACKERS[piece][general]:
            if cells[at] == piece:
                points.add(at)
                if leg is not None:
                    points.add(leg)
    return points


def legal_moves(
    cells: str, red: bool, checked: bool, only_captures: bool = False
) -> Iterator[tuple[int, int]]:
    """Yield each legal move, as the point that it leaves and the point that it goes to.

    `checked` says whether this side is in check now.
    """
    own, others = ("KABNRCP", "kabnrcp") if red else ("kabnrcp", "KABNRCP")
    targets = others if only_captures else others + EMPTY
    # The test for check is slow, so a move gets it only if it goes to or from a risky point.
    risky = risky_points(cells, red)
    for at, piece in enumerate(cells):
        if piece in own:
            for to in reach(cells, at):
                if cells[to] not in targets:
                    continue
                if at in risky or to in risky:
                    checked_after = in_check(moved(cells, at, to), red)
                else:
                    checked_after = checked
                if not checked_after:
                    yield at, to
