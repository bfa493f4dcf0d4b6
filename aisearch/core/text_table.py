"""Rows of text, as aligned plain text and as HTML."""

import html
from collections.abc import Iterable, Sequence
from typing import TypeVar
from unicodedata import east_asian_width

from aisearch.core.messages import say

MOST_SHOWN = 200  # rows; a longer table shows its two ends

Row = TypeVar("Row")


def columns(text: str) -> int:
    """The width of a text in a terminal, where a Chinese character takes two columns."""
    return sum(2 if east_asian_width(char) in "WF" else 1 for char in text)


def as_text(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = (cell + " " * (w - columns(cell)) for cell, w in zip(row, widths, strict=True))
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def as_html(rows: Sequence[Sequence[str]], caption: str = "", left: bool = False) -> str:
    """The first row is the header. The classes keep MathJax away from a label such as `$a_b$`."""

    style = ' style="text-align: left"' * left

    def line(tag: str, row: Sequence[str]) -> str:
        return (
            "<tr>" + "".join(f"<{tag}{style}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"
        )

    return (
        '<table class="mathjax_ignore tex2jax_ignore">'
        + (f"<caption>{html.escape(caption)}</caption>" if caption else "")
        + f"<thead>{line('th', rows[0])}</thead>"
        + f"<tbody>{''.join(line('td', row) for row in rows[1:])}</tbody></table>"
    )


class Listing(list[Row]):
    """A list of rows that displays as a table. `names` are messages in the section [column]."""

    def __init__(
        self, rows: Iterable[Row], names: Iterable[str], cells: Iterable[Sequence[str]]
    ) -> None:
        super().__init__(rows)
        self._cells = [[say(f"column.{name}") for name in names], *cells]
        if len(self) > MOST_SHOWN:
            half = MOST_SHOWN // 2
            self._cells[half + 1 : -half] = [[say("word.ellipsis")] * len(self._cells[0])]

    def __repr__(self) -> str:
        return as_text(self._cells)

    def _repr_html_(self) -> str:
        return as_html(self._cells, left=True)
