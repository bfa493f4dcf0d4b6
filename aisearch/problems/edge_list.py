"""Reading a graph from a table of edges."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

from aisearch.core.messages import say
from aisearch.problems.edge_table import cell, find_table
from aisearch.problems.files import Dated, Exact, FileError, FilePath, Sheet, read_sheet

if TYPE_CHECKING:
    import networkx as nx

NETWORKX = {".graphml", ".gml", ".gexf", ".net", ".dot", ".gv", ".json", ".xml"}


def read_graph(path: FilePath, directed: bool = False) -> nx.Graph[str]:
    """A graph from a CSV, TSV or xlsx file with a row for each edge: from, to, and perhaps cost.

    Node names stay text. The file may have up to 5 MB and 100,000 rows.
    """
    import networkx as nx

    if isinstance(path, (str, Path)) and Path(path).suffix.lower() in NETWORKX:
        raise FileError(path, None, say("edges.networkx"))
    sheet = read_sheet(path)
    columns, rows = find_table(path, sheet)
    costs = read_costs(path, Sheet(rows, sheet.separator), columns.cost)
    graph: nx.Graph[str] = nx.DiGraph() if directed else nx.Graph()
    lines: dict[tuple[str, str], int] = {}
    spellings: dict[str, tuple[int, str]] = {}
    for line, cells in rows.items():
        source, target = cell(cells, columns.source), cell(cells, columns.target)
        if isinstance(source, Dated) or isinstance(target, Dated):
            raise FileError(path, line, say("edges.date"))
        if not source or not target:
            raise FileError(path, line, say("edges.end", row=cells))
        for name in source, target:
            at, spelt = spellings.setdefault(likeness(name), (line, name))
            if spelt != name:
                raise FileError(path, line, say("edges.alike", name=name, other=spelt, earlier=at))
        earlier = lines.setdefault(pair(source, target, directed), line)
        if costs.get(earlier) != costs.get(line):
            one_way = not directed and rows[earlier][columns.source] != source
            key = "edges.one_way" if one_way else "edges.twice"
            raise FileError(path, line, say(key, source=source, target=target, earlier=earlier))
        graph.add_edge(source, target, **({"weight": costs[line]} if costs else {}))
    return graph


def likeness(name: str) -> str:
    """Arad and ARAD are likely one node mistyped, but a and A are likely two."""
    plain = " ".join(normalize("NFKC", name).split())
    return plain.casefold() if len(plain) > 2 else plain


def pair(source: str, target: str, directed: bool) -> tuple[str, str]:
    return (source, target) if directed or source < target else (target, source)


def read_costs(path: FilePath, sheet: Sheet, column: int | None) -> dict[int, float]:
    """By line. The whole column tells whether its comma is a decimal mark or groups thousands."""
    typed = {line: cell(cells, column) for line, cells in sheet.rows.items()}
    if not any(typed.values()):
        return {}
    texts = {line: normalize("NFKC", text).replace("。", ".") for line, text in typed.items()}
    unsure = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
    sure = (
        t for n, t in texts.items() if not isinstance(typed[n], Exact) and not unsure.fullmatch(t)
    )
    marks = set(map(decimal_mark, sure)) - {""}
    costs: dict[int, float] = {}
    for line, text in texts.items():
        mark = decimal_mark(text)
        if unsure.fullmatch(text) and not isinstance(typed[line], Exact):
            if len(marks) == 1:
                (mark,) = marks
            elif sheet.separator == ",":  # only a program that writes decimal points does that
                mark = "."
            elif (mark == ",") != (sheet.separator == ";"):
                raise FileError(path, line, say("edges.mark", given=typed[line]))
        point, groups = (",", "[. ']") if mark == "," else (r"\.", "[, ']")
        whole = rf"(\d*|[1-9]\d{{0,2}}({groups}\d{{3}})+)"
        if not re.match(r"\W*\d", text) or not re.fullmatch(
            rf"\+?{whole}({point}\d*)?([eE][-+]?\d\d?)?", text
        ):
            cause = "edges.cost" if text else "edges.no_cost"
            raise FileError(path, line, say(cause, given=typed[line], row=sheet.rows[line]))
        cost = float(re.sub(groups, "", text).replace(",", "."))
        costs[line] = int(cost) if cost.is_integer() else cost
    return costs


def decimal_mark(text: str) -> str:
    """The last point or comma, unless it repeats, as only a mark of thousands can."""
    marks = re.findall("[.,]", text)
    if len(marks) > 1 and len(set(marks)) == 1:
        return "." if marks[0] == "," else ","
    return str(marks[-1]) if marks else ""
