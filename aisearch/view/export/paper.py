"""A question on paper, or its key, and its layout on A4 pages."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from aisearch.core.messages import say
from aisearch.view.figures.look import COLOURED, Look, Page
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.scene import Item, Layers, bounds_around
from aisearch.view.scene.shapes import Bounds, Shape, line, text, text_width, wrapped
from aisearch.view.scene.style import LEAST_ON_PAPER, PAPER_ROOM

A4 = 8.27, 11.69  # inches
# All other lengths are in pixels, of which an inch has 96.
PAGE = Bounds(left=0, top=0, width=794, height=1123)
LEFT, RIGHT = 56, 738
TOP, BOTTOM = 60, 1076
FONT = 11
TITLE_FONT = 20
LINE_SPACING = 1.35  # times the font's size
ROW = 22  # the height of a table's row that has one line
FIRST_COLUMN = 38
BESIDE_WIDTH, BESIDE_HEIGHT = 370, 500  # the room for a figure that has the table beside it


class Paper(NamedTuple):
    """What is printed of one question."""

    task: str
    figure: Layers
    table: list[list[str]]  # a header, and rows that may be shorter; or nothing
    lines: list[str]  # the questions, each with room for its answer; or the answers
    room: int = 1  # empty lines under each of those
    widest: int = 0  # characters, that a cell of the table may need


class Block(NamedTuple):
    """Layers that stay on one page, from y = 0 down."""

    layers: Layers
    height: float


def prose(words: str, size: float, after: float = 4) -> Block:
    """Lay out a paragraph across the page, with the space `after` under it."""
    most_rows = len(words) + 1  # more than it can need, so that nothing is cut off
    rows = wrapped(words, (RIGHT - LEFT) / size, rows=most_rows).split("\n")
    row_height = LINE_SPACING * size
    items = []
    for number, row in enumerate(rows):
        middle = row_height * (number + 0.5)
        items.append(Item(text("prose", LEFT, middle, row, size)))
    return Block([items], row_height * len(rows) + after)


def moved(layers: Layers, x: float, y: float, scale: float = 1) -> Layers:
    """Return a copy of the layers that is first scaled, and then moved by x and y."""

    def placed(item: Item) -> Item:
        shapes = [shape.scaled(scale, scale).moved(x, y) for shape in item.shapes]
        return Item(shapes, item.roles)

    return [list(map(placed, items)) for items in layers]


def figure_block(figure: Layers, width: float, height: float) -> Block:
    """Put a figure at the left margin, in at most this width and height."""
    bounds = bounds_around(figure, margin=4)
    is_small = max(bounds.width, bounds.height) < 250
    largest_scale = 1.4 if is_small else 1
    scale = min(largest_scale, width / bounds.width, height / bounds.height)
    layers = moved(figure, LEFT - bounds.left * scale, -bounds.top * scale, scale)
    return Block(layers, bounds.height * scale + 8)


def table_blocks(table: list[list[str]], left: float) -> list[Block]:
    """Return a block for each row of a table that reaches from `left` to the right margin."""
    shares = [1 if heading in ("g", "h", "f") else 4 for heading in table[0][1:]]
    room = RIGHT - left - FIRST_COLUMN
    widths: list[float] = [FIRST_COLUMN]
    widths += [room * share / sum(shares) for share in shares]
    return [row_block(row, left, widths) for row in table]


def row_block(row: list[str], left: float, widths: list[float]) -> Block:
    """Lay out a row of a table. A cell too long for its column takes several lines."""
    cells = []
    for words, width in zip(row, widths, strict=False):
        cells.append(wrapped(words, (width - 4) / FONT, rows=40))
    extra_lines = max(cell.count("\n") for cell in cells)
    height = ROW + 1.16 * FONT * extra_lines  # `text` sets its lines 1.16 times the size apart

    borders = list(accumulate(widths, initial=left))  # the x of each upright line
    shapes: list[Shape] = [line("table-line", (x, 0), (x, height)) for x in borders]
    for y in (0, height):
        shapes.append(line("table-line", (left, y), (RIGHT, y)))
    for words, (cell_left, cell_right) in zip(cells, pairwise(borders), strict=False):
        shapes += text("label", (cell_left + cell_right) / 2, height / 2, words, FONT)
    return Block([[Item(shapes)]], height)


def stacked(blocks: Iterable[Block]) -> Block:
    """Join blocks into one, each under the one before."""
    layers: Layers = []
    y = 0.0
    for block in blocks:
        layers += moved(block.layers, 0, y)
        y += block.height
    return Block(layers, y)


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def blocks_of(paper: Paper) -> list[Block]:
    """Lay a question out: a small table beside a small figure, and otherwise under it."""
    # Each line of the task is a block, so that a page may end between them.
    *first_lines, last_line = paper.task.split("\n")
    blocks = [prose(words, FONT, after=0) for words in first_lines]
    blocks.append(prose(last_line, FONT, after=8))

    if table_fits_beside_figure(paper):
        blocks.append(figure_and_table_block(paper))
    else:
        if paper.figure:
            blocks.append(figure_block(paper.figure, RIGHT - LEFT, room_for_figure(paper)))
        if paper.table:
            blocks += table_blocks(paper.table, LEFT)
    blocks[-1] = blocks[-1]._replace(height=blocks[-1].height + 8)  # a gap before the lines

    for words in paper.lines:
        blocks.append(prose(words, size=12, after=4 + 15 * paper.room))
    return blocks


def table_fits_beside_figure(paper: Paper) -> bool:
    if not paper.table or not paper.figure:
        return False
    # The figure may be a quarter larger than its room, and is then shrunk.
    bounds = bounds_around(paper.figure, margin=4)
    figure_is_small = bounds.width <= 1.25 * BESIDE_WIDTH and bounds.height <= 1.25 * BESIDE_HEIGHT
    table_is_small = paper.widest <= 14 and len(paper.table) <= 22
    return figure_is_small and table_is_small


def figure_and_table_block(paper: Paper) -> Block:
    """Lay out the figure, and the table at its right."""
    figure = figure_block(paper.figure, BESIDE_WIDTH, BESIDE_HEIGHT)
    table = stacked(table_blocks(paper.table, left=LEFT + BESIDE_WIDTH + 14))
    return Block([*figure.layers, *table.layers], max(figure.height, table.height))


def room_for_figure(paper: Paper) -> float:
    """Return the greatest height of a figure that has nothing beside it."""
    # Where answers are to be written in, it is kept low, so that two questions share a page.
    usual = 240.0 if paper.room else 560
    # A tall figure gets more, so that its text can still be read.
    readable = LEAST_ON_PAPER * bounds_around(paper.figure, margin=4).height
    _, most = PAPER_ROOM
    return max(usual, min(most, readable))


def pages_of(groups: Iterable[Sequence[Block]], heading: str = "") -> Iterator[Layers]:
    """Yield the pages. A group of blocks begins a new page, if it would then not be split."""
    head = heading_blocks(heading)
    room = BOTTOM - TOP - height_of(head)
    page: list[Block] = []
    for group in groups:
        whole = height_of(group)
        for number, block in enumerate(group):
            needed = block.height
            if number == 0 and whole <= room:
                needed = whole
            if page and height_of(page) + needed > room:
                yield page_layers([*head, *page])
                page = []
            page.append(block)
    yield page_layers([*head, *page])


def title_block(title: str) -> Block:
    """Lay out an exam's title, in the middle of the page."""
    rows = wrapped(title, (RIGHT - LEFT) / TITLE_FONT, rows=len(title) + 1).split("\n")
    row_height = LINE_SPACING * TITLE_FONT
    items = []
    for number, row in enumerate(rows):
        middle = row_height * (number + 0.5)
        items.append(Item(text("label", (LEFT + RIGHT) / 2, middle, row, TITLE_FONT)))
    return Block([items], row_height * len(rows) + 18)


