"""Painting files straight through matplotlib's renderers.

A Figure with an Axes, and an artist for each word, would take several times as long.
"""

import re
from collections.abc import Iterable, Sequence
from io import BytesIO, StringIO
from statistics import fmean
from typing import Any, NamedTuple

from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from aisearch.view.figures.look import GAP, Look, Page
from aisearch.view.figures.mpl_fonts import font_of
from aisearch.view.figures.mpl_paths import DASHES, painting_of, start_of
from aisearch.view.scene.page_layout import PageLayout
from aisearch.view.scene.shapes import Shape
from aisearch.view.scene.style import Paint

POINTS = 72  # to the inch
# A word, with the spaces or the Chinese stop after it.
WORD = re.compile(r"[^ ，、；：。]+[ ，、；：。]*|.")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")  # such words cannot be set one after another
PDF_FONT = 100  # the size in which a PDF's texts are set, before each is scaled to its own


def image_of(page: Page, look: Look, dpi: float) -> Image.Image:
    width, height = (max(1, int(inches * dpi + 1e-8)) for inches in page.size)
    renderer = RendererAgg(width, height, dpi)
    Painter(renderer, dpi).paint(page, look)
    return Image.frombytes("RGB", (width, height), renderer.buffer_rgba(), "raw", "RGBX")


def png_of(page: Page, look: Look, dpi: float) -> bytes:
    buffer = BytesIO()
    image_of(page, look, dpi).save(buffer, "PNG", dpi=(dpi, dpi))
    return buffer.getvalue()


def svg_of(page: Page, look: Look) -> bytes:
    width, height = page.size
    buffer = StringIO()
    renderer = RendererSVG(width * POINTS, height * POINTS, buffer)
    Painter(renderer, POINTS).paint(page, look)
    renderer.finalize()
    return buffer.getvalue().encode()


def pdf_of(pages: Iterable[Page], look: Look) -> bytes:
    buffer = BytesIO()
    file = RepeatingPdf(buffer)
    for page in pages:
        width, height = page.size
        file.newPage(width, height)
        renderer = RendererPdf(file, POINTS, height, width)
        PdfPainter(renderer, POINTS).paint(page, look)
        renderer.finalize()
    file.finalize()
    file.close()
    return buffer.getvalue()


class Place(NamedTuple):
    """Where a layout stands, in the renderer's dots."""

    box: Bbox
    scale: float  # dots for a pixel of the layout
    x: float  # of the layout's point (0, 0)
    y: float


def places_of(layouts: Sequence[PageLayout], width: float, height: float) -> list[Place]:
    """Give each layout its share of the width. One that is too high is shrunk within its share."""
    widths = [layout.bounds.width for layout in layouts]
    gap = GAP * fmean(widths)
    across = width / (sum(widths) + gap * (len(layouts) - 1))
    places = []
    share_begins = 0.0
    for _, bounds, _ in layouts:
        scale = min(across, height / bounds.height)
        left = share_begins + (across - scale) * bounds.width / 2
        # A renderer's y runs up.
        box = Bbox.from_extents(
            left, height - scale * bounds.height, left + scale * bounds.width, height
        )
        places.append(Place(box, scale, left - scale * bounds.left, height + scale * bounds.top))
        share_begins += across * (bounds.width + gap)
    return places


