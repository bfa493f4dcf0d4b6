"""A master notebook in nbgrader's format: the code that it gives, and its questions."""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from nbgrader import utils as nbgrader
from nbgrader.preprocessors import ClearHiddenTests

from aisearch.core.messages import LANGUAGES, say
from aisearch.homework.grading import notebooks
from aisearch.homework.grading.notebooks import Cell, names_defined, names_used

SETS_LANGUAGE = re.compile(r"""set_language\(["'](\w+)""")
OTHER_COLUMNS = "id", "name", "total", "note"  # of the table of marks


class Question(NamedTuple):
    """A cell that has points."""

    name: str  # nbgrader's id of the cell
    heading: str
    points: float
    check: str  # with its hidden tests; "" if the teacher marks it by hand
    answers: frozenset[str]  # the names that the check takes from the student
    needs: list[str]  # the given cells above it that use an answer, and so must run after that


class Master:
    """What is needed of a master to grade a notebook."""

    def __init__(self, path: Path) -> None:
        cells = notebooks.read_cells(path.read_bytes())
        if cells is None:
            raise ValueError(say("grade.master_damaged", path=path))
        self.path = path
        self.cells = cells
        self.title = notebooks.title_of(cells)
        self.given: list[str] = []  # the cells that run before the student's
        self.locked_names: set[str] = set()  # which no cell of the student's may change
        self.not_own: set[str] = set()  # a student's cell that is one of these need not run
        self.questions: list[Question] = []

        solutions = [cell for cell in cells if nbgrader.is_solution(as_node(cell))]
        self._solved = set().union(*map(names_defined, notebooks.code_of(solutions)))
        self._needs: list[str] = []
        self._checks: set[str] = set()  # with and without their hidden tests
        heading = ""
        for cell in cells:
            heading = [heading, *notebooks.headings_in(cell)][-1]
            self._add(cell, notebooks.plain_heading(heading))
        self._check_questions()

    def _add(self, cell: Cell, heading: str) -> None:
        node = as_node(cell)
        is_by_hand = nbgrader.is_task(node) or nbgrader.is_solution(node)
        if nbgrader.is_grade(node) or nbgrader.is_task(node):
            check = "" if is_by_hand or cell.kind != "code" else cell.source
            self._add_question(node, heading, check)
        elif cell.kind != "code" or nbgrader.is_solution(node):
            return
        elif not names_used(cell.source) & self._solved:
            self.given.append(without_displays(cell.source))
            self.not_own.add(cell.source.strip())
            if nbgrader.is_locked(node):
                self.locked_names |= notebooks.names_provided(cell.source)
        elif nbgrader.is_locked(node):
            self._needs.append(without_displays(cell.source))

    def _add_question(self, node: Any, heading: str, check: str) -> None:
        grading = node.metadata.nbgrader
        used = names_used(check).union(*map(names_used, self._needs))
        try:
            name = str(grading["grade_id"])
            points = float(grading["points"])
            handed_out, _ = ClearHiddenTests().preprocess_cell(node, {}, 0)
        except (KeyError, TypeError, ValueError, RuntimeError) as error:
            raise ValueError(say("grade.master_cell", heading=heading, error=error)) from None
        answers = frozenset(used & self._solved)
        self.questions.append(Question(name, heading, points, check, answers, [*self._needs]))
        if check:
            self._checks |= {check.strip(), handed_out.source.strip()}
            self.not_own |= self._checks

    def _check_questions(self) -> None:
        if not any(question.check for question in self.questions):
            raise ValueError(say("grade.no_checks", path=self.path))
        names = [*OTHER_COLUMNS, *(question.name for question in self.questions)]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(say("grade.same_id", name=name))

    @property
    def answers(self) -> set[str]:
        """The names that the checks take from a student."""
        return set().union(*(question.answers for question in self.questions))

    @property
    def has_solutions(self) -> bool:
        return any("BEGIN SOLUTION" in cell.source for cell in self.cells)

    @property
    def language(self) -> str:
        """The language that its code sets, or ""."""
        found = SETS_LANGUAGE.search("\n".join(self.given))
        return found[1] if found and found[1] in LANGUAGES else ""

    def files(self) -> dict[str, bytes]:
        """Return the files beside it that its code names, such as a graph or a module."""
        code = "\n".join(notebooks.code_of(self.cells))
        modules = set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", code))
        found = {}
        for path in sorted(self.path.parent.iterdir()):
            is_module = path.stem in modules and path.suffix in ("", ".py")
            is_named = re.search(rf"""["'/]{re.escape(path.name)}["'/]""", code)
            if path.suffix != ".ipynb" and (is_module or is_named):
                for file in filter(Path.is_file, [path, *path.rglob("*")]):
                    found[file.relative_to(self.path.parent).as_posix()] = file.read_bytes()
        return found

    def fits(self, cells: list[Cell]) -> bool:
        """Say whether a notebook is this homework, and not another, or a lesson."""
        title = notebooks.title_of(cells)
        if title and title == self.title:
            return True
        defined = set().union(*map(names_defined, notebooks.code_of(cells)))
        if not title:  # it was begun afresh
            return bool(defined & self.answers)
        has_all_answers = bool(self.answers) and self.answers <= defined
        return has_all_answers or self.has_a_check_in(cells)

    def has_a_check_in(self, cells: list[Cell]) -> bool:
        return any(source.strip() in self._checks for source in notebooks.code_of(cells))


def as_node(cell: Cell) -> Any:
    """Return the cell in the form that nbgrader takes."""
    fields = {"cell_type": cell.kind, "source": cell.source, "metadata": cell.metadata}
    return nbformat.from_dict(fields)


def without_displays(source: str) -> str:
    """Leave out a cell's last line if it only shows something of ours, which nobody would see."""
    tree = notebooks.tree_of(source)
    if not tree or not tree.body or not isinstance(tree.body[-1], ast.Expr):
        return source
    if not re.match(r"ai\.(?!set_language|save)", ast.unparse(tree.body[-1])):
        return source
    return "\n".join(map(ast.unparse, tree.body[:-1]))