def with_page_numbers(pages: list[Layers]) -> Iterator[Layers]:
    for number, page in enumerate(pages, 1):
        words = say("exam.page", page=number, pages=len(pages))
        yield [*page, [Item(text("label", (LEFT + RIGHT) / 2, BOTTOM + 14, words, FONT))]]


def heading_blocks(heading: str) -> list[Block]:
    """Lay out the heading of a page, if there is one, with a thick line under it."""
    if not heading:
        return []
    words = prose(wrapped(heading, 40, rows=1), size=17, after=2)
    underline = Item([line("pen-thick", (LEFT, 0), (RIGHT, 0))])
    return [words, Block([[underline]], height=12)]


def page_layers(blocks: list[Block]) -> Layers:
    """Put the blocks on a page, from its top margin down."""
    return moved(stacked(blocks).layers, 0, TOP)


def printed_page(layers: Layers, bounds: Bounds = PAGE) -> Page:
    """Return a page that is as wide as A4, and as high as `bounds` says."""
    width, height = A4
    size = width, height * bounds.height / PAGE.height
    return Page([PageLayout(layers, bounds, time=0)], size)


def pdf_of(pages: Iterable[Layers], look: Look = COLOURED) -> bytes:
    """Write a PDF of A4 pages."""
    from aisearch.view.figures import mpl_files

    return mpl_files.pdf_of(map(printed_page, pages), look)


def shrunk_to_fit(words: str, size: float) -> Block:
    """Lay out one line, in a smaller size if that is enough to keep it on one line."""
    ems = text_width(words or " ", size=1)
    fitting_size = (RIGHT - LEFT - 2) / ems
    size = max(8, min(size, fitting_size))
    return prose(words, size, after=1.5)
