"""The look and the size of a figure, whichever painter paints it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from aisearch.core.messages import say
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.scene import Layers, bounds_around
from aisearch.view.scene.shapes import Bounds
from aisearch.view.scene.style import LARGEST

PIXELS = 80  # to the inch
GAP = 0.05  # between layouts that stand side by side, as a share of their mean width

Size: TypeAlias = tuple[float, float]  # the width and the height, in inches


class Look(NamedTuple):
    """How a figure is painted."""

    grey: bool = False
    outlined: bool = False  # text becomes shapes, which paint many times faster


COLOURED = Look()


class Page(NamedTuple):
    """Layouts that stand side by side, in a picture or on a page of a PDF."""

    layouts: Sequence[PageLayout]
    size: Size


def look_of(style: str) -> Look:
    if style not in ("colour", "color", "bw"):
        raise ValueError(say("error.choice", name="style", given=style, known=("colour", "bw")))
    return Look(grey=style == "bw")


def still_layout(layers: Layers) -> PageLayout:
    """Return the layout of a picture that does not change with time."""
    return PageLayout(layers, still_bounds(layers), time=0)


def still_bounds(layers: Layers) -> Bounds:
    return bounds_around(layers, margin=6)


def still_size(layers: Layers) -> Size:
    """Return the picture's size in inches. A small picture is enlarged."""
    _, _, width, height = still_bounds(layers)
    enlarged = max(1, min(1.8, 400 / max(width, height)))  # towards 400 pixels
    most_width, most_height = LARGEST
    scale = min(enlarged, most_width / width, most_height / height)
    inches_per_pixel = scale / PIXELS
    return width * inches_per_pixel, height * inches_per_pixel


def figure_size(layouts: Sequence[PageLayout]) -> Size:
    """Return the size in inches of the layouts side by side. Large ones are shrunk."""
    width = sum(layout.bounds.width for layout in layouts)
    height = max(layout.bounds.height for layout in layouts)
    most_width, most_height = LARGEST  # of one layout
    scale = min(1, len(layouts) * most_width / width, most_height / height)
    inches_per_pixel = scale / PIXELS
    return width * inches_per_pixel, height * inches_per_pixel
