"""Writing the Python that makes a problem and searches it, for a user to copy."""

import ast
from collections.abc import Mapping, Sequence
from functools import partial
from inspect import ismethod
from types import FrameType
from typing import Any

import executing

import aisearch

WIDEST = 72  # characters; a longer call gets a line for each argument


def argument_sources(caller: FrameType, *arguments: Any, **keywords: Any) -> dict[int, str]:
    """The source text of each argument of the call that `caller` is making, by the value's id."""
    call = executing.Source.executing(caller).node
    if not isinstance(call, ast.Call):  # the source is not at hand
        return {}
    pairs = [(keywords[k.arg], k.value) for k in call.keywords if k.arg in keywords]
    for value, node in zip(arguments, call.args, strict=False):
        if isinstance(node, ast.Starred):
            break
        pairs.append((value, node))
    return {id(value): ast.unparse(node) for value, node in pairs}


class CodeWriter:
    """Writes values as Python. Those of the user's own are written as in their `sources`."""

    def __init__(self, problem: Any = None, sources: Mapping[int, str] | None = None) -> None:
        sources = sources or {}
        name = sources.get(id(problem), "problem")
        parts = {id(part): f"{name}.{n}" for n, part in getattr(problem, "__dict__", {}).items()}
        self.sources = parts | dict(sources) | {id(problem): name}

    def program(self, problem: Any, searches: Sequence[partial[Any]], show: str | None) -> str:
        """`problem` is a problem, or a partial call that makes one."""
        names = ["run"] if len(searches) == 1 else [f"run{n + 1}" for n in range(len(searches))]
        lines = [f"problem = {self.value(problem)}"]
        for name, search in zip(names, searches, strict=True):
            arguments = ["problem", self.value(search.func), *self.keywords(search.keywords)]
            lines.append(f"{name} = {call_text('ai.solve', arguments)}")
        shown = [*names, *self.keywords({"show": show} if show else {})]
        return "\n".join([*lines, call_text("ai.play" if len(names) == 1 else "ai.compare", shown)])

    def keywords(self, values: Mapping[str, Any]) -> list[str]:
        return [f"{name}={self.value(value)}" for name, value in values.items()]

    def value(self, value: Any) -> str:
        if isinstance(value, partial) and id(value) not in self.sources:
            arguments = [*map(self.value, value.args), *self.keywords(value.keywords)]
            return call_text(self.value(value.func), arguments)
        if isinstance(value, str) and "\n" in value and not {'"', "\\"} & set(value):
            return f'"""\n{value}\n"""'  # such as the rows of a maze
        if is_literal(value):
            return repr(value)
        name = getattr(value, "__name__", "")
        if getattr(aisearch, name, None) is value:
            return f"ai.{name}"
        if id(value) not in self.sources and ismethod(value):
            return f"{self.value(value.__self__)}.{name}"
        return self.sources.get(id(value)) or (name if name.isidentifier() else repr(value))


def is_literal(value: Any) -> bool:
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False


def call_text(function: str, arguments: list[str]) -> str:
    line = f"{function}({', '.join(arguments)})"
    if max(map(len, line.splitlines())) <= WIDEST or '"""' in line:
        return line
    return "".join([f"{function}(\n", *(f"    {argument},\n" for argument in arguments), ")"])
