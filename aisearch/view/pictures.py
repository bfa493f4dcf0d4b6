"""The picture of a state: a little board for a puzzle, and plain text for anything else."""

import re
from functools import singledispatch
from typing import NamedTuple

from aisearch.core.problem import Problem, State, state_text
from aisearch.problems.puzzle import SlidingPuzzle
from aisearch.view.shapes import Shape, box, line, text, text_width


class Picture(NamedTuple):
    """Shapes around (0, 0). The tree draws the frame."""

    width: float
    height: float
    shapes: list[Shape]
    corner: float = 2


DOT = Picture(18, 18, [], corner=9)


@singledispatch
def picture(problem: Problem, state: State) -> Picture:
    label, size = wrapped(state_text(problem, state), width=11, rows=4), 16
    shapes = text("label", 0, 0, label, size)
    return Picture(max(40, text_width(label, size) + 12), 12 + 18.5 * len(shapes), shapes, 9)


@picture.register(SlidingPuzzle)
def board(problem: SlidingPuzzle, state: State) -> Picture:
    cell = max(15, 7.5 * len(str(len(state) - 1)) + 3.5)
    width, height = problem.width * cell, problem.height * cell
    left, top = -width / 2, -height / 2
    shapes = []
    for n in range(1, problem.width):
        shapes.append(line("grid", (left + n * cell, top), (left + n * cell, -top)))
    for n in range(1, problem.height):
        shapes.append(line("grid", (left, top + n * cell), (-left, top + n * cell)))
    for place, tile in enumerate(state):
        row, column = divmod(place, problem.width)
        x, y = left + (column + 0.5) * cell, top + (row + 0.5) * cell
        if tile:
            shapes += text("label", x, y, str(tile), 14)
        else:
            shapes.append(box("blank", x, y, cell - 6, cell - 6, 1))
    return Picture(width, height, shapes)


def wrapped(label: str, width: float, rows: int) -> str:
    """A label broken into rows of at most `width` ems. Chinese breaks anywhere, as it should."""
    lines: list[str] = []
    for rest in label[:400].splitlines() or [""]:
        while text_width(rest, 1) > width:
            end = next(n for n in range(len(rest)) if text_width(rest[: n + 1], 1) > width)
            whole_words = re.match(r".*\S\s", rest[: end + 1])
            end = whole_words.end() if whole_words else end
            lines.append(rest[:end].rstrip())
            rest = rest[end:]
        lines.append(rest)
    return "\n".join(lines[:rows]) + ("…" if len(lines) > rows else "")
