"""The run of a resolution proof."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple, Protocol

from aisearch.core import events
from aisearch.core.history import NodeVersion
from aisearch.core.logic.clause_list import ClauseList, Control, Line
from aisearch.core.logic.clauses import Clause, substitution_text, term_text
from aisearch.core.messages import listing, say, sentences
from aisearch.core.recorder import recorder_of
from aisearch.core.run import Outcome, Run, strategy_of
from aisearch.core.text_table import Listing

BRIEF_MESSAGES = {
    None: "compare.running",
    Outcome.SOLVED: "logic.brief_solved",
    Outcome.EXHAUSTED: "logic.brief_exhausted",
    Outcome.CUTOFF: "logic.brief_cutoff",
    Outcome.BUDGET: "logic.brief_budget",
}


class ClauseSet(Protocol):
    """What resolution needs of a `Theorem`."""

    @property
    def clauses(self) -> Sequence[Clause]: ...

    @property
    def support(self) -> Sequence[Clause]:
        """The last of the clauses, which come from the negated goal."""


class ProofRow(NamedTuple):
    """One clause in the table of a proof."""

    number: int
    clause: Clause
    parents: tuple[int, ...]
    unifier: str


def line_of(node: NodeVersion) -> Line:
    """Return the line of the proof that a node of the graph stands for."""
    return Line(
        node.state,
        parents=node.parents,
        unifier=node.unifier,
        renaming=node.renaming,
        literals=node.literals,
        supported=node.supported,
        number=node.number,
    )


def cells_of(line: Line) -> list[str]:
    """Return the texts of a line's row: its number, its clause, its origin and its unifier."""
    if line.parents:
        origin = ", ".join(map(str, line.parents))
    elif line.supported:
        origin = say("logic.goal")
    else:
        origin = say("logic.axiom")
    unifier = substitution_text(line.unifier) if line.unifier else ""
    if line.renaming:
        names = substitution_text(line.renaming)
        unifier = sentences(unifier, say("logic.after", renaming=names, n=line.parents[-1]))
    return [str(line.number), str(line.clause), origin, unifier]


def row_of(line: Line) -> ProofRow:
    return ProofRow(line.number, line.clause, line.parents, substitution_text(line.unifier))


def table_of(lines: Iterable[Line]) -> Listing[ProofRow]:
    lines = list(lines)
    columns = "number", "clause", "origin", "unifier"
    return Listing(map(row_of, lines), columns, map(cells_of, lines))


def lines_leading_to(last: Line, lines: list[Line]) -> list[Line]:
    """Return a line with all those that it was derived from, in their order."""
    used = {last.number}
    for line in reversed(lines):  # so each comes before its parents
        if line.number in used:
            used.update(line.parents)
    return [line for line in lines if line.number in used]


def answer_text(answer: dict[str, str]) -> str:
    return ", ".join(f"{name} = {term}" for name, term in answer.items())


class ProofRun(Run):
    """The result of a proof search. It is "solved" by a proof, and "exhausted" by a non-theorem."""

    family = "logic"
    max_nodes = 40_000
    _nodes_per_update = 5_000

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.lines: list[Line] = []  # of the refutation
        self._oversized = False  # it ran out of clauses, but had left out some that were too large

    def _conclude(self, clauses: ClauseList) -> None:
        if clauses.refutation:
            self.outcome = Outcome.SOLVED
            self.lines = lines_leading_to(clauses.refutation, clauses.lines)
        elif self.outcome:  # it was stopped
            return
        elif clauses.complete:
            self.outcome = Outcome.EXHAUSTED
        elif clauses.control.needs_support:
            self.outcome = Outcome.CUTOFF
        else:
            self.outcome = Outcome.BUDGET
            self._oversized = True

    @property
    def proof(self) -> Listing[ProofRow] | None:
        """The table of those clauses that the refutation uses."""
        return table_of(self.lines) if self.lines else None

    @property
    def answers(self) -> list[dict[str, str]] | None:
        """The values of the goal's variables, with `answer=True`. Of several, one must hold."""
        if not self.lines:
            return None
        answers = []
        for _, atom in self.lines[-1].clause:  # only ANSWER literals are left in it
            values = map(term_text, atom[1:])
            answers.append(dict(zip(self.problem.asked, values, strict=True)))
        return answers

    def clause_table(self, step: int | None = None) -> Listing[ProofRow]:
        """Return the table of all clauses that had been kept by the end of a step."""
        versions_of_nodes = self.history(step).versions.values()
        return table_of(line_of(versions[0]) for versions in versions_of_nodes)

    def taken(self) -> Iterable[Clause]:
        """Yield the clauses that were derived, which come after those that were given."""
        kept = self._log.states([events.CLAUSE])
        return islice(kept, len(self.problem.clauses), None)

    @property
    def _inferences(self) -> int:
        return sum(1 for line in self.lines if line.parents)

    @property
    def _has_goal(self) -> bool:
        """Whether a goal is to be proved. Without one, a set of clauses is to be refuted."""
        return bool(getattr(self.problem, "goal", None))

    @property
    def _result(self) -> str:
        if not self.outcome:
            return say("summary.running")
        if self._oversized:
            return say("logic.oversized")
        if self.outcome == Outcome.BUDGET:
            return say("logic.budget")
        if self.lines:
            return self._proved_text()
        return self._unproved_text()

    def _proved_text(self) -> str:
        key = "logic.solved_goal" if self._has_goal else "logic.solved_set"
        told = [say(key, n=self._inferences)]
        uses_goal = any(line.supported for line in self.lines)
        if self._has_goal and self.problem.support and not uses_goal:
            told.append(say("logic.contradictory"))
        answers = self.answers
        if answers:
            alternatives = listing(map(answer_text, answers), say("word.or"))
            told.append(say("logic.answer", answers=alternatives))
        return "\n".join(told)

    def _unproved_text(self) -> str:
        if self.outcome == Outcome.CUTOFF:
            told = say("logic.cutoff")
        elif self._has_goal:
            told = say("logic.exhausted_goal")
        else:
            told = say("logic.exhausted_set")
        if hasattr(self.problem, "why_unsolvable"):
            return sentences(told, self.problem.why_unsolvable())
        return told

    @property
    def brief(self) -> str:
        return say(BRIEF_MESSAGES[self.outcome])

    def figures(self) -> dict[str, str]:
        length = f"{self._inferences:,}" if self.lines else "-"
        return {"result": self.brief, "proof": length, "clauses": f"{self.stats.generated:,}"}

    def __repr__(self) -> str:
        return "\n".join([self.title, self.result, say("logic.counts", stats=self.stats)])


for_theorems = strategy_of(ProofRun)


def clause_list(theorem: ClauseSet, control: Control) -> ClauseList:
    """Make an empty list of clauses, for one search."""
    return ClauseList(recorder_of(theorem, "logic"), control)
