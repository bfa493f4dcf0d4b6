"""Saving a run in the format that the file's suffix names."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from aisearch.core.arguments import check_choice, check_path
from aisearch.core.families import family_of
from aisearch.core.messages import listing, say
from aisearch.core.run import Run, check_run
from aisearch.core.writing import write_files
from aisearch.view.animation import Animation
from aisearch.view.export.documents import files_of
from aisearch.view.export.exam import (
    LONGEST_TITLE,
    check_words,
    exam_of,
    questions_in,
    single_question,
)
from aisearch.view.export.graphml import graphml
from aisearch.view.export.moodle import moodle_xml
from aisearch.view.export.series import Series
from aisearch.view.export.spreadsheet import csv, spreadsheet_of, xlsx
from aisearch.view.figures.draw import layouts_of, problem_layers
from aisearch.view.figures.look import PIXELS, Look, figure_size, look_of, still_layout, still_size
from aisearch.view.figures.painters import figure_file
from aisearch.view.html.page import page
from aisearch.view.html.player_html import payload
from aisearch.view.without_matplotlib import check_matplotlib

FIGURES = ".svg", ".png", ".pdf"
SPREADSHEETS = {".xlsx": xlsx, ".csv": csv}
SERIES = ".gif", ".pptx", *SPREADSHEETS
SUFFIXES = (".html", *FIGURES, *SERIES, ".graphml")


def save(
    what: Any,
    path: str | os.PathLike[str],
    step: int | range | str | None = None,
    show: str | None = None,
    *,
    tables: bool | None = None,
    title: bool | str = True,
    style: str = "colour",
    predict: bool | None = None,
    key: bool = False,
) -> None:
    """Save a run, or a comparison or other player. The suffix chooses the format.

    `.html` is the player, opening at `step`. `.svg`, `.png` and `.pdf` are a figure of `step`, by
    default the last, or of a problem before any search. `.gif`, `.pptx`, `.xlsx` and `.csv` have
    every step, or a range of them. A player that has been moved gives its own step to `.html` and
    to a figure. A `.pdf` with a range, or with `step="all"`, has a page for each step.
    `.graphml` is the explored graph after `step`, for networkx and other programs.

    An exercise is saved as its paper, or with `key` as its worked answer: in `.pdf`, `.png`,
    `.html`, `.docx` or `.tex`. A list of exercises and questions in words is a whole exam, and a
    list of exercises in `.xml` a question bank for Moodle. A tournament is saved as `.xlsx` or
    `.csv`.

    Args:
        what: A run, a player, a problem, a tournament, an exercise or a list of questions.
        path: The file to write. One that is there is replaced.
        step: A step, a `range` of steps, or "all".
        show: "tree", "map", "both" or "array".
        tables: Whether OPEN and CLOSED are shown. None adds them to slides and to one run's GIF,
            but not to a figure.
        title: Whether a figure has its title; or the title of an exam or a question bank.
        style: "colour", or "bw" for black and white.
        predict: Whether a page asks about each step. None does as the player does.
        key: Whether an exercise or an exam is saved with its worked answer.

    Returns:
        Nothing.

    Examples:
        >>> import aisearch as ai
        >>> run = ai.solve(ai.examples.eight_puzzle(), ai.breadth_first)
        >>> ai.save(run, "search.html")
    """
    check_path(path)
    path = Path(path).expanduser()
    look = look_of(style)
    if not path.parent.is_dir():
        raise ValueError(say("error.folder", name=str(path.parent)))

    if hasattr(what, "paper") or is_list_of_questions(what):
        write_files(question_files(what, path, title, key, look))
        return
    if hasattr(what, "worksheets"):  # a tournament
        write_files({path: spreadsheet_of(what.worksheets(), path)})
        return

    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(say("error.suffix", name=path.name, known=listing(SUFFIXES)))
    if key:
        raise TypeError(say("export.no_key"))
    if isinstance(step, str):
        check_choice(step, "step", ("all",))
        step = range(sys.maxsize)

    player = player_of(what)
    if player is not None:
        runs = player.animation.runs
        show = show or player.animation.show
    elif suffix in FIGURES and not isinstance(what, Run) and family_of(what):
        write_files({path: problem_file(what, suffix, look)})
        return
    else:
        runs = [check_run(what)]
        show = show or None

    if suffix in SERIES or (suffix == ".pdf" and isinstance(step, range)):
        content = series_file(runs, suffix, step, show=show, tables=tables, look=look)
    elif suffix == ".graphml":
        content = graphml(runs, one_step(step, player, suffix))
    elif suffix == ".html":
        step = one_step(step, player, suffix)
        content = page_file(runs, player, step or 0, show=show, predict=predict)
    else:
        step = one_step(step, player, suffix)
        layouts = layouts_of(
            runs, step, show, tables=bool(tables), title=bool(title), cropped=len(runs) == 1
        )
        content = figure_file(layouts, figure_size(layouts), suffix, look, dpi=2 * PIXELS)
    write_files({path: content})


def is_list_of_questions(what: Any) -> bool:
    """Say whether it is a list that has no run in it. Runs are saved together by `compare`."""
    if isinstance(what, (list, tuple)):
        return not any(isinstance(each, Run) for each in what)
    return isinstance(what, Iterator)


def question_files(
    what: Any, path: Path, title: bool | str, key: bool, look: Look
) -> dict[Path, bytes]:
    """Write an exercise, or a list of questions, as a paper or as a question bank."""
    is_one = hasattr(what, "paper")
    questions = questions_in([what] if is_one else what)
    words = "" if isinstance(title, bool) else title
    if path.suffix.lower() == ".xml":
        check_words(words, "title", LONGEST_TITLE)
        check_matplotlib(".xml")
        return {path: moodle_xml(questions, words.strip() or path.stem, look)}
    if is_one and not words:
        return files_of(single_question(what, key), path, look)
    return files_of(exam_of(questions, words, key), path, look)


def player_of(what: Any) -> Any:
    """Return `what` if it is a player, or its player if it is an explorer, or else None."""
    player = getattr(what, "player", what)
    if player is None and what is not None:  # an explorer whose choices are refused
        raise ValueError(repr(what))
    if not getattr(player, "animation", None):
        return None
    return player


def one_step(step: int | range | None, player: Any, suffix: str) -> int | None:
    """Return the step of a page or a figure: the one given, or that to which a player has moved."""
    if isinstance(step, range):
        raise TypeError(say("export.one_step", suffix=suffix))
    if step is None and player is not None and player.step:
        step = player.step
    return step


def problem_file(problem: Any, suffix: str, look: Look) -> bytes:
    """Write a figure of a problem before any search."""
    layers = problem_layers(problem)
    return figure_file([still_layout(layers)], still_size(layers), suffix, look)


def series_file(
    runs: Sequence[Run],
    suffix: str,
    step: int | range | None,
    *,
    show: str | None,
    tables: bool | None,
    look: Look,
) -> bytes:
    """Write a file that goes through the steps."""
    if tables is None:
        tables = len(runs) == 1 or suffix != ".gif"
    series = Series(
        runs, step, show=show, tables=tables, look=look, drawn=suffix not in SPREADSHEETS
    )
    if suffix in SPREADSHEETS:
        return SPREADSHEETS[suffix](series)
    check_matplotlib(suffix)
    from aisearch.view.export.painted_steps import WRITERS

    return WRITERS[suffix](series)


def page_file(
    runs: Sequence[Run], player: Any, step: int, *, show: str | None, predict: bool | None
) -> bytes:
    """Write the player as a page. If a player is saved, the page keeps its settings."""
    algorithm = None
    by_line = False
    if player is not None:
        algorithm = player.algorithm
        by_line = player.by_line
    if predict is None:
        predict = player is not None and bool(player.animation.predict)
    animation = Animation(runs, step, show, predict)
    html = page(animation, payload(animation, algorithm), step, by_line and not predict)
    return html.encode()