class Painter:
    """Paints a page on a renderer."""

    def __init__(self, renderer: Any, dpi: float) -> None:
        self.renderer = renderer
        self.dpi = dpi

    def paint(self, page: Page, look: Look) -> None:
        width, height = (inches * self.dpi for inches in page.size)
        self._paint_paper(width, height)
        for layout, place in zip(page.layouts, places_of(page.layouts, width, height), strict=True):
            painting = painting_of(layout, look)
            for path, style in painting.shapes + painting.lettering:
                self._paint_path(path, style, place)
            for shape, style in painting.texts:
                if shape.text:
                    self._paint_text(shape, style, place)

    def _paint_paper(self, width: float, height: float) -> None:
        pen = self.renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_antialiased(False)
        whole = Affine2D().scale(width, height)
        self.renderer.draw_path(pen, Path.unit_rectangle(), whole, to_rgba("white"))

    def _pen(self, colour: str, place: Place) -> GraphicsContextBase:
        pen: GraphicsContextBase = self.renderer.new_gc()
        pen.set_foreground(colour)
        pen.set_clip_rectangle(place.box)
        return pen

    def _paint_path(self, path: Path, style: Paint, place: Place) -> None:
        points = style.width * place.scale * POINTS / self.dpi
        if style.stroke == "none":
            points = 0
        pen = self._pen(style.stroke, place)
        pen.set_linewidth(points)
        pen.set_joinstyle("round")
        pen.set_capstyle("butt" if style.dashed else "round")
        pen.set_snap(False)
        if style.dashed:
            pen.set_dashes(0, [points * length for length in DASHES])
        fill = None if style.fill == "none" else to_rgba(style.fill)
        moved = Affine2D.from_values(place.scale, 0, 0, -place.scale, place.x, place.y)
        self.renderer.draw_path(pen, path, moved, fill)

    def _paint_text(self, shape: Shape, style: Paint, place: Place) -> None:
        x, y = start_of(shape)
        x = place.x + place.scale * x
        y = place.y - place.scale * y
        points = max(1, shape.size * place.scale * POINTS / self.dpi)
        self._write(shape.text, style, self._pen(style.fill, place), x, y, points)

    def _write(
        self, words: str, style: Paint, pen: GraphicsContextBase, x: float, y: float, points: float
    ) -> None:
        if not style.ranged_left:
            x -= self._width(words, style, points) / 2
        if self.renderer.flipy():
            _, height = self.renderer.get_canvas_width_height()
            y = height - y
        self.renderer.draw_text(pen, x, y, words, sized_font(words, style, points), angle=0)

    def _width(self, words: str, style: Paint, points: float) -> float:
        font = sized_font(words, style, points)
        width, _, _ = self.renderer.get_text_width_height_descent(words, font, ismath=False)
        return float(width)


def sized_font(words: str, style: Paint, points: float) -> FontProperties:
    font = font_of(words, style.bold)
    font.set_size(points)
    return font


class RepeatingPdf(PdfFile):
    """A PDF that keeps what it wrote for each text, since pages have most of them in common."""

    def __init__(self, buffer: BytesIO) -> None:
        self.texts: dict[tuple[str, Paint], bytes] = {}
        self.noting: list[bytes] | None = None  # what is written is also added to this
        super().__init__(buffer)

    def write(self, data: bytes) -> None:
        if self.noting is not None:
            self.noting.append(data)
        super().write(data)


class PdfPainter(Painter):
    """Sets each text only once, and then repeats it in any place and size."""

    def _write(
        self, words: str, style: Paint, pen: GraphicsContextBase, x: float, y: float, points: float
    ) -> None:
        file = self.renderer.file
        self.renderer.check_gc(pen, pen.get_rgb())  # the colour is set first, and is not repeated
        scale = points / PDF_FONT
        # "q" and "Q" enclose the changes of place and size, which "cm" makes.
        file.write(b"q %.6f 0 0 %.6f %.3f %.3f cm\n" % (scale, scale, x, y))
        # The lines of a paragraph differ from student to student, but their words do not.
        pieces = [words]
        if style.ranged_left and not RIGHT_TO_LEFT.search(words):
            pieces = WORD.findall(words)
        for piece in pieces:
            if (piece, style) in file.texts:
                file.write(file.texts[piece, style])
            else:
                file.texts[piece, style] = self._set(piece, style, pen)
        file.write(b"Q\n")

    def _set(self, words: str, style: Paint, pen: GraphicsContextBase) -> bytes:
        """Write a text at (0, 0), and return what was written."""
        file = self.renderer.file
        written: list[bytes] = []
        file.noting = written
        super()._write(words, style, pen, 0, 0, PDF_FONT)
        if style.ranged_left:  # the next word begins where this one ends
            # A width is that of the ink, so the word is measured between two bars.
            bars = self._width("||", style, PDF_FONT)
            advance = self._width(f"|{words}|", style, PDF_FONT) - bars
            file.write(b"1 0 0 1 %.3f 0 cm\n" % advance)
        file.noting = None
        return b"".join(written)
