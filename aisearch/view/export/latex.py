"""A question or an exam as a document for XeLaTeX."""

import re
from pathlib import Path
from unicodedata import name as unicode_name

from aisearch.view.export.exam import Exam, under_bar
from aisearch.view.export.paper import (
    Paper,
)
from aisearch.view.export.paper_parts import file_of_figure, full_rows
from aisearch.view.figures.look import Look
from aisearch.view.scene.shapes import printable

LONGEST_UNBROKEN = 800  # characters of a task that is kept on one page with its figure
# The text font lacks these signs, so they are written as mathematics.
MATHS = {
    "∀": "forall",
    "∃": "exists",
    "¬": "neg",
    "↔": "leftrightarrow",
    "⇒": "Rightarrow",
    "⇔": "Leftrightarrow",
    "≠": "ne",
    "≈": "approx",
    "∈": "in",
    "∉": "notin",
    "⊆": "subseteq",
    "∪": "cup",
    "∩": "cap",
    "∅": "emptyset",
    "√": "surd",
    "≥": "ge",
    "≤": "le",
    "→": "to",
    "←": "gets",
    "∞": "infty",
    "△": "bigtriangleup",
    "▽": "bigtriangledown",
    "∨": "lor",
    "∧": "land",
}
for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ":
    in_capitals = unicode_name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    MATHS[letter] = in_capitals.lower() if letter.islower() else in_capitals.title()
# How each sign is written so that TeX prints it as it is.
SIGNS = {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "\n": r"\mbox{}\newline{}"}
SIGNS |= {sign: "\\" + sign for sign in "#$%&_{}"}
SIGNS |= {sign: "{" + sign + "}" for sign in "[]*"}  # or they could be read as a command's options
SIGNS |= {sign: sign + "{}" for sign in "-'`<>!?,"}  # or two of them could be joined into one sign
SIGNS |= {sign: f"$\\{name}$" for sign, name in MATHS.items()}
CHINESE = re.compile("[\u2e80-\uffef]")


def tex_files(exam: Exam, path: Path, look: Look) -> dict[Path, bytes]:
    """Return the document, and beside it a PDF of each figure."""
    # TeX gives a meaning to many signs, even in a file's name.
    safe_stem = re.sub(r"[^\w-]", "-", path.stem)
    files: dict[Path, bytes] = {}
    parts = []
    for part in under_bar(exam.parts):
        number = f"-{len(files) + 1}" if len(exam.parts) > 1 else ""
        figure_path = path.with_name(f"{safe_stem}-figure{number}.pdf")
        parts.append(tex_of(part, figure_path.name))
        if part.figure:
            files[figure_path] = file_of_figure(part, ".pdf", look)
    return {path: tex(exam, parts).encode()} | files


def tex_text(words: str) -> str:
    return printable(words).translate(str.maketrans(SIGNS))


def tex_table(rows: list[list[str]]) -> str:
    # All columns but the first share 14.2 cm, and each loses 0.45 cm to its margins.
    other_columns = len(rows[0]) - 1
    width = 14.2 / other_columns - 0.45
    columns = "|c|" + f"p{{{width:.1f}cm}}|" * other_columns
    lines = [rf"\begin{{longtable}}{{{columns}}}\hline"]
    for row in rows:
        cells = " & ".join(map(tex_text, row))
        lines.append(rf"{cells} \\ \hline")
    lines[1] += r"\endhead"  # the header is repeated on each page
    lines.append(r"\end{longtable}")
    return "\n".join(lines)


def tex_of(paper: Paper, figure_name: str) -> str:
    opening = [tex_text(paper.task)]
    if paper.figure:
        opening.append(rf"\medskip\centerline{{\includegraphics{{{figure_name}}}}}")
    space_below = rf"\vspace*{{{1.5 * paper.room}em}}"
    lines = [tex_text(words) + space_below for words in paper.lines]
    if not paper.table and paper.room:  # so the room for the answer is on the question's page
        opening += lines
        lines = []
    if len(paper.task) < LONGEST_UNBROKEN:
        opening = [r"\begin{minipage}{\textwidth}", *opening, r"\end{minipage}"]
    table = [tex_table(full_rows(paper))] if paper.table else []
    return "\n\n".join([*opening, *table, *lines])


def tex(exam: Exam, parts: list[str]) -> str:
    """Write a document for XeLaTeX. It needs the package ctex only if it has Chinese in it."""
    body = "\n\n\\bigskip\n".join(parts)
    if exam.title:
        body = (
            rf"\begin{{center}}\Large\bfseries {tex_text(exam.title)}\end{{center}}" + "\n" + body
        )
    page_style = "plain" if exam.has_page_numbers else "empty"
    chinese = ""
    if CHINESE.search(body):
        chinese = "\\usepackage[scheme=plain]{ctex}\n"
    return f"""% !TEX program = xelatex
\\documentclass[a4paper,11pt]{{article}}
\\usepackage[margin=24mm]{{geometry}}
\\usepackage{{graphicx,longtable}}
{chinese}\\setlength{{\\parindent}}{{0pt}}
\\setlength{{\\parskip}}{{0.5em}}
\\renewcommand{{\\arraystretch}}{{1.3}}
\\pagestyle{{{page_style}}}
\\begin{{document}}
{body}
\\end{{document}}
"""
