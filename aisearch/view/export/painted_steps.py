"""The files that have a picture of each step. They need matplotlib."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image

from aisearch.view.export.series import Series
from aisearch.view.export.slides import pptx
from aisearch.view.figures.look import Page, figure_size
from aisearch.view.figures.mpl_files import pdf_of
from aisearch.view.scene.page_layout import FigureOptions, PageLayout, layout_of

GIF_WIDTH, GIF_HEIGHT = 1400, 800  # pixels, at most
# These are in milliseconds.
FRAME = 1200
SHORTEST_FRAME = 100
LAST_FRAME = 4000
LONGEST_GIF = 60_000  # one that would take longer plays faster


def step_layouts(series: Series) -> Iterator[list[PageLayout]]:
    """Yield the layouts of each step, one for each run. They have the same size at every step."""
    options = FigureOptions(series.drawings, tables=series.tables, moving=True)
    for step in series:
        yield [layout_of(scene, step, options) for scene in series.scenes]


def gif(series: Series) -> bytes:
    count = len(series.steps)
    duration = max(SHORTEST_FRAME, min(FRAME, LONGEST_GIF // count))
    durations = [duration] * (count - 1) + [LAST_FRAME]
    frames = gif_frames(series)
    first = next(frames)
    buffer = BytesIO()
    first.save(buffer, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return buffer.getvalue()


def gif_frames(series: Series) -> Iterator[Image.Image]:
    """Yield a picture of each step, in exactly the size of the first."""
    size = None
    for layouts in step_layouts(series):
        image = series.image(layouts, GIF_WIDTH, GIF_HEIGHT)
        if size is None:
            size = image.size
        yield few_colours(image.resize(size))


def few_colours(image: Image.Image, count: int = 128) -> Image.Image:
    """Return the image with a palette of at most `count` colours."""
    image = image.quantize(count, Image.Quantize.FASTOCTREE)
    # That can leave the paper not quite white, so the lightest levels are raised.
    levels = image.getpalette() or []
    image.putpalette([255 if level > 251 else level for level in levels])
    return image


def pages(series: Series) -> bytes:
    """Write a PDF with a page for each step, on which nothing moves from page to page."""
    look = series.look._replace(outlined=False)
    of_steps = (Page(layouts, figure_size(layouts)) for layouts in step_layouts(series))
    return pdf_of(of_steps, look)


WRITERS = {".gif": gif, ".pdf": pages, ".pptx": pptx}
