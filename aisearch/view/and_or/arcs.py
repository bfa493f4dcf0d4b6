"""The arc that joins the edges of one connector."""

from collections.abc import Sequence
from math import atan2, cos, dist, sin

from aisearch.view.detours import Curve, along
from aisearch.view.shapes import Point, Shape, box, line

ARC = 21  # its least radius, and its least length


def wide_enough(curves: Sequence[Curve]) -> float:
    """A radius at which the arc can be seen, even between edges that run close together."""
    angles = [atan2(pull[0] - port[0], pull[1] - port[1]) for port, pull, _ in curves]
    longest = 0.62 * min(dist(port, end) for port, _, end in curves)
    return max(ARC, min(longest, ARC / (max(angles) - min(angles) + 0.01)))


def arc(curves: Sequence[Curve], radius: float) -> list[Shape]:
    """Across the edges of one connector, with a dot on each."""
    x, y = port = curves[0][0]
    crossings = (
        min((along(curve, n / 60) for n in range(1, 61)), key=lambda p: abs(dist(port, p) - radius))
        for curve in curves
    )
    angles = sorted(atan2(px - x, py - y) for px, py in crossings)

    def at(angle: float) -> Point:
        return x + radius * sin(angle), y + radius * cos(angle)

    turns = (angles[0] + (angles[-1] - angles[0]) * n / 12 for n in range(13))
    return [
        line("edge", *map(at, turns)),
        *(box("edge-head", *at(a), 4.5, 4.5, 2.25) for a in angles),
    ]
