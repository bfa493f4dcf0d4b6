"""Reading a graph from a table of edges."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias
from unicodedata import normalize

from aisearch.core.messages import say
from aisearch.problems.files import Dated, FileError, FilePath, Sheet, read_sheet

if TYPE_CHECKING:
    import networkx as nx

Rows: TypeAlias = dict[int, list[str]]

PLACE = "(city|town|node|vertex|state|城市|节点|结点|顶点|地点|状态)"
HEADINGS = (
    f"(from|source|src|start|origin|parent|tail|起始|出发|起|始|源|父){PLACE}?(点|地|站)?"
    f"|{PLACE}[a1一]|从|u",
    f"(to|target|dst|dest|destination|end|child|head|目标|目的|到达|终止|终|子|后继){PLACE}?(点|地|站)?"
    f"|{PLACE}[b2二]|到|v",
    "(cost|weight|dist|distance|length|km|miles|time|price|minutes)(km|m|min|miles)?"
    "|.*(代价|距离|权重|权值|边权|长度|里程|费用|耗散值|时间|公里).*",
)
NETWORKX = {".graphml", ".gml", ".gexf", ".net", ".dot", ".gv", ".json", ".xml"}


class Columns(NamedTuple):
    source: int
    target: int
    cost: int | None


def read_graph(path: FilePath, directed: bool = False) -> nx.Graph[str]:
    """A graph from a CSV, TSV or xlsx file with a row for each edge: from, to, and perhaps cost.

    Node names stay text. The file may have up to 5 MB and 100,000 rows.
    """
    import networkx as nx

    if isinstance(path, (str, Path)) and Path(path).suffix.lower() in NETWORKX:
        raise FileError(path, None, say("edges.networkx"))
    sheet = read_sheet(path)
    columns, rows = find_table(path, sheet.rows)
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


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def find_table(path: FilePath, rows: Rows) -> tuple[Columns, Rows]:
    """The edges' rows, without the titles and the header above them."""
    numbered = list(rows.items())
    for n, (line, cells) in enumerate(numbered[:20]):
        below = {at: row for at, row in numbered[n + 1 :] if row != cells}  # headers may repeat
        if columns := named_columns(path, line, cells, below):
            check_width(path, below, len(cells), "edges.beyond")
            return columns, with_edges(path, below)

    body = [cells for cells in rows.values() if sum(map(bool, cells)) > 1]
    first = min((next(n for n, text in enumerate(cells) if text) for cells in body), default=0)
    columns = Columns(first, first + 1, first + 2)
    priced = 2 * sum(has_digit(cell(cells, columns.cost)) for cells in body) >= max(1, len(body))
    while numbered:
        cells = numbered[0][1]
        costless = priced and not has_digit(cell(cells, columns.cost))
        if sum(map(bool, cells)) > 1 and not (costless and strangers(cells, dict(numbered[1:]))):
            break
        del numbered[0]
    check_width(path, dict(numbered), first + 3, "edges.wide")
    return columns, with_edges(path, dict(numbered))


def named_columns(path: FilePath, line: int, cells: list[str], below: Rows) -> Columns | None:
    """The columns, if this row is a header."""
    names = [re.sub(r"[(\[/].*|[\W_]", "", normalize("NFKC", text).casefold()) for text in cells]
    found = [[n for n, name in enumerate(names) if re.fullmatch(p, name)] for p in HEADINGS]
    sources, targets, costs = found
    if any(re.fullmatch(r"[\d.,]+", text) for text in cells):
        return None
    if not sources or not targets:
        if (
            costs
            and (sources or targets)
            and sum(map(bool, cells)) == 2
            and strangers(cells, below)
        ):
            raise FileError(path, line, say("edges.end", row=cells))
        return None
    if not costs and not strangers([cells[sources[0]], cells[targets[0]]], below):
        return None  # an edge between nodes called start and end
    if not costs:  # by any other name, it is the one column of numbers after these
        later = range(max(sources[0], targets[0]) + 1, len(cells))
        column = [(n, [cell(row, n)[:1] for row in below.values()]) for n in later]
        costs = [n for n, firsts in column if 2 * sum(map(has_digit, firsts)) > len(firsts)]
    for several in sources, targets, costs:
        if len(several) > 1:
            raise FileError(path, line, say("edges.columns", names=[cells[n] for n in several]))
    return Columns(sources[0], targets[0], costs[0] if costs else None)


def has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))


def strangers(names: list[str], rows: Rows) -> bool:
    """Whether none of these turns up as a node, as the words of a title would not."""
    return set(filter(None, names)).isdisjoint(text for cells in rows.values() for text in cells)


def check_width(path: FilePath, rows: Rows, width: int, key: str) -> None:
    for line, cells in rows.items():
        if len(cells) > width:
            raise FileError(path, line, say(key, row=cells))


def with_edges(path: FilePath, rows: Rows) -> Rows:
    if not rows:
        raise FileError(path, None, say("edges.none"))
    return rows


def read_costs(path: FilePath, sheet: Sheet, column: int | None) -> dict[int, float]:
    """By line. The whole column tells whether its comma is a decimal mark or groups thousands."""
    typed = {line: cell(cells, column) for line, cells in sheet.rows.items()}
    if not any(typed.values()):
        return {}
    texts = {line: normalize("NFKC", text).replace("。", ".") for line, text in typed.items()}
    unsure = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
    marks = {decimal_mark(text) for text in texts.values() if not unsure.fullmatch(text)} - {""}
    costs: dict[int, float] = {}
    for line, text in texts.items():
        mark = decimal_mark(text)
        if unsure.fullmatch(text) and len(marks) == 1:
            (mark,) = marks
        elif unsure.fullmatch(text) and mark == "," and sheet.separator != ";":
            if sheet.separator != ",":
                raise FileError(path, line, say("edges.comma", given=typed[line]))
            mark = "."  # only a program that writes decimal points separates with commas
        point, groups = (",", "[. ']") if mark == "," else (r"\.", "[, ']")
        whole = rf"(\d*|[1-9]\d{{0,2}}({groups}\d{{3}})+)"
        if not has_digit(text) or not re.fullmatch(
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
