"""What every check gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from html import escape

from aisearch.core.messages import say, sentences


@dataclass(frozen=True)
class Report:
    """`score` is from 0 to 1. `fault` and `cause` name, in a word, what the text explains."""

    passed: bool
    score: float
    text: str
    fault: str = ""
    cause: str = ""
    player: Callable[[], object] | None = field(default=None, compare=False)  # makes the evidence

    @classmethod
    def right(cls, *lines: str) -> "Report":
        return cls(True, 1.0, "\n".join(filter(None, lines)))

    @classmethod
    def blank(cls, hint: str = "") -> "Report":
        return cls(False, 0.0, sentences(say("fault.blank"), hint), "blank", "blank")

    @classmethod
    def wrong(cls, fault: str, *lines: str, score: float = 0.0) -> "Report":
        """For a fault that is its own cause."""
        return cls(False, score, "\n".join(filter(None, lines)), fault, fault)

    @classmethod
    def no_function(cls, given: object) -> "Report":
        if given is None or given is ...:
            return cls.blank()
        return cls(False, 0.0, say("check.not_a_function", given=given), "crash")

    def raise_if_failed(self) -> None:
        if not self.passed:
            raise AssertionError(self.text)

    def points(self, out_of: float) -> float:
        """Print the report, and give the mark. As a test cell's last line, nbgrader takes it."""
        print(self.text)
        return round(self.score * out_of, 2)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        shade = "success" if self.passed else "border" if self.fault == "blank" else "error"
        first, _, rest = escape(self.text).partition("\n")
        style = "white-space: pre-wrap; padding: 4px 10px;"
        style += f" border-left: 5px solid var(--jp-{shade}-color1, grey)"
        return f'<div class="mathjax_ignore" style="{style}"><b>{first}</b>\n{rest}</div>'

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display({"text/plain": self.text, "text/html": self._repr_html_()}, raw=True)
        if self.player:
            display(self.player())
