"""The shapes of a search tree's parts, each given around the centre of its node."""

from math import hypot

from aisearch.core.messages import say
from aisearch.view.pictures import Picture
from aisearch.view.scene import Item
from aisearch.view.shapes import Point, Shape, arrowhead, box, line, text, text_width

HEADER = 16  # the room above a node, for its number and its badge
NUMBER, ORDER, OPERATOR = 12.5, 10.5, 12  # font sizes
FAN, LABEL = 13, 13  # the room between levels: edges fan out, then drop through their labels
CENTRE = (0.0, 0.0)


def frame(picture: Picture, on_solution: bool) -> list[Shape]:
    width, height, _, corner = picture
    ring = [box("ring", 0, 0, width + 5.5, height + 5.5, corner + 2.5)] if on_solution else []
    return [Shape("dot", "dot", (CENTRE,)), box("frame", 0, 0, width, height, corner), *ring]


def node(picture: Picture, number: int, on_solution: bool) -> list[Shape]:
    x = -5 - text_width(str(number), NUMBER) / 2
    label = text("number", x, header_y(picture), str(number), NUMBER)
    return [*frame(picture, on_solution), *picture.shapes, *label]


def header_y(picture: Picture) -> float:
    return -picture.height / 2 - 10


def badge(picture: Picture, order: int) -> list[Shape]:
    width = text_width(str(order), ORDER) + 6
    x, y = 5 + width / 2, header_y(picture)
    return [box("badge", x, y, width, 12.5, 6.25), *text("order", x, y, str(order), ORDER)]


def cut(picture: Picture) -> list[Shape]:
    y = picture.height / 2
    return [line("cut", (0, y), (0, y + 7)), line("cut", (-10, y + 7), (10, y + 7))]


def fork(picture: Picture) -> list[Shape]:
    x, y = -picture.width / 2 - 1, picture.height / 2 + 1
    return [Shape("polygon", "fork", ((x - 7, y), (x, y - 7), (x + 7, y), (x, y + 7)))]


def edge(picture: Picture, parent: Point, parents: Picture, label: str) -> list[Shape]:
    """It runs on to both centres, under the nodes, so that it still meets them as dots."""
    x, top, bottom = parent[0], parent[1] + parents.height / 2, -picture.height / 2 - HEADER
    if not label:
        return [line("edge", parent, (x, top), (0, bottom - 1), CENTRE)]
    wire = line("edge", parent, (x, top), (0, bottom - LABEL - 1), CENTRE)
    return [wire, *text("operator", 0, bottom - LABEL / 2 - 1, label, OPERATOR)]


def repeat(picture: Picture, twin: Point, twins: Picture) -> list[Shape]:
    """An arrow to the node whose state was met again, bowed to keep clear of the tree's edges."""
    x, y = twin
    if twin == CENTRE:
        side = picture.width / 2
        start, pull, end = (side, -8.0), (side + 26, 0.0), (side, 8.0)
    else:
        bow = min(60, 34 + hypot(x, y) / 12) / hypot(x, y)
        pull = x / 2 - y * bow, y / 2 + x * bow
        start, end = rim(picture, CENTRE, pull), rim(twins, twin, pull)
    return [Shape("curve", "repeat", (start, pull, end)), arrowhead("repeat-head", pull, end)]


def rim(picture: Picture, centre: Point, towards: Point) -> Point:
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    share = 1 / max(abs(dx) / (picture.width / 2 + 1), abs(dy) / (picture.height / 2 + 1), 1)
    return centre[0] + dx * share, centre[1] + dy * share


def legend(marks: list[str]) -> dict[str, Item]:
    """A sample of each role, and of the marks named, each within 12 pixels of (0, 0)."""
    sample, nothing = Picture(15, 13, []), Picture(0, 0, [])
    entries = {
        role: (frame(sample, True), role) for role in ("current", "open", "closed", "solution")
    }
    shapes = {
        "number": text("number", 0, 0, "7", NUMBER + 2),
        "order": [shape.moved(-11.5, 10) for shape in badge(nothing, 3)],
        "cut": [shape.moved(0, -3) for shape in cut(nothing)],
    }
    entries |= {name: (shapes[name], "plain") for name in shapes if name in ["number", *marks]}
    return {say(f"legend.{name}"): Item(s, [(0, role)]) for name, (s, role) in entries.items()}
