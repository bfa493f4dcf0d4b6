"""A question or an exam, or its key, as pages to print or as a document to edit."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path

from aisearch.core.messages import get_language, listing, say
from aisearch.view.export.exam import Exam, under_bar
from aisearch.view.export.latex import tex_files
from aisearch.view.export.paper import (
    PAGE,
    TOP,
    Block,
    Paper,
    blocks_of,
    moved,
    pages_of,
    pdf_of,
    printed_page,
    stacked,
    title_block,
    with_page_numbers,
)
from aisearch.view.export.paper_parts import file_of_figure, full_rows
from aisearch.view.export.word import docx
from aisearch.view.figures.look import PIXELS, Look
from aisearch.view.html.tags import document
from aisearch.view.scene.scene import Layers
from aisearch.view.without_matplotlib import check_matplotlib

SUFFIXES = ".pdf", ".png", ".html", ".docx", ".tex"
MOST_PAGES_IN_A_PICTURE = 12


def files_of(exam: Exam, path: Path, look: Look) -> dict[Path, bytes]:
    """Return the file in the format that its suffix names, and any that belongs beside it."""
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ValueError(say("error.suffix", name=path.name, known=listing([*SUFFIXES, ".xml"])))
    if suffix == ".html":
        return {path: html(exam, look).encode()}
    check_matplotlib(suffix)
    if suffix == ".pdf":
        return {path: pdf(exam, look)}
    if suffix == ".png":
        return {path: png(exam, look)}
    if suffix == ".docx":
        return {path: docx(exam, look)}
    return tex_files(exam, path, look)


# PDF and PNG


def groups_of(exam: Exam) -> list[list[Block]]:
    """Return the blocks of the title, and those of each part."""
    groups = [blocks_of(part) for part in exam.parts]
    for part, group in zip(exam.parts[:-1], groups, strict=False):
        if not part.room or not part.lines:  # no room for an answer parts it from the next
            group.append(Block([], height=12))
    if exam.title:
        groups[0].insert(0, title_block(exam.title))
    return groups


def exam_pages(exam: Exam, heading: str = "") -> list[Layers]:
    pages = list(pages_of(groups_of(exam), heading))
    return list(with_page_numbers(pages)) if exam.has_page_numbers else pages


def pdf(exam: Exam, look: Look) -> bytes:
    return pdf_of(exam_pages(exam), look)


def png(exam: Exam, look: Look) -> bytes:
    """Paint it as one picture, which is as wide as a page and as high as it needs."""
    from aisearch.view.figures.mpl_files import png_of

    whole = stacked(block for group in groups_of(exam) for block in group)
    if whole.height > MOST_PAGES_IN_A_PICTURE * PAGE.height:
        raise ValueError(say("exam.too_high", most=MOST_PAGES_IN_A_PICTURE))
    bounds = PAGE._replace(height=whole.height + TOP)
    layers = moved(whole.layers, 0, TOP / 2)
    return png_of(printed_page(layers, bounds), look, dpi=3 * PIXELS)


# HTML


STYLE = """
body { max-width: 46em; margin: 2em auto; font: 16px/1.5 sans-serif; }
h1 { font-size: 1.5em; text-align: center; }
section { break-inside: avoid; }
p { white-space: pre-wrap; }
img { max-width: 100%; }
table { width: 100%; border-collapse: collapse; }
th, td { height: 1.7em; padding: 0 0.4em; border: 1px solid #555; }
tr > :first-child { width: 3em; text-align: center; }
"""


def html(exam: Exam, look: Look) -> str:
    body = f"<h1>{escape(exam.title)}</h1>" if exam.title else ""
    body += "".join(f"<section>{html_of(part, look)}</section>" for part in under_bar(exam.parts))
    style = STYLE
    if exam.has_page_numbers:  # a browser puts them in when it prints
        words = say("exam.page", page='" counter(page) "', pages='" counter(pages) "')
        style += f'@page {{ @bottom-center {{ content: "{words}"; }} }}'
    title = exam.title or exam.parts[0].task[:60]
    return document(get_language(), title, style, f"<body>{body}</body>")


def html_of(paper: Paper, look: Look) -> str:
    parts = [f"<p>{escape(paper.task)}</p>"]
    if paper.figure:
        svg = file_of_figure(paper, ".svg", look)
        data = b64encode(svg).decode()
        parts.append(f'<img alt="{say("board.picture")}" src="data:image/svg+xml;base64,{data}">')
    if paper.table:
        parts.append(html_table(full_rows(paper)))
    space_below = 0.5 + 1.5 * paper.room
    for words in paper.lines:
        parts.append(f'<p style="margin-bottom: {space_below}em">{escape(words)}</p>')
    return "".join(parts)


def html_table(
    rows: list[list[str]], as_html: Callable[[str], str] = escape, attributes: str = ""
) -> str:
    lines = []
    for number, row in enumerate(rows):
        tag = "th" if number == 0 else "td"
        cells = "".join(f"<{tag}>{as_html(cell)}</{tag}>" for cell in row)
        lines.append(f"<tr>{cells}</tr>")
    return f"<table{attributes}>" + "".join(lines) + "</table>"
