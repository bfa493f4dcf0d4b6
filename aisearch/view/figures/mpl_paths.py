"""A layout as matplotlib's paths, in the order in which they are painted."""

from typing import NamedTuple, TypeAlias

import numpy as np
from matplotlib.patches import BoxStyle
from matplotlib.path import Path

from aisearch.view.figures.look import Look
from aisearch.view.figures.mpl_fonts import unit_outline
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.scene import Item
from aisearch.view.scene.shapes import Point, Shape
from aisearch.view.scene.style import Paint, printed_paint

RIM = Paint("none", "white", 4.5)  # around text that lies on a line
BASELINE = 0.36  # how far below its middle a text stands, as a share of its size
DASHES = 3.7, 1.6  # a dash and a gap, in widths of the line

Text: TypeAlias = tuple[Shape, Paint]


class Painting(NamedTuple):
    """Shapes that look alike are one path, since thousands of paths take seconds to paint."""

    shapes: list[tuple[Path, Paint]]
    lettering: list[tuple[Path, Paint]]  # over the shapes: the rims, and then any outlined texts
    texts: list[Text]  # on top of all


def painting_of(layout: PageLayout, look: Look) -> Painting:
    shapes = []
    texts = []
    for items in layout.layers:
        layer = Layer(look)
        for item in items:
            role = item.role_at(layout.time)
            if role:
                layer.add(item, role)
        shapes += layer.paths()
        texts += layer.texts

    lettering = []
    with_rims = [(shape, style) for shape, style in texts if style.halo]
    if with_rims:
        lettering.append((outline_of(with_rims), RIM))
    if not look.outlined:
        return Painting(shapes, lettering, texts)
    by_style: dict[Paint, list[Text]] = {}
    for shape, style in texts:
        by_style.setdefault(style, []).append((shape, style))
    lettering += [(outline_of(alike), style) for style, alike in by_style.items()]
    return Painting(shapes, lettering, texts=[])


class Group(NamedTuple):
    """Shapes that look alike, and lie equally high in their layer."""

    level: float
    stroke_number: int  # what a pen drew lies in the order in which it was drawn
    style: Paint


class Layer:
    """Sorts the shapes of one layer into groups, and keeps its texts apart."""

    def __init__(self, look: Look) -> None:
        self.texts: list[Text] = []
        self._look = look
        self._groups: dict[Group, list[Path]] = {}
        self._levels: dict[str, int] = {}  # each part lies over those that were met before it

    def add(self, item: Item, role: str) -> None:
        level = 0.0  # of the item's latest shape
        for number, shape in enumerate(item.shapes):
            style = printed_paint(shape.part, role, self._look.grey)
            if not style:
                continue
            if shape.kind == "text":
                self.texts.append((shape, style))
                continue
            if shape.part.startswith("pen-"):
                level = self._level_of("pen", above=level)
                group = Group(level, number, style)
            else:
                level = self._level_of(shape.part, above=level)
                group = Group(level, 0, style)
            self._groups.setdefault(group, []).append(path_of(shape))

    def _level_of(self, part: str, above: float) -> float:
        """Return a part's usual level, unless it would then lie under its own item."""
        usual = self._levels.setdefault(part, len(self._levels))
        if usual >= int(above):
            return usual
        return int(above) + 0.5

    def paths(self) -> list[tuple[Path, Paint]]:
        """Return a path for each group, from the bottom up."""

        def order(group: Group) -> tuple[float, int, float]:
            return group.level, group.stroke_number, group.style.width

        groups = sorted(self._groups, key=order)
        return [(Path.make_compound_path(*self._groups[group]), group.style) for group in groups]


def start_of(text: Shape) -> Point:
    """Return the point on a text's baseline at which it begins, or is centred."""
    x, y = text.points[0]
    return x, y + text.size * BASELINE


def outline_of(texts: list[Text]) -> Path:
    """Return the outline of all these texts' letters, each at its size and in its place."""
    units = [unit_outline(shape.text, style.bold, not style.ranged_left) for shape, style in texts]
    lengths = [len(unit) for unit in units]
    # A font's y runs up.
    scales = np.repeat([(shape.size, -shape.size) for shape, _ in texts], lengths, axis=0)
    starts = np.repeat([start_of(shape) for shape, _ in texts], lengths, axis=0)
    vertices = np.concatenate([unit.vertices for unit in units])
    codes = np.concatenate([np.asarray(unit.codes) for unit in units])
    return Path(vertices * scales + starts, codes)


def path_of(shape: Shape) -> Path:
    if shape.kind == "box":
        return box_path(shape)
    if shape.kind == "curve":
        return Path(shape.points, [Path.MOVETO, Path.CURVE3, Path.CURVE3])
    if shape.kind == "polygon":
        return Path([*shape.points, shape.points[0]], closed=True)
    if shape.kind == "dot":  # a very short line, whose round ends make the dot
        x, y = shape.points[0]
        return Path([(x, y), (x + 0.05, y)])
    return Path(shape.points)


def box_path(shape: Shape) -> Path:
    left, top = shape.points[0]
    right, bottom = shape.points[-1]
    width, height = right - left, bottom - top
    corner = shape.size
    if 2.01 * corner > max(width, height):  # its round corners meet
        centre = (left + right) / 2, (top + bottom) / 2
        return Path.circle(centre, width / 2)
    rounded_box = BoxStyle.Round(pad=0, rounding_size=corner)
    outline: Path = rounded_box(left, top, width, height, 1)
    return outline
