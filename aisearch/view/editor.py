"""The controls with which a problem is changed."""

import re
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

import ipywidgets as widgets

from aisearch.view.board import Board


class Editor:
    """`build` makes a problem from the `fields`' values, or raises what is wrong with them."""

    def __init__(self, build: Callable[..., Any], **fields: Any) -> None:
        self.build, self.fields = build, fields
        self.board: Board | None = None
        self.tools: dict[str, Any] = {}  # controls that change nothing by themselves

    def problem(self) -> Any:
        return self.build(**{name: field.value for name, field in self.fields.items()})


def typed(value: object) -> Any:
    return widgets.Text(str(value), continuous_update=False)


def numbers(words: str) -> list[Any]:
    """Anything else is left as it is, for the problem to refuse by name."""
    parts = re.findall(r"[^\s,;、()\[\]]+", normalize("NFKC", words))
    return [int(p) if p.isdecimal() else None if p in ("_", "*", "None") else p for p in parts]
