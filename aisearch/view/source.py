"""A strategy's real source, coloured."""

import html
import inspect
import linecache
import re
from collections.abc import Callable
from dataclasses import dataclass

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String, is_token_subtype

from aisearch.core.messages import say
from aisearch.core.run import Run

# JupyterLab's own colours for code, which follow its theme.
TOKENS = {Comment: "comment", Keyword: "keyword", Operator.Word: "keyword", String: "string"}
FALLBACK = {"comment": "#408080", "keyword": "#008000", "string": "#ba2121"}


def run_source(run: Run) -> dict[int, str]:
    """The lines of the function that kept the run's tables, by line number. Empty if unknown."""
    filename, first = run.log.source
    lines = linecache.getlines(filename)[first - 1 :]
    return dict(enumerate(inspect.getblock(lines), first)) if lines else {}


def marks_of(source: dict[int, str]) -> dict[int, str]:
    """The step marks, such as ⑤, that end lines of the source."""
    found = {number: re.search(r"#\s*([①-⑳])", line) for number, line in source.items()}
    return {number: match[1] for number, match in found.items() if match}


def coloured_lines(code: str) -> list[str]:
    """HTML for each line. Pygments' own formatter ties its colours to one theme."""
    lines = [""]
    for token, words in PythonLexer().get_tokens(code):
        name = next((name for kind, name in TOKENS.items() if is_token_subtype(token, kind)), None)
        for n, piece in enumerate(html.escape(words).split("\n")):
            lines += [""] * (n > 0)
            if name and piece:
                colour = f"var(--jp-mirror-editor-{name}-color, {FALLBACK[name]})"
                piece = f'<span style="color: {colour}">{piece}</span>'
            lines[-1] += piece
    return lines[:-1]


@dataclass
class Listing:
    code: str

    def __repr__(self) -> str:
        return self.code.rstrip()

    def _repr_html_(self) -> str:
        return "<pre>" + "\n".join(coloured_lines(self.code)) + "</pre>"


def show_source(function: Callable[..., object]) -> Listing:
    """The code that really runs, for display in a notebook."""
    try:
        return Listing(inspect.getsource(function))
    except (OSError, TypeError):
        raise TypeError(say("error.no_source", given=function)) from None
