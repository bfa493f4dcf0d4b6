"""A run as a table with a row for each step, as in a trace by hand."""

import csv as comma_separated
import re
from collections.abc import Iterator
from io import BytesIO, StringIO
from math import isfinite
from pathlib import Path
from typing import Any

from aisearch.core.messages import listing, say
from aisearch.core.text_table import columns
from aisearch.view.builder import bare
from aisearch.view.export.series import Series
from aisearch.view.scene.page_layout import headings, rows_at
from aisearch.view.scene.scene import Entry, Scene
from aisearch.view.scene.shapes import printable

MOST_LISTED = 1_000  # names in a cell
LONGEST = 32_000  # characters; a cell holds 32,767
LONGEST_SHEET_NAME = 28  # characters; Excel allows 31
WIDEST_COLUMN = 60  # characters
FORMULA_SIGNS = tuple("=+-@＝＋－＠")  # a text that begins with one of these is read as a formula
# A number that loses nothing in a spreadsheet: it is not too long, and has no needless zero.
NUMBER = re.compile(r"-?(0|[1-9]\d{0,11})(\.\d*[1-9])?")
# Excel makes a number, a date or a time of digits among signs and these words.
DATE_WORDS = (
    r"(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*|[ap]m?|[et年月日时分秒]|[上下]午"
)
CONVERTED = re.compile(rf"(?=.*\d)([\W\d]|{DATE_WORDS})+|true|false|#[a-z/\d]+[!?]?", re.IGNORECASE)
KEPT = re.compile(r"\d+((, |、| )\d+)+|[a-z]\d+", re.IGNORECASE)  # lists, boards and names

Cells = list[str | float]
Sheet = tuple[str, str, list[Cells]]  # its name, a line for its foot, and its header and rows


class Id(str):
    """A student's id. A CSV file has it just as it is, since a platform reads it from there."""


class Trace:
    """The columns of a run's table of steps, and what each step has in them.

    After the step's number come the node that it deals with, and a cell of names for each table
    such as OPEN. Any other table is "larger": each of its new rows gets a row here. A run with no
    tables has its counts instead. The narration comes last.
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.name_lists = [name for name, table in scene.tables.items() if table.lists_nodes]
        self.larger_tables = [name for name in scene.tables if name not in self.name_lists]
        self.counters = () if scene.tables else scene.counters
        self.node_has_all_columns = bool(scene.columns) and not scene.tables
        if not scene.taken or self.larger_tables:
            self.node_headings = []
        elif self.node_has_all_columns:
            self.node_headings = headings(scene)
        else:
            self.node_headings = [say("export.node"), say("column.state")]

    def header(self) -> Cells:
        header: Cells = [say("column.step"), *self.node_headings]
        header += [self.scene.tables[name].caption for name in self.name_lists]
        if self.larger_tables:
            header += headings(self.scene)
        header += [say(f"compare.{name}") for name in self.counters]
        header.append(say("export.told"))
        return header

    def rows(self, step: int) -> Iterator[Cells]:
        """Yield the step's row, or a row for each that is new in a larger table."""
        moment = self.scene.steps[step]
        first_cells: Cells = [step, *self._node_cells(step)]
        for table in self.name_lists:
            names = [bare_name(row.entry) for row in rows_at(self.scene, table, step)]
            first_cells.append(listing(names, most=MOST_LISTED))
        counts = []
        if self.counters:
            counts = [int(count) for count in moment.counts]
        narration = moment.text
        for new_cells in self._new_rows(step):
            yield [*first_cells, *new_cells, *counts, narration]
            narration = ""  # only the step's first row has it

    def _node_cells(self, step: int) -> Cells:
        if not self.node_headings or step not in self.scene.taken:
            return [""] * len(self.node_headings)
        node = self.scene.taken[step]
        entry = self.scene.entries[node][0]
        if self.node_has_all_columns:
            return node_row(self.scene, entry.cells)
        return [bare_name(entry), entry.state]

    def _new_rows(self, step: int) -> list[list[str]]:
        """Return the larger tables' new rows, or one blank row, so that the step is not lost."""
        if not self.larger_tables:
            return [[]]
        new_rows = []
        for table in self.larger_tables:
            for row in rows_at(self.scene, table, step):
                if row.fresh:
                    new_rows.append(row.entry.cells)
        if not new_rows:
            new_rows.append([""] * len(self.scene.columns))
        return new_rows


def trace_rows(series: Series, scene: Scene) -> list[Cells]:
    """Return the header, and the rows of the steps that the series has."""
    trace = Trace(scene)
    rows = [trace.header()]
    for step in series:
        if step < len(scene.steps):  # in a comparison, this run may end before the others
            rows += trace.rows(step)
    return rows


def bare_name(entry: Entry) -> str:
    """Return a node's name without its quotation marks."""
    return bare(entry.name)


