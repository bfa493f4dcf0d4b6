"""Printable exercise sheets for a class, and their key."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from tqdm import tqdm

from aisearch.core.messages import say, sentences
from aisearch.core.numbers import number_text
from aisearch.core.run import Strategy
from aisearch.homework.exercises import Exercise, exercise
from aisearch.homework.roster import Student
from aisearch.homework.rows import ROWS, blank_table, rows_of
from aisearch.view.canvas import frame, paint
from aisearch.view.maps import posed
from aisearch.view.scene import Item
from aisearch.view.shapes import Bounds, Shape, bounds_of, line, text, text_width, wrapped

A4 = 8.27, 11.69  # inches
PAGE = Bounds(0, 0, 794, 1123)
LEFT, RIGHT, TOP, BOTTOM = 56, 738, 60, 1070
HALF = 490  # the height of one exercise
ROW = 27


def write_sheets(
    students: Sequence[Student], strategies: Sequence[Strategy], seed: str, folder: Path
) -> tuple[Path, Path]:
    """Write sheets.pdf and key.pdf. Neither may exist yet: a key must not lose its sheets."""
    paths = folder / "sheets.pdf", folder / "key.pdf"
    for path in paths:
        if path.exists():
            raise ValueError(say("sheet.exists", path=path))
    folder.mkdir(parents=True, exist_ok=True)
    sheets, key, answers = io.BytesIO(), io.BytesIO(), []
    with PdfPages(sheets) as pages:
        for student in tqdm(students, desc=say("sheet.progress"), unit="", ncols=79):
            mine = [exercise(strategy, student.id, seed) for strategy in strategies]
            for first in range(0, len(mine), 2):
                pages.savefig(page(sheet(student, mine, first)))
            answers.append(answer(student, mine))
    with PdfPages(key) as pages:
        for shapes in key_pages(answers, seed):
            pages.savefig(page([[Item(shapes)]]))
    for path, content in zip(paths, (sheets, key), strict=True):
        path.write_bytes(content.getvalue())
    return paths


def page(layers: list[list[Item]]) -> Figure:
    figure = Figure(figsize=A4)
    ax = figure.add_axes((0, 0, 1, 1))
    for items in layers:
        paint(ax, items, 0)
    frame(ax, PAGE)
    return figure


def written(x: float, y: float, words: str, size: float) -> list[Shape]:
    """Lines that begin at x, the first at y."""
    rows = wrapped(words, (RIGHT - x) / size, rows=6).split("\n")
    return [
        shape
        for n, row in enumerate(rows)
        for shape in text("prose", x, y + 1.35 * size * n, row, size)
    ]


def sheet(student: Student, exercises: Sequence[Exercise], first: int) -> list[list[Item]]:
    who = wrapped(say("sheet.student", id=student.id, name=student.name), 40, 1)
    words = [*written(LEFT, TOP, who, 17), line("pen-thick", (LEFT, TOP + 16), (RIGHT, TOP + 16))]
    layers: list[list[Item]] = []
    for n, each in enumerate(exercises[first : first + 2]):
        top = TOP + 40 + n * HALF
        words += written(
            LEFT, top, f"{first + n + 1}. " + sentences(each.task, say("sheet.fill")), 11
        )
        words += blanks(each, top + 92)
        words += written(LEFT, top + 400, say("sheet.order"), 12) + written(
            LEFT, top + 440, say("sheet.path"), 12
        )
        drawn = posed(each.problem) or []
        left, high, width, _ = bounds_of((s for items in drawn for i in items for s in i.shapes), 0)
        scale = min(1, 370 / width)
        x, y = LEFT - left * scale, top + 120 - high * scale
        for items in drawn:
            layers.append(
                [Item([s.scaled(scale, scale).moved(x, y) for s in i.shapes]) for i in items]
            )
    return [*layers, [Item(words)]]


def blanks(each: Exercise, top: float) -> list[Shape]:
    setup, left = each.run.log.setup, 440
    width = (RIGHT - left - 34) / len(setup.tables)
    xs = [left, *(left + 34 + n * width for n in range(len(setup.tables) + 1))]
    bottom = top + (ROWS + 2) * ROW
    shapes = [line("pen-thin", (x, top), (x, bottom)) for x in xs]
    shapes += (
        line("pen-thin", (left, top + n * ROW), (RIGHT, top + n * ROW)) for n in range(ROWS + 3)
    )
    for n, row in enumerate(blank_table(each.run)):
        for words, a, b in zip(row, xs, xs[1:], strict=False):
            shapes += text("label", (a + b) / 2, top + (n + 0.5) * ROW, words, 11)
    return shapes


def answer(student: Student, exercises: Sequence[Exercise]) -> list[str]:
    lines = [say("sheet.student", id=student.id, name=student.name)]
    for n, each in enumerate(exercises, 1):
        run, tables = each.run, each.run.log.setup.tables
        column = tables.index(run.log.setup.waiting)
        facts = {
            "order": " ".join(each.key),
            "path": " ".join(run.path or ()),
            "cost": number_text(run.cost or 0),
        }
        lines.append(say("sheet.answer", n=n, name=run.name, **facts))
        lines.append(
            f"     {run.log.setup.caption(tables[column])}: "
            + " | ".join(row[column] or "-" for row in rows_of(run))
        )
    return lines


def key_pages(answers: Sequence[list[str]], seed: str) -> Iterator[list[Shape]]:
    shapes, y = list[Shape](), float(BOTTOM)
    for lines in answers:
        if y + 16 * len(lines) > BOTTOM:
            yield from [shapes] * bool(shapes)
            shapes, y = written(LEFT, TOP, say("sheet.key", seed=seed), 14), TOP + 44
        for n, words in enumerate(lines):
            size = min(11 if n else 12, (RIGHT - LEFT) / text_width(words, 1))
            shapes += text("prose", LEFT + 14 * bool(n), y, words.replace("\n", " "), size)
            y += 16
        y += 8
    yield shapes
