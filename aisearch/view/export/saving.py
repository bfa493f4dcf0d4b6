"""Choosing the format by the suffix, and writing the file safely."""

import os
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from aisearch.core.families import family_of
from aisearch.core.messages import listing, say
from aisearch.core.run import Run, check_run
from aisearch.view.canvas import PIXELS, look_of, paint_still, still_size
from aisearch.view.export.animation import gif
from aisearch.view.export.series import Series
from aisearch.view.export.slides import pptx
from aisearch.view.export.spreadsheet import csv, xlsx
from aisearch.view.figure import figure_of
from aisearch.view.film import Film
from aisearch.view.page import page
from aisearch.view.space import problem_layers

FIGURES = ".svg", ".png", ".pdf"
SERIES = {".gif": gif, ".pptx": pptx, ".xlsx": xlsx, ".csv": csv}
SUFFIXES = (".html", *FIGURES, *SERIES)


def save(
    what: Any,
    path: str | os.PathLike[str],
    step: int | range | None = None,
    show: str | None = None,
    *,
    tables: bool | None = None,
    title: bool = True,
    style: str = "colour",
    predict: bool | None = None,
) -> None:
    """Save a run, or a comparison or other player. The suffix chooses the format.

    `.html` is the player, opening at `step`. `.svg`, `.png` and `.pdf` are a figure of `step`, by
    default the last, or of a problem before any search. `.gif`, `.pptx`, `.xlsx` and `.csv` have
    every step, or a range of them.

    `show` and `predict` are as for `play`. `tables` adds them to a figure, or takes them from a GIF
    or from slides. The `style` "bw" is black and white.
    """
    path, look = Path(path).expanduser(), look_of(style)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(say("error.suffix", name=path.name, known=listing(SUFFIXES)))
    if not path.parent.is_dir():
        raise ValueError(say("error.folder", name=str(path.parent)))
    buffer, film = BytesIO(), getattr(getattr(what, "player", what), "film", None)
    if suffix in FIGURES and not film and not isinstance(what, Run) and family_of(what):
        layers = problem_layers(what)
        figure = Figure(figsize=still_size(layers), facecolor="white")
        paint_still(layers, figure.add_axes((0, 0, 1, 1)), look)
        figure.savefig(buffer, format=suffix[1:], dpi=3 * PIXELS)
        return write_safely(path, buffer.getvalue())
    runs, show = film.runs if film else [check_run(what)], show or (film and film.show)
    if suffix in SERIES:
        with_tables = len(runs) == 1 or suffix != ".gif" if tables is None else tables
        return write_safely(path, SERIES[suffix](Series(runs, step, show, with_tables, look)))
    if isinstance(step, range):
        raise TypeError(say("export.one_step", suffix=suffix))
    if suffix == ".html":
        predict = bool(film and film.predict) if predict is None else predict
        return write_safely(path, page(Film(runs, step or 0, show, predict), step or 0).encode())
    figure = figure_of(
        runs, step, show, look, tables=bool(tables), title=title, cropped=len(runs) == 1
    )
    figure.savefig(buffer, format=suffix[1:], dpi=2 * PIXELS)
    return write_safely(path, buffer.getvalue())


def write_safely(path: Path, content: bytes) -> None:
    """Beside the target first, so that a full disk cannot cost an existing file."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except PermissionError as error:  # on Windows, most often because Office has it open
        raise PermissionError(say("export.locked", path=path)) from error
    finally:
        draft.unlink(missing_ok=True)
