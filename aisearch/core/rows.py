"""OPEN or CLOSED at one step, in the lecture's four columns."""

from collections.abc import Iterable
from typing import NamedTuple

from aisearch.core.messages import say
from aisearch.core.node import Node
from aisearch.core.problem import Action, Problem, State, action_text, state_text
from aisearch.core.text_table import as_html, as_text

MOST_SHOWN = 200  # rows; a longer table shows its two ends


class Row(NamedTuple):
    number: int
    parent: int | None
    action: Action
    state: State

    @classmethod
    def of(cls, node: Node) -> "Row":
        return cls(
            node.number, node.parent.number if node.parent else None, node.action, node.state
        )

    def cells(self, problem: Problem) -> list[str]:
        state = state_text(problem, self.state)
        if self.parent is None:
            return [str(self.number), "-", "-", state]
        return [str(self.number), str(self.parent), action_text(problem, self.action), state]


def header() -> list[str]:
    return [say(f"column.{name}") for name in Row._fields]


class Table(list[Row]):
    """A list of rows that displays as a table."""

    def __init__(self, name: str, problem: Problem, nodes: Iterable[Node]) -> None:
        super().__init__(map(Row.of, nodes))
        self._name, self._problem = name, problem

    def _title(self) -> str:
        return f"{say(f'table.{self._name}')} ({len(self):,})"

    def _cells(self) -> list[list[str]]:
        half = MOST_SHOWN // 2
        shown = self if len(self) <= MOST_SHOWN else self[:half] + self[-half:]
        cells = [row.cells(self._problem) for row in shown]
        if len(shown) < len(self):
            cells.insert(half, [say("word.ellipsis")] * len(Row._fields))
        return [header(), *cells]

    def __repr__(self) -> str:
        return f"{self._title()}\n{as_text(self._cells())}"

    def _repr_html_(self) -> str:
        return as_html(self._cells(), self._title())
