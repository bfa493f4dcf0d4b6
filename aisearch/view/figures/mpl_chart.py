"""A chart, painted by matplotlib."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from aisearch.view.figures.chart import GRID_COLOUR, Chart, style_of
from aisearch.view.figures.mpl import check_axes
from aisearch.view.figures.mpl_fonts import fonts


def paint_chart(chart: Chart, ax: Axes | None) -> Axes:
    ax = chart_axes(ax, chart.log)
    for index, line in enumerate(chart.lines):
        colour, dashes, marker = style_of(line, index)
        ax.plot(line.xs, line.ys, color=colour, linestyle=dashes, marker=marker, linewidth=2)
    if chart.x_labels:
        ax.set_xticks(range(len(chart.x_labels)), chart.x_labels)
        as_typed(*ax.get_xticklabels())
    add_labels(ax, chart.x_name, chart.y_name, [line.name for line in chart.lines])
    return ax


def chart_axes(ax: Axes | None, log: bool) -> Axes:
    """Give `ax`, or the Axes of a new figure, the look of our charts."""
    if ax is None:
        from matplotlib import pyplot  # which makes a notebook show the figure

        figure = pyplot.figure(figsize=(8, 4), facecolor="white", layout="constrained")
        ax = figure.add_subplot()
    check_axes(ax)
    if log:
        ax.set_yscale("log")
    else:
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=GRID_COLOUR)
    ax.tick_params(labelsize=12)
    return ax


def add_labels(ax: Axes, x_name: str, y_name: str, series_names: Sequence[str]) -> None:
    """Finish a chart whose series are plotted: name its axes, and add its legend."""
    if ax.get_yscale() == "linear":
        ax.set_ylim(bottom=0)
    our_lines = ax.lines[-len(series_names) :]  # a user's Axes may have had lines before
    font = {"family": fonts(), "size": 12}
    legend = ax.legend(our_lines, series_names, frameon=False, prop=font)
    x_label = ax.set_xlabel(x_name)
    y_label = ax.set_ylabel(y_name)
    as_typed(x_label, y_label, size=13)
    as_typed(*legend.get_texts())


def as_typed(*texts: Text, size: float = 12) -> None:
    """Set the texts in fonts that have Chinese, and with `$` as a dollar sign."""
    for text in texts:
        text.set(fontfamily=fonts(), fontsize=size, parse_math=False, usetex=False)
