"""Saving runs to files."""

import os
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from aisearch.core.messages import listing, say
from aisearch.core.run import Run, check_run
from aisearch.view.film import Film
from aisearch.view.page import page

if TYPE_CHECKING:
    from aisearch.view.explorer import Explorer
    from aisearch.view.player import Player

SUFFIXES = (".html", ".png", ".svg", ".pdf")


def save(
    what: "Run | Player | Explorer",
    path: str | os.PathLike[str],
    step: int | None = None,
    show: str | None = None,
) -> None:
    """Save a run or a comparison. The suffix chooses the format.

    `.html` is the whole player, opening at `step`. `.png`, `.svg` and `.pdf` are the picture
    after `step`, by default the last. `show` is as for `play`.
    """
    path = Path(path).expanduser()
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(say("error.suffix", name=path.name, known=listing(SUFFIXES)))
    if not path.parent.is_dir():
        raise ValueError(say("error.folder", name=str(path.parent)))
    shown = getattr(getattr(what, "player", what), "film", None)
    runs = shown.runs if shown else [check_run(what)]
    show = show or (shown and shown.show)
    if suffix == ".html":
        content = page(Film(runs, step or 0, show), step or 0).encode("utf-8")
    else:
        from aisearch.view.figure import figure_of

        buffer = BytesIO()
        figure_of(runs, step, show).savefig(buffer, format=suffix[1:], dpi=160)
        content = buffer.getvalue()
    # Written beside the target first, so that a full disk cannot cost an existing file.
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
