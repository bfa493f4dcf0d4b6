"""A question or an exam as a Word document."""

import re
from io import BytesIO
from typing import Any

from aisearch.core.messages import say
from aisearch.view.export.exam import Exam, under_bar
from aisearch.view.export.paper import (
    Paper,
)
from aisearch.view.export.paper_parts import TEXT_WIDTH, file_of_figure, full_rows, size_of_figure
from aisearch.view.figures.look import Look
from aisearch.view.scene.shapes import printable

FIRST_COLUMN = 0.6  # inches, of a table


def docx(exam: Exam, look: Look) -> bytes:
    file = new_word_file()
    if exam.title:
        add_word_title(file, exam.title)
    for part in under_bar(exam.parts):
        add_word_part(file, part, look)
    if exam.has_page_numbers:
        add_word_page_numbers(file)
    buffer = BytesIO()
    file.save(buffer)
    return buffer.getvalue()


def add_word_title(file: Any, title: str) -> None:
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Pt

    file.core_properties.title = printable(title)[:255]
    paragraph = file.add_paragraph()
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    words = paragraph.add_run(printable(title))
    words.bold = True
    words.font.size = Pt(16)


def add_word_part(file: Any, paper: Paper, look: Look) -> None:
    from docx.shared import Pt

    task = file.add_paragraph(printable(paper.task)).paragraph_format
    task.space_before = Pt(14)
    task.keep_with_next = True
    if paper.figure:
        add_word_figure(file, paper, look)
    if paper.table:
        add_word_table(file, full_rows(paper))
    for words in paper.lines:
        add_word_line(file, words, paper.room)


def add_word_page_numbers(file: Any) -> None:
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    footer = file.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    for words in re.split("(NUMPAGES|PAGE)", say("exam.page", page="PAGE", pages="NUMPAGES")):
        if words in ("PAGE", "NUMPAGES"):  # these are fields, which Word fills in
            field = OxmlElement("w:fldSimple", {qn("w:instr"): words})
            field.append(footer.add_run("1").element)
            footer._element.append(field)
        else:
            footer.add_run(words)


def new_word_file() -> Any:
    """Return an empty A4 document, with fonts for English and for Chinese."""
    try:
        from docx import Document
        from docx.oxml.ns import qn
        from docx.shared import Mm, Pt
    except ImportError:
        raise ImportError(say("export.needs_docx")) from None

    file: Any = Document()
    file.core_properties.author = ""
    file.core_properties.comments = ""
    page = file.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(24)
    normal = file.styles["Normal"]
    normal.font.name = "Times New Roman"
    normal.font.size = Pt(11)
    normal.element.rPr.rFonts.set(qn("w:eastAsia"), "宋体")
    return file


def add_word_figure(file: Any, paper: Paper, look: Look) -> None:
    from docx.shared import Inches

    picture = BytesIO(file_of_figure(paper, ".png", look))
    width, _ = size_of_figure(paper)
    file.add_picture(picture, Inches(width))
    file.paragraphs[-1].paragraph_format.keep_with_next = not paper.table
    properties = file.element.xpath(".//wp:docPr")[-1]
    properties.set("descr", say("board.picture"))  # which a screen reader speaks


def add_word_table(file: Any, rows: list[list[str]]) -> None:
    from docx.oxml import OxmlElement
    from docx.shared import Inches, Mm

    column_count = len(rows[0])
    table = file.add_table(len(rows), column_count, "Table Grid")
    table.autofit = False
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # on each page
    other_width = (TEXT_WIDTH - FIRST_COLUMN) / (column_count - 1)
    first_column, *other_columns = table.columns
    first_column.width = Inches(FIRST_COLUMN)
    for column in other_columns:
        column.width = Inches(other_width)
    for row, texts in zip(table.rows, rows, strict=True):
        row.height = Mm(6.5)
        for cell, column, words in zip(row.cells, table.columns, texts, strict=True):
            cell.text = printable(words)
            cell.width = column.width


def add_word_line(file: Any, words: str, empty_lines: int) -> None:
    from docx.shared import Pt

    spacing = file.add_paragraph(printable(words)).paragraph_format
    spacing.space_before = Pt(8)
    spacing.space_after = Pt(0)
    # The room is a line of its own, since a space under a paragraph is lost at the end of a page.
    if empty_lines:
        spacing.keep_with_next = True
        room = file.add_paragraph().paragraph_format
        room.line_spacing = Pt(16 * empty_lines)
        room.space_after = Pt(0)
