"""Running a student's cells with the master's checks.

Nothing of the notebook's metadata is used, since editors split, copy and lose it. The master's
given code runs first, and then the student's own cells in their order. A check runs after each cell
that defines one of its answers, and at the end if later cells may matter to it. Its best
result counts.
"""

import time
from typing import Any, NamedTuple

from nbgrader.utils import get_partial_grade

from aisearch.core.messages import get_language, say
from aisearch.homework.grading import notebooks
from aisearch.homework.grading.master import Master, Question
from aisearch.homework.grading.notebooks import (
    Cell,
    names_defined,
    names_provided,
    names_used,
    tree_of,
)
from aisearch.homework.grading.sessions import Ended, Session, new_session, time_factor

# These are the seconds of a quick computer.
CHECK_SECONDS = 60
CELL_SECONDS = 15
OWN_SECONDS = 60  # of all the student's cells; after that only their definitions run
MOST_RESTARTS = 8


class Mark(NamedTuple):
    """The result of one question."""

    points: float
    cause: str = ""  # a word that students with the same mistake share; "" for none
    text: str = ""
    player: str = ""  # a page that plays the mistake, if that was asked for


class Marked(NamedTuple):
    """The result of one notebook."""

    marks: dict[str, Mark]  # by the question's name
    errors: dict[str, str]  # by the source of the student's cell that had it


def own_cells(cells: list[Cell], master: Master) -> list[str]:
    """Return the code that the student has written or changed. A cell that was split is joined."""
    own: list[str] = []
    for source in notebooks.code_of(cells):
        if source.strip() in master.not_own:
            continue
        if own and continues(own[-1], source, master):
            own[-1] += "\n" + source
        else:
            own.append(source)
    return own


def continues(earlier: str, source: str, master: Master) -> bool:
    """Say whether a cell is the second part of the one before it."""
    lines = [line for line in source.splitlines() if line.strip()[:1] not in ("", "#")]
    is_indented = bool(lines) and lines[0][0].isspace()
    if is_indented and not names_defined(source) & master.answers:
        return tree_of(earlier) is None or tree_of(f"{earlier}\n{source}") is not None
    return tree_of(earlier) is None and tree_of(f"{earlier}\n{source}") is not None


