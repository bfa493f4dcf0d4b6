"""Checking a refutation that was written by hand. Any valid one passes."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, product
from unicodedata import normalize

from aisearch.core.logic.clause_list import Line
from aisearch.core.logic.clauses import Clause, subsumes
from aisearch.core.logic.run import ProofRun
from aisearch.core.messages import listing, say
from aisearch.homework.report import Report
from aisearch.homework.written_logic import lines_of, read_clause
from aisearch.problems.logic.theorem import Theorem
from aisearch.strategies.resolution import factors, resolvents

MOST_LINES, MOST_LITERALS = 60, 8
LABEL = re.compile(r"[(\[]?(\d{1,4})\s*[.):\]、]\s*|(\d{1,4})\s+")
UNIFIER = re.compile(r"[,;]?\s*(\w\s*=\s*)?\{[^{}]*[/=][^{}]*\}")
CITED = re.compile(
    r"(?:(?<=\))|[\s,;]|(?=[\[由]))\s*(?:from|由)?\s*[(\[]?(\d+)(?:(?:[\s,、+&()\[\]与和]|and)+(\d+))?[)\]]?"
    r"\s*(?:消解|归结)?得?$"
)


def check_proof(answer: str | Iterable[str] | None, theorem: Theorem) -> Report:
    """Each line is a resolvent or a factor of clauses above it, and the last is NIL.

    The theorem's clauses come first, under their own numbers. A line may begin with its number,
    and may end with its parents' numbers.

    >>> check_proof(["Q from 1, 2", "NIL"], Theorem(["P -> Q", "P"], goal="Q")).passed
    True
    """
    ProofRun.check(theorem)
    if not (written := lines_of(answer)):
        return Report.blank(say("written.proof_blank"))
    if len(written) > MOST_LINES:
        return Report(False, 0.0, say("written.too_long", most=MOST_LINES), "syntax")
    known, sound = dict(enumerate(theorem.clauses, 1)), 0
    for place, text in enumerate(written, 1):
        try:
            number, clause, cited = read_line(text)
        except (ValueError, TypeError) as error:
            return failed("syntax", sound, say("written.line", n=place, line=text), str(error))
        if number in known and same(clause, known[number]):  # a premise, copied out
            continue
        if fault := fault_of(clause, cited, known) or ("taken" if number in known else ""):
            why = say(f"written.{fault}", cited=listing(cited), number=number)
            return failed(fault, sound, say("written.line", n=place, line=text), why)
        sound += not any(subsumes(old, clause) for old in known.values())
        known[number or max(known, default=0) + 1] = clause
        if clause.is_empty:
            return Report.right(say("written.proved", n=place))
    return failed("unfinished", sound, say("written.unfinished"), "")


def failed(fault: str, sound: int, what: str, why: str) -> Report:
    """Each new clause that was rightly derived earns a tenth, up to a half."""
    return Report(False, min(sound, 5) / 10, f"{what}\n{why}".strip(), fault)


def read_line(text: str) -> tuple[int | None, Clause, list[int]]:
    text = UNIFIER.sub("", normalize("NFKC", text)).strip(" .。;")
    label = LABEL.match(text)
    text = text[label.end() :] if label else text
    cited = CITED.search(text)
    if cited and text[: cited.start()].count("(") != text[: cited.start()].count(")"):
        cited = None  # those are an atom's arguments
    clause = read_clause(text[: cited.start()].rstrip(" ,;") if cited else text)
    if len(clause) > MOST_LITERALS:
        raise ValueError(say("written.wide", most=MOST_LITERALS))
    numbers = [int(n) for n in cited.groups() if n] if cited else []
    return int(label[1] or label[2]) if label else None, clause, numbers


def same(a: Clause, b: Clause) -> bool:
    """But for the names of their variables, and the order of their literals."""
    return subsumes(a, b) and subsumes(b, a)


def fault_of(clause: Clause, cited: list[int], known: dict[int, Clause]) -> str:
    if any(number not in known for number in cited):
        return "unknown"
    if cited and follows(clause, [known[n] for n in cited], only_together=len(cited) > 1):
        return ""
    if follows(clause, list(known.values()), only_together=False):
        return "parents" if cited else ""
    if len(cited) == 2:
        results = [*resolved(*(known[n] for n in cited))]
        if not results:
            return "no_pair"
        if any(len(result) > len(clause) for result in results):
            return "too_few"
        return "substitution"
    return "invalid"


def follows(clause: Clause, clauses: list[Clause], only_together: bool) -> bool:
    """An instance of a right result is right too, as when a unifier was not the most general."""
    pairs = (
        [(clauses[0], clauses[-1])] if only_together else combinations_with_replacement(clauses, 2)
    )
    if not only_together and any(subsumes(old, clause, merging=True) for old in clauses):
        return True
    return any(
        subsumes(result, clause, merging=True) for pair in pairs for result in resolved(*pair)
    )


def resolved(a: Clause, b: Clause) -> Iterator[Clause]:
    """A parent may be factored on the way."""

    def with_factors(clause: Clause) -> list[Line]:
        line = Line(clause, variables=clause.variables, usable=list(clause))
        clauses = [clause, *(factor.clause for factor in factors(line))]
        return [Line(each, variables=each.variables, usable=list(each)) for each in clauses]

    for first, second in product(with_factors(a), with_factors(b)):
        yield from (line.clause for line in resolvents(first, second))
