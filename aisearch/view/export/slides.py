"""A run as slides: one for each step, with real tables, and the narration in its notes."""

from typing import NamedTuple

from aisearch.core.messages import listing, say
from aisearch.view.export.deck import (
    HEIGHT,
    SHARPNESS,
    WIDTH,
    SlideTableRow,
    Writer,
    file_of,
    new_deck,
)
from aisearch.view.export.series import Series
from aisearch.view.scene.page_layout import (
    MOST_ROWS,
    FigureOptions,
    column_widths,
    headings,
    layout_of,
    longest_table,
    printed,
    rows_at,
)
from aisearch.view.scene.scene import Frame, Scene
from aisearch.view.scene.shapes import Bounds, text_width, wrapped

# All lengths are in points.
MARGIN = 20
BODY_TOP = 104  # under the title and the narration
BODY_BOTTOM = HEIGHT - 12
BODY = Bounds(left=MARGIN, top=BODY_TOP, width=WIDTH - 2 * MARGIN, height=BODY_BOTTOM - BODY_TOP)
UNDER_MAP = BODY._replace(top=BODY.top + 0.55 * BODY.height, height=0.45 * BODY.height)
TABLE_GAP = 8

# In a comparison, each table is one row: its caption, and then the names of its nodes.
NAMES_HEIGHT = 40
NAMES_FONT = 12
CAPTION_WIDTH = 80


class TableLayout(NamedTuple):
    """The place and the size of one run's tables, which stand side by side at the right."""

    left: float
    top: float
    widths: list[float]  # of the columns of each table
    size: float  # of the font
    most_rows: int


def pptx(series: Series) -> bytes:
    deck = new_deck(series.runs[0].name)
    slides = []
    for step in series:
        writer = Writer(deck, series.look.grey)
        Slide(writer, series, step).fill()
        slides.append(writer.slide)
    return file_of(deck, slides)


