"""Reading a notebook's cells, whatever program saved it, and telling what their code defines."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom
# It reads the text, and not the syntax tree, since an answer may have a syntax error.
DEFINED_NAME = re.compile(r"^(?:def|class)\s+(\w+)|^(\w+)\s*(?::.*)?=(?!=)", re.MULTILINE)


class Cell(NamedTuple):
    kind: str  # "code", "markdown" or "raw"
    source: str
    metadata: dict[str, Any]


def read_cells(data: bytes) -> list[Cell] | None:
    """Return the cells without their outputs, or None if this is not a notebook."""
    try:
        cells = []
        for cell in json.loads(data)["cells"]:
            source = "".join(cell.get("source") or "").replace("\r\n", "\n")
            source = source.encode(errors="replace").decode()  # JSON allows half a character
            cells.append(Cell(str(cell["cell_type"]), source, dict(cell.get("metadata") or {})))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None
    return cells


def code_of(cells: Iterable[Cell]) -> list[str]:
    return [cell.source for cell in cells if cell.kind == "code" and cell.source.strip()]


def headings_in(cell: Cell) -> list[str]:
    """Return the cell's headings, each with its # signs."""
    if cell.kind != "markdown":
        return []
    text = re.sub(r"(?s)```.*?```", "", cell.source)
    return [line.strip() for line in re.findall(r"(?m)^#+ .*", text)]


def title_of(cells: Iterable[Cell]) -> str:
    """Return the first heading of the highest level, or ""."""
    for cell in cells:
        for heading in headings_in(cell):
            if heading.startswith("# "):
                return plain_heading(heading)
    return ""


def plain_heading(heading: str) -> str:
    return heading.lstrip("# ").replace("\\", "").replace("`", "")


def tree_of(source: str) -> ast.Module | None:
    """Return the syntax tree of a cell, or None if it has a syntax error."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(TransformerManager().transform_cell(source))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def names_defined(source: str) -> set[str]:
    """Return the functions, classes and variables that a cell defines at its top level."""
    first_line = source.lstrip("\n").partition("\n")[0]
    indent = first_line.removesuffix(first_line.lstrip())  # IPython takes this off every line
    lines = "\n".join(line.removeprefix(indent) for line in source.splitlines())
    return {defined or assigned for defined, assigned in DEFINED_NAME.findall(lines)}


def names_provided(source: str) -> set[str]:
    """Return the names that a cell defines or imports."""
    tree = tree_of(source)
    nodes = ast.walk(tree) if tree else ()
    aliases = [node for node in nodes if isinstance(node, ast.alias)]
    imported = {alias.asname or alias.name.partition(".")[0] for alias in aliases}
    return imported | names_defined(source)


def names_used(source: str) -> set[str]:
    tree = tree_of(source)
    nodes = ast.walk(tree) if tree else ()
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def only_definitions(source: str) -> str:
    """Return a cell without the statements that run something, such as a student's own test."""
    tree = tree_of(source)
    if tree is None:
        return ""
    kept = [part for part in tree.body if isinstance(part, DEFINITIONS) or is_plain_value(part)]
    return "\n".join(map(ast.unparse, kept))


def is_plain_value(statement: ast.stmt) -> bool:
    has_call = any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.Assign) and not has_call


def without_remarks(source: str) -> str:
    """Return a cell without its comments and docstrings, in which students write their names."""
    tree = tree_of(source)
    if tree is None:
        return ""
    for node in ast.walk(tree):
        body = getattr(node, "body", None)
        if isinstance(body, list):
            body[:] = [part for part in body if not is_text(part)] or [ast.Pass()]
    return ast.unparse(tree)


def is_text(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Expr) or not isinstance(statement.value, ast.Constant):
        return False
    return isinstance(statement.value.value, str)
