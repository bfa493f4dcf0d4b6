"""Rows of text, as aligned plain text and as HTML."""

import html
from collections.abc import Sequence
from unicodedata import east_asian_width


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


def as_html(rows: Sequence[Sequence[str]], caption: str = "") -> str:
    """The first row is the header. The classes keep MathJax away from a label such as `$a_b$`."""

    def line(tag: str, row: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"

    return (
        '<table class="mathjax_ignore tex2jax_ignore">'
        + (f"<caption>{html.escape(caption)}</caption>" if caption else "")
        + f"<thead>{line('th', rows[0])}</thead>"
        + f"<tbody>{''.join(line('td', row) for row in rows[1:])}</tbody></table>"
    )