class Slide:
    """The slide of one step."""

    def __init__(self, writer: Writer, series: Series, step: int) -> None:
        self.writer = writer
        self.series = series
        self.step = step

    def fill(self) -> None:
        scenes = self.series.scenes
        # A run that has ended stays at its last step.
        moments = [scene.steps[min(self.step, len(scene.steps) - 1)] for scene in scenes]
        self._add_title(moments[0])
        self._add_notes(moments)
        if len(scenes) == 1:
            self._add_one_run(scenes[0], moments[0])
            return
        width = BODY.width / len(scenes)
        for n, scene in enumerate(scenes):
            room = BODY._replace(left=MARGIN + n * width, width=width - 10)
            self._add_pane(scene, self.series.titles[n], moments[n], room)

    def _add_title(self, moment: Frame) -> None:
        names = listing((run.name for run in self.series.runs), " | ")
        last = max(scene.last_step for scene in self.series.scenes)
        counter = say("player.counter", step=f"{self.step:,}", last=f"{last:,}")
        title = " · ".join(part for part in (names, moment.round, counter) if part)
        self.writer.title(BODY._replace(top=8, height=36), title)

    def _add_notes(self, moments: list[Frame]) -> None:
        notes = []
        for title, moment in zip(self.series.titles, moments, strict=True):
            notes.append(f"{title}\n{moment.mark} {moment.text}")
        self.writer.notes("\n\n".join(notes))

    def _add_one_run(self, scene: Scene, moment: Frame) -> None:
        """Put the first drawing at the left, and the tables at the right, under any second one."""
        conventions = say("word.semicolon").join(self.series.runs[0].conventions)
        narration = f"{moment.mark} {moment.text}"
        self.writer.text(BODY._replace(top=44, height=18), conventions, size=12, ink="soft")
        self.writer.text(BODY._replace(top=60, height=42), narration, size=17)

        has_tree_and_map = len(self.series.drawings) > 1
        tables = None
        split = BODY.left + BODY.width  # where the first drawing ends
        if self.series.tables and scene.tables:
            tables = table_layout(scene, under_map=has_tree_and_map)
            split = tables.left
        if has_tree_and_map:
            split = min(split, WIDTH / 2)

        left_part = BODY._replace(width=split - BODY.left)
        self._add_picture(scene, moment, left_part, self.series.drawings[:1])
        if has_tree_and_map:
            bottom = tables.top if tables else BODY_BOTTOM
            top_right = Bounds(split, BODY.top, WIDTH - MARGIN - split, bottom - BODY.top)
            self._add_picture(scene, moment, top_right, ["map"])
        if tables:
            self._add_tables(scene, tables)

    def _add_tables(self, scene: Scene, layout: TableLayout) -> None:
        for n, (name, table) in enumerate(scene.tables.items()):
            rows = self._table_rows(scene, name, layout.most_rows)
            left = layout.left + TABLE_GAP + n * (sum(layout.widths) + TABLE_GAP)
            self.writer.table(
                table.caption,
                rows,
                left=left,
                top=layout.top,
                widths=layout.widths,
                size=layout.size,
            )

    def _table_rows(self, scene: Scene, name: str, most: int) -> list[SlideTableRow]:
        caption, shown = printed(scene, name, self.step, most)
        rows = [SlideTableRow([caption], "closed-tint"), SlideTableRow(headings(scene), "panel")]
        for cells, lit in shown:
            if not cells:  # rows are left out here
                cells = [say("word.ellipsis")]
            fill = "current-tint" if lit else "paper"
            rows.append(SlideTableRow(cells, fill))
        return rows

    def _add_pane(self, scene: Scene, title: str, moment: Frame, room: Bounds) -> None:
        """Fill one run's part of a comparison, where each table is one row of names."""
        self.writer.text(room._replace(top=44, height=18), title, size=13, ink="soft")
        self.writer.text(room._replace(top=62, height=42), moment.text, size=13)

        names_width = room.width - CAPTION_WIDTH
        rows = self._rows_of_names(scene, names_width) if self.series.tables else []
        rows_height = NAMES_HEIGHT * len(rows)
        above_rows = room._replace(height=room.height - rows_height)
        self._add_picture(scene, moment, above_rows, self.series.drawings)
        if rows:
            self.writer.table(
                title,
                rows,
                left=room.left,
                top=room.top + room.height - rows_height,
                widths=[CAPTION_WIDTH, names_width],
                size=NAMES_FONT,
                row_height=NAMES_HEIGHT,
            )

    def _rows_of_names(self, scene: Scene, width: float) -> list[SlideTableRow]:
        rows = []
        for table_name, table in scene.tables.items():
            if table.lists_nodes:
                names = [row.entry.name for row in rows_at(scene, table_name, self.step)]
                rows.append(SlideTableRow([table.caption, in_two_lines(names, width)]))
        return rows

    def _add_picture(self, scene: Scene, moment: Frame, room: Bounds, drawings: list[str]) -> None:
        layout = layout_of(scene, self.step, FigureOptions(drawings, title=False))
        width, height = round(SHARPNESS * room.width), round(SHARPNESS * room.height)
        image = self.series.image([layout], width, height)
        self.writer.picture(room, image, moment.text)


def table_layout(scene: Scene, under_map: bool) -> TableLayout:
    """Lay the tables out in the largest font in which they fit at every step."""
    if under_map:
        room = UNDER_MAP
        most_rows = min(longest_table(scene), 8)
        widest = 0.52 * BODY.width
    else:
        room = BODY
        most_rows = min(longest_table(scene), MOST_ROWS)
        widest = 0.46 * BODY.width

    ems = column_widths(scene)
    all_ems = sum(ems) * len(scene.tables) or 1
    # The caption and the headings are two more rows. A row is about 1.5 times the font's size.
    size_by_height = room.height / (most_rows + 2) / 1.55
    size_by_width = widest / all_ems
    size = min(16, size_by_height, size_by_width)

    # The last column is widened, if a caption and the count after it need more room.
    widths = [em * size for em in ems]
    caption_width = max(text_width(table.caption, size) for table in scene.tables.values())
    widths[-1] += max(0, caption_width + 3 * size - sum(widths))

    left = BODY.left + BODY.width - len(scene.tables) * (sum(widths) + TABLE_GAP)
    return TableLayout(left, room.top, widths, size, most_rows)


def in_two_lines(names: list[str], width: float) -> str:
    """Write as many names as fit in two lines, with room to spare for a wider font."""
    room = 1.4 * width
    for most in range(24, 3, -1):
        words = listing(names, most=most)
        if text_width(words, NAMES_FONT) < room:
            return words
    return wrapped(listing(names), room / NAMES_FONT, rows=1)
