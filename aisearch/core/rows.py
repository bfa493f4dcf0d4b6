"""A table at one step: the lecture's four columns, and g, h and f where OPEN goes by them."""

from collections.abc import Sequence
from typing import NamedTuple

from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.numbers import number_text
from aisearch.core.problem import Action, Problem, State, action_text, state_text
from aisearch.core.text_table import MOST_SHOWN, as_html, as_text


class Row(NamedTuple):
    number: int
    parent: int | None
    action: Action
    state: State


class RatedRow(NamedTuple):
    number: int
    parent: int | None
    action: Action
    state: State
    g: float
    h: float
    f: float


def row_of(node: Node, rated: bool) -> Row | RatedRow:
    row = Row(node.number, node.parent.number if node.parent else None, node.action, node.state)
    return RatedRow(*row, node.g, node.h, node.f) if rated else row


def cells_of(row: Row | RatedRow, problem: Problem) -> dict[str, str]:
    """The row as text, by column."""
    came_by = ["-", "-"] if row.parent is None else [row.parent, action_text(problem, row.action)]
    cells = [row.number, *came_by, state_text(problem, row.state), *map(number_text, row[4:])]
    return dict(zip(row._fields, map(str, cells), strict=True))


class Table(list[Row | RatedRow]):
    """A list of rows that displays as a table."""

    def __init__(
        self, caption: str, problem: Problem, columns: Sequence[str], nodes: Sequence[Node]
    ) -> None:
        super().__init__(row_of(node, rated="g" in columns) for node in nodes)
        self._caption, self._problem, self._columns = caption, problem, columns

    def _title(self) -> str:
        return f"{self._caption} ({len(self):,})"

    def _cells(self) -> list[list[str]]:
        half = MOST_SHOWN // 2
        shown = self if len(self) <= MOST_SHOWN else self[:half] + self[-half:]
        rows = (cells_of(row, self._problem) for row in shown)
        cells = [[row[name] for name in self._columns] for row in rows]
        if len(shown) < len(self):
            cells.insert(half, [say("word.ellipsis")] * len(self._columns))
        return [[say(f"column.{name}") for name in self._columns], *cells]

    def __repr__(self) -> str:
        return f"{self._title()}\n{as_text(self._cells())}"

    def _repr_html_(self) -> str:
        return as_html(self._cells(), self._title())
