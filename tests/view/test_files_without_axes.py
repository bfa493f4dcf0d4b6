"""Files are painted straight on matplotlib's renderers. They must look as an Axes does."""

import io
import re
import zipfile
import zlib

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.textpath import TextPath
from PIL import Image
from pptx import Presentation

import aisearch as ai
from aisearch.view.export.paper import pdf_of, prose
from aisearch.view.figures import mpl, mpl_files
from aisearch.view.figures.draw import layouts_of
from aisearch.view.figures.look import Look, Page, figure_size


@pytest.mark.parametrize("look", [Look(), Look(grey=True, outlined=True)], ids=["colour", "grey"])
@pytest.mark.parametrize("show", ["tree", "map"])
def test_a_picture_is_the_same_as_on_an_axes(show, look):
    (layout,) = layouts_of([ai.solve(ai.examples.romania(), ai.a_star)], 3, show, tables=True)
    size = figure_size([layout])
    figure, png = Figure(figsize=size), io.BytesIO()
    mpl.paint_layout(figure.add_axes((0, 0, 1, 1)), layout, look)
    figure.savefig(png, dpi=120)
    on_axes = np.asarray(Image.open(png).convert("RGB"), dtype=int)
    direct = np.asarray(mpl_files.image_of(Page([layout], size), look, dpi=120), dtype=int)
    inked = (on_axes.min(axis=2) < 200).sum()
    assert (abs(on_axes - direct).max(axis=2) > 60).sum() < 0.01 * inked


def pages_in(pdf):
    streams = map(zlib.decompress, re.findall(rb"stream\n(x.*?)\nendstream", pdf, re.DOTALL))
    return [stream.decode("latin-1") for stream in streams if b"\nBT" in stream]


def test_a_pdf_repeats_a_text_on_each_page_that_has_it():
    texts = "open 表，closed", "closed open 表，", "open 表，closed"
    first, second, third = pages_in(pdf_of(prose(words, 11).layers for words in texts))
    assert first == third != second
    assert [page.count("BT") for page in (first, second)] == [3, 3]


def test_each_word_of_a_pdf_begins_where_the_one_before_ends():
    (page,) = pages_in(pdf_of([prose("Wide words. I", 11).layers]))
    *before_last, _ = map(float, re.findall(r"1 0 0 1 (\d+\.\d+) 0 cm\n", page))
    line, last = (TextPath((0, 0), each, size=100).get_extents() for each in ("Wide words. I", "I"))
    assert sum(before_last) == pytest.approx(line.x1 - last.x1, abs=2)


def test_each_slide_keeps_its_own_pictures_and_notes(tmp_path):
    run = ai.solve(ai.examples.romania(), ai.a_star)
    ai.save(run, tmp_path / "a.pptx", show="both")
    with zipfile.ZipFile(tmp_path / "a.pptx") as file:
        assert len(file.namelist()) == len(set(file.namelist()))
    slides = list(Presentation(tmp_path / "a.pptx").slides)
    pictures = {shape.image.sha1 for s in slides for shape in s.shapes if hasattr(shape, "image")}
    notes = {slide.notes_slide.notes_text_frame.text for slide in slides}
    assert (len(pictures), len(notes)) == (2 * len(slides), run.stats.steps + 1)
