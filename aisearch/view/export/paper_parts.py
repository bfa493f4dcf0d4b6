"""A question's figure and table, as a document of any format takes them."""

from aisearch.view.export.paper import (
    BESIDE_WIDTH,
    Paper,
    table_fits_beside_figure,
)
from aisearch.view.figures.look import PIXELS, Look, Size, still_bounds, still_layout
from aisearch.view.figures.painters import figure_file

# These are in inches.
TEXT_WIDTH = 6.3
TALLEST_FIGURE = 6.4


def size_of_figure(paper: Paper) -> Size:
    """Return the size of the question's figure, shrunk if it would not fit on a page."""
    _, _, width, height = still_bounds(paper.figure)
    # A figure that is readable beside its table leaves room for that table on its page.
    most_width = BESIDE_WIDTH / PIXELS if table_fits_beside_figure(paper) else TEXT_WIDTH
    inches_per_pixel = min(1 / PIXELS, most_width / width, TALLEST_FIGURE / height)
    return width * inches_per_pixel, height * inches_per_pixel


def file_of_figure(paper: Paper, suffix: str, look: Look) -> bytes:
    return figure_file([still_layout(paper.figure)], size_of_figure(paper), suffix, look)


def full_rows(paper: Paper) -> list[list[str]]:
    """Return the table's rows, with empty cells added to those shorter than the header."""
    rows = []
    for row in paper.table:
        missing = len(paper.table[0]) - len(row)
        rows.append([*row] + [""] * missing)
    return rows
