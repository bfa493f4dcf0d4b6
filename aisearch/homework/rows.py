"""Checking tables that were filled in by hand, a row for each step."""

import re
from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

from aisearch.core.messages import listing, say, sentences
from aisearch.core.path.run import PathRun
from aisearch.homework.report import Report
from aisearch.homework.slips import likeliest, slipped_runs
from aisearch.homework.trace import share

ROWS = 12  # on every sheet, so as not to give away how many steps there are
Row = tuple[str, ...]  # each table's letters, in order


def letters(cell: Any) -> str:
    """The states in a cell, which are single letters. Notes such as A(3, S) or B5 are dropped."""
    text = cell if isinstance(cell, str) else " ".join(map(str, cell))
    text = re.sub(r"\b(and|then|none)\b", " ", normalize("NFKC", text)).upper()
    return "".join(re.findall("[A-Z]", re.sub(r"(?<=[A-Z])\s*\([^)]*\)", "", text)))


def row_at(run: PathRun, step: int) -> Row:
    tables = (run.table(name, step) for name in run.log.setup.tables)
    return tuple(letters([row.state for row in table]) for table in tables)


def rows_of(run: PathRun) -> list[Row]:
    """After step 1, step 2, and so on."""
    return [row_at(run, step) for step in range(1, run.stats.steps + 1)]


def blank_table(run: PathRun) -> list[list[str]]:
    """What a sheet has before it is filled in: the header, step 0, and the other steps' numbers."""
    setup = run.log.setup
    header = [say("sheet.step"), *map(setup.caption, setup.tables)]
    return [header, ["0", *row_at(run, 0)], *([str(step)] for step in range(1, ROWS + 1))]


def leading(given: Sequence[Row], rows: Sequence[Row]) -> int:
    pairs = zip(given, rows, strict=False)
    return next((n for n, (a, b) in enumerate(pairs) if a != b), min(len(given), len(rows)))


def check_rows(answer: Sequence[Sequence[object]], run: PathRun) -> Report:
    names, expected = run.log.setup.tables, rows_of(run)
    if any(len(row) != len(names) for row in answer):
        raise ValueError(say("rows.shape", tables=listing(map(str.upper, names))))
    given = [tuple(map(letters, row)) for row in answer]
    while given and not any(given[-1]):
        given.pop()
    if not given:
        return Report.blank(say("rows.blank"))
    done = leading(given, expected)
    if done == len(expected) == len(given):
        return Report.right(say("trace.right", n=done))
    others = {name: rows_of(other) for name, other in slipped_runs(run) if other.stats.steps < 40}
    reach = {name: leading(given, rows) + (given == rows) for name, rows in others.items()}
    cause = likeliest(reach, done)
    hint = say(f"slip.{cause}") if cause else ""
    if done in (len(given), len(expected)):
        fault = "short" if done == len(given) else "long"
        told = say(f"trace.{fault}", n=done)
    else:
        fault = "wrong"
        column = next(n for n in reversed(range(len(names))) if given[done][n] != expected[done][n])
        told = say("rows.wrong", step=done + 1, table=run.log.setup.caption(names[column]))
        hint = hint or difference(given[done][column], expected[done][column])
    return Report(False, share(done + 1, len(expected) + 1), sentences(told, hint), fault, cause)


def difference(given: str, expected: str) -> str:
    if extra := [state for state in given if given.count(state) > expected.count(state)]:
        return say("rows.extra", state=extra[0])
    return say("rows.missing" if len(given) < len(expected) else "rows.order")
