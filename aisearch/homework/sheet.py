"""What every exercise has, whether it is shown in a notebook or printed."""

from abc import ABC, abstractmethod
from html import escape
from typing import TYPE_CHECKING, Any

from aisearch.core.messages import say
from aisearch.homework.report import Report
from aisearch.homework.typed_answers import LayoutError

if TYPE_CHECKING:
    from aisearch.view.scene import Item


class Sheet(ABC):
    """In a notebook it shows its task, its picture, and the cell in which to answer."""

    student: str
    problem: Any
    call: str  # the Python that makes this exercise
    lines = 1  # of each answer

    @property
    @abstractmethod
    def task(self) -> str:
        """What to do, and under which conventions."""

    @property
    def instructions(self) -> str:
        return self.task

    @property
    @abstractmethod
    def questions(self) -> list[str]:
        """Each has a blank."""

    @property
    @abstractmethod
    def blank(self) -> str:
        """The text to fill in and give to `check`."""

    @abstractmethod
    def answers(self) -> list[str]:
        """The lines of the teacher's key."""

    def check(self, answer: Any = None) -> Report:
        """Check `blank` as it has been filled in, or an answer in the form of `key`."""
        try:
            return self._check(answer)
        except LayoutError as error:  # a report, so that the cells below still run
            return Report.wrong("syntax", str(error))

    @abstractmethod
    def _check(self, answer: Any) -> Report: ...

    def table(self) -> list[list[str]]:
        """To be filled in: a header, and rows that are blank where they are shorter than that."""
        return []

    def picture(self) -> "list[list[Item]]":
        from aisearch.view.families import posed

        return posed(self.problem) or []

    def _repr_html_(self) -> str:
        """Plain HTML, which every front end shows and every saved notebook keeps."""
        from aisearch.view import svg
        from aisearch.view.scene import bounds_around

        layers, beside = self.picture(), "display: inline-block; vertical-align: top"
        picture = svg.image(
            layers,
            bounds_around(layers, 6),
            description=say("board.picture"),
            style=f"{beside}; max-width: 100%; max-height: 290px; margin-right: 20px",
        )
        cell = escape(f'{self.call}.check("""\n{self.blank}\n""")')
        return (
            '<div class="mathjax_ignore">'
            f'<p style="white-space: pre-line">{escape(self.instructions)}</p>{picture}'
            f'<div style="{beside}">{say("typed.how")}'
            f'<pre style="margin: 4px 0; font-size: 12px">{cell}</pre></div></div>'
        )
