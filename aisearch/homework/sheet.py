"""What every exercise has, whether it is shown in a notebook or printed."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import TYPE_CHECKING, Any

from aisearch.homework.report import Report

if TYPE_CHECKING:
    from aisearch.homework.form import Form
    from aisearch.view.scene import Item


class Sheet(ABC):
    """In a notebook it shows its problem, with blanks to fill in."""

    student: str
    problem: Any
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

    @abstractmethod
    def answers(self) -> list[str]:
        """The lines of the teacher's key."""

    @abstractmethod
    def check(self, answer: Any = None) -> Report:
        """By default, what has been typed into the form."""

    def table(self) -> list[list[str]]:
        """To be filled in: a header, and rows that are blank where they are shorter than that."""
        return []

    def picture(self) -> "list[list[Item]]":
        from aisearch.view.families import posed

        return posed(self.problem) or []

    @cached_property
    def form(self) -> "Form":
        from aisearch.homework.form import Form

        return Form(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.form._repr_mimebundle_(**options)
