"""Painting on a matplotlib Axes, which its user can go on changing."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text

from aisearch.core.messages import say
from aisearch.view.figures.look import Look
from aisearch.view.figures.mpl_fonts import font_of
from aisearch.view.figures.mpl_paths import DASHES, painting_of, start_of
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.shapes import Bounds, Shape
from aisearch.view.scene.style import Paint


def new_axes(width: float, height: float) -> Axes:
    """Make the Axes of a new figure of this many inches."""
    from matplotlib import pyplot  # which makes a notebook show the figure

    figure = pyplot.figure(figsize=(width, height), facecolor="white")
    return figure.add_axes((0, 0, 1, 1))


def check_axes(ax: object) -> None:
    if not isinstance(ax, Axes):
        raise TypeError(say("error.ax", given=ax))


def paint_layout(ax: Axes, layout: PageLayout, look: Look) -> None:
    check_axes(ax)
    painting = painting_of(layout, look)
    for path, style in painting.shapes:
        ax.add_artist(Patch(path, style))
    for path, style in painting.lettering:
        ax.add_artist(Patch(path, style)).set_zorder(2)
    for shape, style in painting.texts:
        ax.add_artist(Label(shape, style))
    frame(ax, layout.bounds)


def frame(ax: Axes, bounds: Bounds) -> None:
    """Make the Axes show just these bounds, with y running down."""
    left, top, width, height = bounds
    ax.set(xlim=(left, left + width), ylim=(top + height, top), aspect="equal", anchor="N")
    ax.set_axis_off()


def points_per_pixel(ax: Any) -> float:
    """Return the scale by which text and lines grow and shrink with the picture."""
    dots_per_pixel = ax.transData.get_matrix()[0, 0]
    return float(dots_per_pixel * 72 / ax.figure.dpi)  # an inch has 72 points


class Patch(PathPatch):
    """A path whose line grows and shrinks with the picture."""

    def __init__(self, path: Path, style: Paint) -> None:
        super().__init__(path, facecolor=style.fill, edgecolor=style.stroke)
        if style.dashed:
            self.set(linestyle=(0, DASHES), capstyle="butt")
        else:
            self.set(linestyle="-", capstyle="round")
        self.set(joinstyle="round", snap=False, in_layout=False)
        self.pixels = style.width

    def draw(self, renderer: RendererBase) -> None:
        self.set_linewidth(self.pixels * points_per_pixel(self.axes))
        super().draw(renderer)


class Label(Text):
    """A text that grows and shrinks with the picture."""

    def __init__(self, shape: Shape, style: Paint) -> None:
        super().__init__(*start_of(shape), shape.text, usetex=False, parse_math=False)
        side = "left" if style.ranged_left else "center"
        font = font_of(shape.text, style.bold)
        self.set(color=style.fill, fontproperties=font, ha=side, in_layout=False)
        self.pixels = shape.size

    def draw(self, renderer: RendererBase) -> None:
        self.set_fontsize(max(1, self.pixels * points_per_pixel(self.axes)))
        super().draw(renderer)