class Marker:
    """Marks one notebook. If a cell costs it the process, it begins again without that cell."""

    def __init__(
        self, master: Master, own: list[str], files: dict[str, bytes], example: str = ""
    ) -> None:
        """With `example`, only the question of that name is marked, and it gets a player."""
        self.master = master
        self.own = own
        self.files = files
        self.example = example
        checked = [question for question in master.questions if question.check]
        self.questions = [each for each in checked if example in ("", each.name)]
        self.marks: dict[str, Mark] = {}
        self.errors: dict[str, str] = {}
        self.runnable = list(own)  # what is left to run of each cell
        self.tried: set[tuple[str, int]] = set()  # each question, with the cell after which it ran
        self.lost: set[str] = set()  # the questions whose latest check cost the process
        self.own_seconds = 0.0

    def mark(self) -> Marked:
        for _ in range(MOST_RESTARTS):
            try:
                with new_session(self.files) as session:
                    self._run_all(session)
                break
            except Ended:
                continue
        not_reached = Mark(0, "ended", say("grade.not_reached"))
        marks = {each.name: self.marks.get(each.name, not_reached) for each in self.questions}
        return Marked(marks, self.errors)

    def _run_all(self, session: Session) -> None:
        for source in self.master.given:
            session.run(CHECK_SECONDS, source=source)
        session.run(CELL_SECONDS, source="", keep=self.master.locked_names - self.master.answers)

        for number, source in enumerate(self.own):
            self._run_own(session, number)
            for question in self.questions:
                if question.answers & names_defined(source):
                    self._check(session, question, after=number)
        for question in self.questions:
            if question.name not in self.lost and self._may_have_changed(question):
                self._check(session, question, after=len(self.own))

    def _may_have_changed(self, question: Question) -> bool:
        """Say whether a check could give another result now than at its latest run."""
        runs = [after for name, after in self.tried if name == question.name]
        if not runs or self.marks[question.name].cause == "NameError":
            return True
        earlier, later = self.own[: max(runs) + 1], self.own[max(runs) + 1 :]
        used = set().union(*map(names_used, earlier))
        for source in later:
            # It may define a helper, or change an answer, as in `clauses.append(...)`.
            if used & names_provided(source) or question.answers & names_used(source):
                return True
        return False

    def _run_own(self, session: Session, number: int) -> None:
        source = self.runnable[number]
        if self.own_seconds > OWN_SECONDS * time_factor():
            source = notebooks.only_definitions(source)
        began = time.monotonic()
        try:
            reply = session.run(CELL_SECONDS, source=source)
        except Ended as ended:
            self.errors[self.own[number]] = say(f"grade.cell_{ended.reason}")
            definitions = notebooks.only_definitions(source)
            self.runnable[number] = "" if definitions == source else definitions
            raise
        finally:
            self.own_seconds += time.monotonic() - began
        if "error" in reply:
            self.errors[self.own[number]] = reply["words"]

    def _check(self, session: Session, question: Question, after: int) -> None:
        best = self.marks.get(question.name)
        if (question.name, after) in self.tried or (best and best.points == question.points):
            return
        self.tried.add((question.name, after))
        request: dict[str, Any] = {"points": question.points, "language": get_language()}
        try:
            for source in question.needs:
                session.run(CHECK_SECONDS, source=source, **request)
            request["with_player"] = bool(self.example)
            reply = session.run(CHECK_SECONDS, source=question.check, **request)
        except Ended as ended:
            self.lost.add(question.name)
            self._keep_best(question, Mark(0, ended.reason, say(f"grade.check_{ended.reason}")))
            raise
        self.lost.discard(question.name)
        self._keep_best(question, self._mark_of(question, reply))

    def _keep_best(self, question: Question, mark: Mark) -> None:
        """Of equal marks the later counts, unless it only says that there is no answer."""
        best = self.marks.get(question.name)
        if best is None or rank_of(mark) >= rank_of(best):
            self.marks[question.name] = mark

    def _mark_of(self, question: Question, reply: dict[str, Any]) -> Mark:
        cause = reply.get("cause") or reply.get("fault", "")
        player = reply.get("player", "")
        printed = reply["printed"].strip()
        if "error" not in reply:
            points = points_of(reply["value"], question.points)
            if points < question.points:
                cause = cause or "part"
            return Mark(points, cause, printed, player)
        if "report" in reply:  # the check has raised it
            return Mark(0, cause, reply["report"], player)
        if reply["error"] == "NameError":
            return self._undefined(question, reply["words"])
        if reply["error"] == "NotImplementedError":  # nbgrader's own stub raises it
            return Mark(0, "blank", say("fault.blank"))
        text = say("grade.check_failed", error=reply["words"])
        return Mark(0, reply["error"], f"{text}\n{printed}".strip())

    def _undefined(self, question: Question, words: str) -> Mark:
        """Explain a name that the check has not found, by the error of the cell that defines it."""
        for source, error in self.errors.items():
            if question.answers & names_defined(source):
                kind = error.partition(":")[0]
                return Mark(0, kind, say("grade.cell_failed", error=error))
        return Mark(0, "NameError", say("grade.undefined", error=words))


def rank_of(mark: Mark) -> tuple[float, bool]:
    return mark.points, mark.cause != "blank"


def points_of(value: str, most: float) -> float:
    """Return the points of a check that raised nothing, by nbgrader's rule for its last value."""
    try:
        return float(get_partial_grade({"data": {"text/plain": value}}, most))
    except ValueError:  # it is more than the most
        return most
