"""An exercise's sheet in a notebook, with blanks to fill in."""

from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as widgets

from aisearch.core.messages import say
from aisearch.view.board import Board
from aisearch.view.controls import Message, Panel
from aisearch.view.page import pictured
from aisearch.view.scene import Item

if TYPE_CHECKING:
    from aisearch.homework.sheet import Sheet


class Form(Panel):
    """`cells` has a row of text boxes for each row of the table, or else for each question."""

    def __init__(self, sheet: "Sheet") -> None:
        self._sheet, given = sheet, sheet.table()
        picture = Board(lambda _: None).add_class("ais-posed")
        picture.show([item for layer in self.layers() for item in layer])
        rows, width = given or [[words] for words in sheet.questions], len(given[0]) if given else 2
        blank = widgets.Text if sheet.lines == 1 else partial(widgets.Textarea, rows=sheet.lines)
        heads = given[0] if given else ["", ""]
        boxes = [
            [blank(description=f"{heads[0]} {row[0]} {head}".strip()) for head in heads[len(row) :]]
            for row in rows
        ]
        self.cells = [row for row in boxes if row]
        pairs = zip(rows, boxes, strict=True)
        table = Panel(
            [part for row, blanks in pairs for part in (*map(widgets.Label, row), *blanks)]
        )
        table.layout.grid_template_columns = (
            f"{'3em' if given else 'auto'} repeat({width - 1}, 1fr)"
        )
        table.add_class("ais-blanks")
        self.button = widgets.Button(description=say("sheet.check"), button_style="primary")
        self.button.on_click(self._check)
        self.message, task = widgets.HTML().add_class("ais-message"), Message()
        task.tell(sheet.instructions, "note")
        if given:
            halves = [Panel([picture, self.button, self.message]).add_class("ais-question"), table]
        else:
            halves = [
                picture,
                Panel([task, table, self.button, self.message]).add_class("ais-questions"),
            ]
        super().__init__([*[task] * bool(given), Panel(halves).add_class("ais-desk")])
        self.add_class("ais-explorer")

    def layers(self) -> list[list[Item]]:
        return self._sheet.picture()

    def exported(self) -> str:
        return pictured(self.layers(), "\n".join([self._sheet.task, *self._sheet.questions]))

    def rows(self) -> list[list[str]]:
        return [[cell.value for cell in row] for row in self.cells]

    def _check(self, _: object) -> None:
        self.message.value = f'<div role="status">{self._sheet.check()._repr_html_()}</div>'

    def __repr__(self) -> str:
        return repr(self._sheet)
