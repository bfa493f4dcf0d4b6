"""A run as slides: one for each step, with real tables, and the narration in its notes."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from aisearch.core.messages import get_language, listing, say
from aisearch.view.canvas import colour
from aisearch.view.export.series import Series
from aisearch.view.export.spreadsheet import LISTS, printable
from aisearch.view.plate import Contents, plate_of
from aisearch.view.scene import Frame, Scene
from aisearch.view.shapes import Bounds, text_width, wrapped
from aisearch.view.snapshot import (
    MOST_ROWS,
    WIDEST,
    column_widths,
    headings,
    longest,
    rows_at,
    shortened,
)

POINT = 12_700  # in PowerPoint's units
WIDTH, HEIGHT, MARGIN = 960, 540, 20  # points
BODY = Bounds(MARGIN, 104, WIDTH - 2 * MARGIN, HEIGHT - 104 - 12)
PLAIN_GRID = "{5940675A-B579-460E-94D1-54222C63F5DA}"  # PowerPoint's name for that table style
TITLE_ONLY = 5


class Row(NamedTuple):
    cells: Sequence[str]  # just one, if it spans the table
    fill: str = "paper"


def pptx(series: Series) -> bytes:
    try:
        from pptx import Presentation
    except ImportError:
        raise ImportError(say("export.extra")) from None

    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = WIDTH * POINT, HEIGHT * POINT
    for layout in deck.slide_master, *deck.slide_layouts:  # they were made for 4:3
        for shape in (shape for shape in layout.shapes if shape._element.spPr.xfrm is not None):
            shape.left, shape.width = shape.left * 4 // 3, shape.width * 4 // 3
    deck.core_properties.title, deck.core_properties.last_modified_by = (
        printable(series.runs[0].name),
        "",
    )
    deck.core_properties.author = deck.core_properties.comments = ""
    for step in series:
        Slide(deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]), series, step).fill()
    buffer = BytesIO()
    deck.save(buffer)
    return buffer.getvalue()


class Slide:
    def __init__(self, slide: Any, series: Series, step: int) -> None:
        self.slide, self.series, self.step = slide, series, step

    def fill(self) -> None:
        scenes, titles = self.series.scenes, self.series.titles
        moments = [scene.steps[min(self.step, len(scene.steps) - 1)] for scene in scenes]
        last = max(scene.last_step for scene in scenes)
        counter = say("player.counter", step=f"{self.step:,}", last=f"{last:,}")
        names = listing((run.name for run in self.series.runs), " | ")
        title = self.slide.shapes.title
        title.left, title.top, title.width, title.height = units(Bounds(MARGIN, 8, BODY.width, 36))
        self._write(
            title.text_frame, " · ".join(filter(None, [names, moments[0].round, counter])), 24
        )
        notes = (
            f"{name}\n{moment.mark} {moment.text}"
            for name, moment in zip(titles, moments, strict=True)
        )
        self.slide.notes_slide.notes_text_frame.text = printable("\n\n".join(notes))
        if len(scenes) == 1:
            self._alone(scenes[0], moments[0])
        for n, scene in enumerate(scenes) if len(scenes) > 1 else ():
            width = BODY.width / len(scenes)
            self._pane(
                scene,
                titles[n],
                moments[n],
                BODY._replace(left=MARGIN + n * width, width=width - 10),
            )

    def _alone(self, scene: Scene, moment: Frame) -> None:
        self._text(
            Bounds(MARGIN, 44, BODY.width, 18),
            say("word.semicolon").join(self.series.runs[0].conventions),
            12,
            "soft",
        )
        self._text(Bounds(MARGIN, 60, BODY.width, 42), f"{moment.mark} {moment.text}", 17)
        names = list(scene.tables) if self.series.tables else []
        ems = column_widths(scene) if names else []
        both = len(self.series.drawings) > 1  # then the map stands over the tables
        room = (
            BODY._replace(top=BODY.top + 0.55 * BODY.height, height=0.45 * BODY.height)
            if both
            else BODY
        )
        rows = min(longest(scene), 8 if both else MOST_ROWS)
        size = min(
            16,
            room.height / (rows + 2) / 1.55,
            (0.52 if both else 0.46) * BODY.width / (sum(ems) * len(names) or 1),
        )
        widths = [em * size for em in ems]
        if names:
            widths[-1] += max(
                0, *(text_width(c, size) + 3 * size - sum(widths) for c in scene.captions.values())
            )
        left = BODY.left + BODY.width - len(names) * (sum(widths) + 8)
        split = min(left, WIDTH / 2) if both else left
        self._picture(
            scene, moment, BODY._replace(width=split - BODY.left), self.series.drawings[:1]
        )
        if both:
            height = (room.top if names else HEIGHT - 12) - BODY.top
            self._picture(
                scene, moment, Bounds(split, BODY.top, WIDTH - MARGIN - split, height), ["map"]
            )
        for n, name in enumerate(names):
            standing = rows_at(scene, name, self.step)
            table = [
                Row([f"{scene.captions[name]} ({len(standing)})"], "closed-tint"),
                Row(headings(scene), "panel"),
            ]
            for row in shortened(standing, rows):
                cells = (
                    [wrapped(c, WIDEST, 1) for c in row.entry.cells]
                    if row
                    else [say("word.ellipsis")]
                )
                table.append(
                    Row(
                        cells,
                        "current-tint" if row and row.fresh and name != "generation" else "paper",
                    )
                )
            self._table(
                scene.captions[name],
                table,
                left + 8 + n * (sum(widths) + 8),
                room.top,
                widths,
                size,
            )

    def _pane(self, scene: Scene, title: str, moment: Frame, room: Bounds) -> None:
        """In a comparison, each table is one row of names."""
        self._text(Bounds(room.left, 44, room.width, 18), title, 13, "soft")
        self._text(Bounds(room.left, 62, room.width, 42), moment.text, 13)
        names = [name for name in scene.tables if name in LISTS and self.series.tables]
        self._picture(
            scene, moment, room._replace(height=room.height - 40 * len(names)), self.series.drawings
        )
        rows = [
            Row(
                [
                    scene.captions[name],
                    in_two_lines(
                        [r.entry.name for r in rows_at(scene, name, self.step)], room.width - 80
                    ),
                ]
            )
            for name in names
        ]
        if rows:
            top = room.top + room.height - 40 * len(rows)
            self._table(title, rows, room.left, top, [80, room.width - 80], 12, height=40)

    def _picture(self, scene: Scene, moment: Frame, room: Bounds, drawings: list[str]) -> None:
        plate = plate_of(scene, self.step, Contents(drawings, title=False))
        png = self.series.png([plate], round(2.5 * room.width), round(2.5 * room.height))
        width, height = (pixels / 2.5 for pixels in Image.open(png).size)
        place = Bounds(
            room.left + (room.width - width) / 2,
            room.top + (room.height - height) / 2,
            width,
            height,
        )
        picture = self.slide.shapes.add_picture(png, *units(place))
        picture._element.nvPicPr.cNvPr.set("descr", printable(moment.text))

    def _table(
        self,
        name: str,
        rows: list[Row],
        left: float,
        top: float,
        widths: list[float],
        size: float,
        height: float = 0,
    ) -> None:
        room = Bounds(left, top, sum(widths), (height or 1.5 * size) * len(rows))
        shape = self.slide.shapes.add_table(len(rows), len(widths), *units(room))
        shape.name, table = printable(name), shape.table
        table._tbl.tblPr[0].text, table.horz_banding = PLAIN_GRID, False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = round(width * POINT)
        for row, (texts, fill) in zip(table.rows, rows, strict=True):
            cells = list(row.cells)
            if len(texts) == 1 < len(cells):
                cells[0].merge(cells[-1])
            for n, cell in enumerate(cells):
                cell.margin_left = cell.margin_right = cell.margin_top = cell.margin_bottom = POINT
                cell.vertical_anchor = 3  # the middle
                cell.fill.solid()
                cell.fill.fore_color.rgb = self._rgb(fill)
                self._write(cell.text_frame, texts[n] if n < len(texts) else "", size, centred=True)

    def _text(self, room: Bounds, words: str, size: float, ink: str = "ink") -> None:
        lines = max(1, room.height // (1.2 * size))
        size = max(
            9, min(size, size * (lines * room.width / (text_width(words, size) or 1)) ** 0.5)
        )
        frame = self.slide.shapes.add_textbox(*units(room)).text_frame
        frame.word_wrap, frame.margin_top, frame.margin_bottom = True, 0, 0
        self._write(frame, words, size, ink=ink)

    def _write(
        self, frame: Any, words: str, size: float, centred: bool = False, ink: str = "ink"
    ) -> None:
        (paragraph,) = frame.paragraphs
        paragraph.alignment = 2 if centred else 1
        run = paragraph.add_run()
        run.text = printable(words).replace("\n", " ") or " "  # an empty one would lose its size
        run.font.size, run.font.color.rgb = round(2 * size) * POINT // 2, self._rgb(ink)
        run.font._rPr.set("lang", {"zh": "zh-CN"}.get(get_language(), get_language()))

    def _rgb(self, name: str) -> Any:
        from matplotlib.colors import to_hex
        from pptx.dml.color import RGBColor

        return RGBColor.from_string(to_hex(colour(name, self.series.look.grey))[1:])


def in_two_lines(names: list[str], width: float) -> str:
    """As many as fit, with room to spare for a wider font and for the breaks."""
    shorter = (listing(names, most=most) for most in range(24, 3, -1))
    fitting = (words for words in shorter if text_width(words, 12) < 1.4 * width)
    return next(fitting, wrapped(listing(names), 1.4 * width / 12, 1))


def units(room: Bounds) -> list[int]:
    return [round(length * POINT) for length in room]
