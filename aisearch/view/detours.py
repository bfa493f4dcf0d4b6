"""The way for a redirected pointer, whose new parent may stand anywhere in the tree."""

from collections.abc import Iterator, Mapping
from math import hypot

from aisearch.view import parts
from aisearch.view.pictures import Picture
from aisearch.view.shapes import Point, Shape, arrowhead, line, text

BOWS = 0, 50, -50, 90, -90, 130, -130, 190, -190  # pixels to the side, in order of preference
ABOVE = parts.HEADER + parts.LABEL + 4  # what stands over a node


def detour(
    parent: int,
    child: int,
    label: str,
    points: Mapping[int, Point],
    pictures: Mapping[int, Picture],
) -> list[Shape]:
    """The straightest arrow that keeps clear of the nodes, or else the one that hits least."""
    a, b = points[parent], points[child]
    if not pictures[child].shapes:  # dots
        return [line("edge", a, b)]
    dx, dy = b[0] - a[0], b[1] - a[1]
    curves = []
    for bow in BOWS:
        share = bow / hypot(dx, dy) * (-1 if dx < 0 else 1)  # below before above
        pull = a[0] + dx / 2 - dy * share, a[1] + dy / 2 + dx * share
        curve = parts.rim(pictures[parent], a, pull), pull, parts.rim(pictures[child], b, pull)
        hits = sum(blocked(spot, points, pictures) for spot in along(curve, 12))
        curves.append((hits, curve))
        if not hits:
            break
    curve = min(curves, key=lambda tried: tried[0])[1]
    wire = [Shape("curve", "edge", curve), arrowhead("edge-head", curve[1], curve[2], 10)]
    x, y = next(along(curve, 2))
    return [*wire, *text("operator", x, y - 9 * (dy == 0), label, parts.OPERATOR)]


def along(curve: tuple[Point, Point, Point], pieces: int) -> Iterator[Point]:
    for t in (n / pieces for n in range(1, pieces)):
        x, y = (
            (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t**2 * c
            for a, b, c in zip(*curve, strict=True)
        )
        yield x, y


def blocked(spot: Point, points: Mapping[int, Point], pictures: Mapping[int, Picture]) -> bool:
    for number, (x, y) in points.items():
        width, height, *_ = pictures[number]
        across, down = abs(spot[0] - x), spot[1] - y
        on_it = across < width / 2 and abs(down) < height / 2
        if on_it or (across < 28 and 0 <= -down - height / 2 < ABOVE):
            return True
    return False
