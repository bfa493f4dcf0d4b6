"""An exercise's sheet in a notebook, with a table to fill in."""

from html import escape
from typing import Protocol

import ipywidgets as widgets

from aisearch.core.messages import say, sentences
from aisearch.core.run import Run
from aisearch.homework.report import Report
from aisearch.homework.rows import ROWS, blank_table
from aisearch.view.board import Board
from aisearch.view.maps import posed
from aisearch.view.player import Panel


class Sheet(Protocol):
    run: Run

    @property
    def task(self) -> str: ...

    def check(self) -> Report: ...


class Form(Panel):
    """`cells` has a row of text boxes for each step."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self.problem, setup = sheet, sheet.run.problem, sheet.run.log.setup
        picture = Board(lambda _: None).add_class("ais-posed")
        picture.show([item for layer in posed(self.problem) or () for item in layer])
        self.cells = [[widgets.Text() for _ in setup.tables] for _ in range(ROWS)]
        rows = zip(blank_table(sheet.run), [[], [], *self.cells], strict=True)
        table = Panel(
            [part for words, boxes in rows for part in (*map(widgets.Label, words), *boxes)]
        )
        table.layout.grid_template_columns = f"3em repeat({len(setup.tables)}, 1fr)"
        self.button = widgets.Button(description=say("sheet.check"), button_style="primary")
        self.button.on_click(self._check)
        self.message = widgets.HTML().add_class("ais-message")
        left = Panel([picture, self.button, self.message]).add_class("ais-question")
        task = widgets.HTML(escape(sentences(sheet.task, say("sheet.fill")))).add_class(
            "ais-message"
        )
        super().__init__([task, Panel([left, table.add_class("ais-blanks")]).add_class("ais-desk")])
        self.add_class("ais-explorer")

    def rows(self) -> list[list[str]]:
        return [[cell.value for cell in row] for row in self.cells]

    def _check(self, _: object) -> None:
        self.message.value = f'<div role="status">{self._sheet.check()._repr_html_()}</div>'

    def __repr__(self) -> str:
        return repr(self._sheet)
