"""Finding a place on a map where a label covers as little as possible."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import dist, inf

from aisearch.view.scene.shapes import Point, Shape, bounds_of

SQUARE = 4  # pixels

# These say how much harm it does to cover a square.
ON_SHAPE = 10
ON_ROAD = 8
NEAR_NAME = 2  # two names that stand close together would be read as one


class LabelPlacer:
    """Places labels, by how much it would hurt to cover each little square."""

    def __init__(self) -> None:
        self._harm: defaultdict[tuple[int, int], int] = defaultdict(int)

    def add(self, shapes: list[Shape]) -> None:
        """Note shapes that later labels should not cover."""
        for square in set(squares(shapes)):
            self._harm[square] += ON_SHAPE
        names = [shape for shape in shapes if shape.part == "caption"]
        for square in squares(names, margin=12):
            self._harm[square] += NEAR_NAME

    def add_way(self, points: list[Point], harm: int = ON_ROAD) -> None:
        """Note a road through these points, which later labels should not cover."""
        for start, end in pairwise(points):
            start_x, start_y = start
            end_x, end_y = end
            count = int(dist(start, end) / SQUARE) + 1
            for step in range(count):
                share = step / count
                x = start_x + share * (end_x - start_x)
                y = start_y + share * (end_y - start_y)
                square = int(x // SQUARE), int(y // SQUARE)
                self._harm[square] = max(self._harm[square], harm)

    def take(self, choices: Iterable[list[Shape]]) -> list[Shape]:
        """Take the room of the first choice that covers least, and return that choice."""
        best: list[Shape] = []
        least = inf
        for choice in choices:
            harm = self._harm_of(choice)
            if harm < least:
                best, least = choice, harm
            if least == 0:  # no later choice can be better
                break
        self.add(best)
        return best

    def _harm_of(self, shapes: list[Shape]) -> int:
        return sum(map(self._harm.__getitem__, squares(shapes)))


def squares(shapes: list[Shape], margin: float = 1.5) -> Iterator[tuple[int, int]]:
    """Yield the column and the row of each square that is within a shape's bounds."""
    for shape in shapes:
        left, top, width, height = (length / SQUARE for length in bounds_of([shape], margin))
        columns = range(round(left), round(left + width))
        rows = range(round(top), round(top + height))
        yield from product(columns, rows)