def node_row(scene: Scene, cells: list[str]) -> Cells:
    """Turn a row's numbers into numbers. A label that only looks like one stays text."""
    row: Cells = list(cells)
    for place, column in enumerate(scene.columns):
        digits = cells[place].replace(",", "")
        if column not in ("action", "state") and NUMBER.fullmatch(digits):
            row[place] = float(digits) if "." in digits else int(digits)
    return row


def node_table(scene: Scene) -> list[Cells]:
    """Return a header, and a row for each node as it is at the end."""
    rows: list[Cells] = [list(headings(scene))]
    for entries in scene.entries.values():
        rows.append(node_row(scene, entries[-1].cells))
    return rows


def xlsx(series: Series) -> bytes:
    """Write a sheet of each run's steps, and one of its nodes if the steps list them by name."""
    sheets: list[Sheet] = []
    for number, (run, scene) in enumerate(zip(series.runs, series.scenes, strict=True), 1):
        sheets.append((f"{number} {run.name}", scene.title, trace_rows(series, scene)))
        if any(table.lists_nodes for table in scene.tables.values()):
            sheets.append((f"{number} {say('export.nodes')}", scene.title, node_table(scene)))
    return workbook(sheets)


def workbook(sheets: list[Sheet]) -> bytes:
    """Write sheets, each from its name, a line for its foot, and its rows under a header."""
    from openpyxl import Workbook

    book: Any = Workbook()
    book.remove(book.active)  # a new book has an empty sheet
    for name, foot, rows in sheets:
        sheet = book.create_sheet(sheet_name(name))
        for y, row in enumerate(rows, 1):
            write_row(sheet, y, row, wrap=True)
        if foot:
            write_row(sheet, len(rows) + 2, [foot], wrap=False)  # after an empty row
        set_column_widths(sheet, rows)
        sheet.freeze_panes = "A2"  # so that the header stays in view
    buffer = BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def sheet_name(name: str) -> str:
    """Return a name that Excel allows for a sheet. The star of A* becomes a full-width one."""
    allowed = re.sub(r"[\\/?:\[\]']", "", printable(name))
    return allowed[:LONGEST_SHEET_NAME].replace("*", "＊")


def write_row(sheet: Any, y: int, row: Cells, wrap: bool) -> None:
    """Write a row of a sheet. The header, whose y is 1, is bold."""
    from openpyxl.styles import Alignment, Font

    for x, value in enumerate(row, 1):
        if isinstance(value, str):
            cell = sheet.cell(y, x, printable(value)[:LONGEST])
            # It stays a text whatever it begins with, now and when it is edited.
            cell.data_type = "s"
            cell.number_format = "@"
            cell.quotePrefix = True
        else:
            cell = sheet.cell(y, x, value)
        cell.font = Font(bold=y == 1)
        cell.alignment = Alignment("left", "top", wrap_text=wrap)


def set_column_widths(sheet: Any, rows: list[Cells]) -> None:
    header_cells = sheet[1]
    values_by_column = zip(*rows, strict=True)
    for cell, values in zip(header_cells, values_by_column, strict=True):
        longest = max(columns(str(value)) for value in values)
        sheet.column_dimensions[cell.column_letter].width = 3 + min(WIDEST_COLUMN, longest)


def csv(series: Series) -> bytes:
    """Write the steps as CSV. The runs of a comparison follow each other, each under its name."""
    rows: list[Cells] = []
    for title, scene in zip(series.titles, series.scenes, strict=True):
        if len(series.scenes) > 1:
            rows.append([title])
        rows += trace_rows(series, scene)
    return csv_of(rows)


def csv_of(rows: list[Cells]) -> bytes:
    text = StringIO()
    writer = comma_separated.writer(text)
    for row in rows:
        writer.writerow(map(as_text, row))
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read it as UTF-8


def spreadsheet_of(sheets: list[Sheet], path: Path) -> bytes:
    """Write the sheets in the format that the file's suffix names. CSV has only the first."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return workbook(sheets)
    if suffix == ".csv":
        _, _, rows = sheets[0]
        return csv_of(rows)
    raise ValueError(say("error.suffix", name=path.name, known=listing([".xlsx", ".csv"])))


def as_text(cell: str | float) -> str:
    """Write a cell so that a spreadsheet cannot make a formula, a date or another number of it."""
    if not isinstance(cell, str) and isfinite(cell):  # a number is meant to be read as one
        return str(cell).removesuffix(".0")
    if cell == "-":  # it stands for no value
        return ""
    words = printable(str(cell))[:LONGEST]
    if isinstance(cell, Id) and not words.startswith(FORMULA_SIGNS):
        return words
    if would_be_changed(words):
        return "'" + words  # the apostrophe marks it as text
    return words


def would_be_changed(words: str) -> bool:
    """Say whether a spreadsheet that opens a CSV file would make something else of this text."""
    if NUMBER.fullmatch(words):
        return False
    if words.lstrip().startswith(FORMULA_SIGNS):
        return True
    if len(words) >= 60:  # so long a text is no date, and the patterns would be slow on it
        return words.strip().isdecimal()
    if KEPT.fullmatch(words):
        return False
    return bool(CONVERTED.fullmatch(words.strip()))
