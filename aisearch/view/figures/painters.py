"""The choice of a figure's painter: matplotlib if this Python has it, and otherwise SVG."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from aisearch.core.messages import say
from aisearch.view.figures import svg_chart, svg_figure
from aisearch.view.figures.chart import Chart
from aisearch.view.figures.look import COLOURED, PIXELS, Look, Page, Size, still_layout, still_size
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.scene import Layers
from aisearch.view.without_matplotlib import check_matplotlib, has_matplotlib, refusal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def show_layout(
    layout: PageLayout, size: Size, description: str, ax: Axes | None, look: Look
) -> Axes:
    """Paint a layout on `ax`, or as a new figure. The description is for a screen reader."""
    if not has_matplotlib():
        return show_svg(svg_figure.side_by_side([layout], look, size), description, ax)
    from aisearch.view.figures import mpl

    if ax is None:
        ax = mpl.new_axes(*size)
    mpl.paint_layout(ax, layout, look)
    return ax


def show_still(layers: Layers, description: str, ax: Axes | None, look: Look = COLOURED) -> Axes:
    """Paint a picture that does not change with time, on `ax` or as a new figure of its size."""
    return show_layout(still_layout(layers), still_size(layers), description, ax, look)


def show_chart(chart: Chart, ax: Axes | None) -> Axes:
    """Paint a chart on `ax`, or as a new figure."""
    if not has_matplotlib():
        description = say("chart.description", x=chart.x_name, y=chart.y_name)
        return show_svg(svg_chart.paint_chart(chart), description, ax)
    from aisearch.view.figures import mpl_chart

    return mpl_chart.paint_chart(chart, ax)


def show_svg(drawing: str, description: str, ax: object) -> Axes:
    if ax is not None:
        raise refusal()
    figure = svg_figure.SvgFigure(drawing, description)
    figure.show()
    return cast("Axes", figure)  # it stands in for one, and refuses the methods of one


def figure_file(
    layouts: Sequence[PageLayout], size: Size, suffix: str, look: Look, dpi: float = 3 * PIXELS
) -> bytes:
    """Return the layouts, side by side, as a .svg, .png or .pdf file."""
    if suffix == ".svg" and not has_matplotlib():
        return svg_figure.side_by_side(layouts, look, size).encode()
    check_matplotlib(suffix)
    from aisearch.view.figures import mpl_files

    page = Page(layouts, size)
    if suffix == ".svg":
        return mpl_files.svg_of(page, look)
    if suffix == ".pdf":
        return mpl_files.pdf_of([page], look)
    return mpl_files.png_of(page, look, dpi)
