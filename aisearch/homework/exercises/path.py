"""An exercise in which a path search is traced by hand."""

import re
from collections.abc import Iterable
from copy import copy, deepcopy
from functools import cached_property
from math import ceil
from typing import Any

from aisearch.core.formatting import number_text, state_text
from aisearch.core.messages import listing, say, sentences
from aisearch.core.path.run import PathRun
from aisearch.core.problem import State
from aisearch.core.solve import solve
from aisearch.core.table_info import Holds
from aisearch.homework.by_hand.trace import check_rows, check_trace
from aisearch.homework.exercises.base import Exercise, Request
from aisearch.homework.exercises.menus import number_menu, step_menus
from aisearch.homework.exercises.path_task import PathTask
from aisearch.homework.exercises.random_graphs import random_run
from aisearch.homework.exercises.typed_answers import is_table, read_table, table_text
from aisearch.homework.exercises.versions import edges_of, with_stated_backward_order
from aisearch.homework.report import Report
from aisearch.problems.graph import GraphProblem
from aisearch.strategies.blind import breadth_first
from aisearch.strategies.description import info_of
from aisearch.strategies.options import estimator
from aisearch.view.export.menu import Menu
from aisearch.view.problems.registry import view_of
from aisearch.view.scene.scene import fits_on_paper

ROWS = 12  # at least, on every sheet, so as not to give away how many steps there are
MOST_CHOICES = 60  # of a larger graph, a menu has only the nodes that the search meets
VALUE_AT_END = re.compile(r"(?<=\S)\([\d.]+\)$")  # as in S(7)


class TraceExercise(Exercise):
    """On a graph, the student writes the tables. On another problem, the state of each step."""

    run: PathRun

    def __init__(self, request: Request) -> None:
        self._is_random = request.problem is None
        if self._is_random:
            kind = request.kind or "graph"
            self.run = random_run(
                request.strategy, request.seed, request.options, kind=kind, size=request.size
            )
        else:
            self.run = run_on_own_problem(request)
        if request.options_if_too_long and not has_fewest_moves(self.run):
            self.run = solve(self.run.problem, request.strategy, **request.options_if_too_long)
        self.problem = self.run.problem
        self.info = info_of(request.strategy)
        self._on_graph = isinstance(self.problem, GraphProblem)

    @property
    def key(self) -> list[State]:
        """The state that each step takes."""
        return key_of(self.run)

    @property
    def blank(self) -> str:
        # The start's f is left out, so that one blank serves every student.
        rows = []
        for row in self.table():
            rows.append([VALUE_AT_END.sub("", cell) for cell in row])
        return table_text(rows)

    def _check(self, answer: str | Iterable[Any] | None) -> Report:
        """Check a typed table, or rows of (OPEN, CLOSED), or the order of the states."""
        if isinstance(answer, str):
            if is_table(answer):
                return self._check_table(answer)
        elif isinstance(answer, Iterable):
            answer = list(answer)
            if self._are_rows(answer):
                return check_rows(answer, self.run)
        return check_trace(answer, self.run)

    def _check_table(self, text: str) -> Report:
        if self._on_graph:
            names = [table.name.upper() for table in self.run.setup.tables]
            return check_rows(read_table(text, names), self.run)
        # Only the first column after the step's number is checked. It has the states.
        _, *headings = self.table()[0]
        rows = read_table(text, [""] * len(headings))
        return check_trace(" ".join(row[0] for row in rows), self.run)

    def _are_rows(self, answer: list[Any]) -> bool:
        """Say whether a list holds rows of tables. Where states are tuples, it holds states."""
        if not answer or not self._on_graph or isinstance(self.problem.start, tuple):
            return False
        return all(isinstance(row, (list, tuple)) for row in answer)

    @cached_property
    def _task(self) -> PathTask:
        if self._is_random:  # our own figures are small and clear
            return PathTask(self.run, figure_serves=True)
        serves = fits_on_paper(self.picture()) and not view_of(self.problem).picture_misleads()
        return PathTask(self.run, figure_serves=serves)

    @property
    def usual_task(self) -> str:
        return "\n".join([self._task.words(), *self._task.givens()])

    @property
    def instructions(self) -> str:
        return self._task_ending_in(say("sheet.fill" if self._on_graph else "sheet.fill_states"))

    @property
    def task_with_menus(self) -> str:
        return self._task_ending_in(say("moodle.choose_states"))

    def _task_ending_in(self, how_to_answer: str) -> str:
        told = [self._task.words()]
        if not self.info.uses_costs:  # the student still needs the costs, for that of the path
            told.append(self._task.unit_costs())
        told.append(how_to_answer)
        return self.after_wording("\n".join([sentences(*told), *self._task.givens()]))

    def menus(self) -> list[Menu]:
        states = [node["state"] for node in self.run.graph.nodes.values()]
        if self._on_graph and len(self.problem.graph) <= MOST_CHOICES:
            states += self.problem.graph
        taken = list(map(self._text, self.key))
        menus = step_menus(taken, map(self._text, states), "moodle.step")
        if self.run.path:
            menus.append(number_menu(say("moodle.path_cost"), self.run.cost or 0, repr(self)))
        return menus

    def scheme(self) -> dict[str, int]:
        if self._on_graph:
            return {say("exam.tables"): 3, say("sheet.order"): 1, say("sheet.path"): 1}
        return {say("exam.states"): 4, say("sheet.path"): 1}

    def why_not_on_paper(self) -> str:
        if self._is_random:
            return ""
        return self._task.why_not_on_paper()

    @property
    def questions(self) -> list[str]:
        if self._on_graph:
            return [say("sheet.order"), say("sheet.path")]
        return [say("sheet.path")]  # the table has the order

    def table(self) -> list[list[str]]:
        header, *worked_rows = self.worked_table()
        rows = [header]
        if self._on_graph:
            rows.append(worked_rows[0])  # the tables before the first step are given
        # The count is rounded up, so that it does not give the number of steps away.
        count = max(ROWS, 4 * ceil(self.run.stats.steps / 4))
        rows += [[str(step)] for step in range(1, count + 1)]
        return rows

    def worked_table(self) -> list[list[str]]:
        if self._on_graph:
            return self._rows_of_tables()
        return self._rows_of_states()

    def _rows_of_tables(self) -> list[list[str]]:
        """Return a header, and the tables after each step from 0 on."""
        captions = [table.caption for table in self.run.setup.tables]
        rows = [[say("sheet.step"), *captions]]
        for step in range(self.run.stats.steps + 1):
            rows.append([str(step), *self._tables_at(step)])
        return rows

    def _rows_of_states(self) -> list[list[str]]:
        """Return a header, and the state that each step takes, with its g, h and f if used."""
        history = self.run.history()
        measures = [name for name in "ghf" if name in self.run.columns]
        rows = [[say("sheet.step"), say("column.state"), *measures]]
        for step, number in history.taken().items():
            node = history.node_at(number, history.steps[step].stop)
            values = [number_text(getattr(node, name)) for name in measures]
            rows.append([str(step), self._text(node.state), *values])
        return rows

    def _tables_at(self, step: int) -> list[str]:
        """Write the tables. Each node in a sorted OPEN has its number, as in B(7) A(7)."""
        measure = self._shown_measure()
        cells = []
        for table in self.run.setup.tables:
            entries = []
            for row in self.run.table(table.name, step):
                entry = self._name(row)
                if measure and table.holds == Holds.WAITING:
                    entry += f"({number_text(getattr(row, measure))})"
                entries.append(entry)
            cells.append(" ".join(entries))
        return cells

    def _shown_measure(self) -> str:
        """Return the measure that is written beside each node in OPEN, or "" for none."""
        for measure in ("f", "h", "g"):
            if measure in self.run.columns:
                return measure
        return ""

    def answers(self) -> list[str]:
        if self._on_graph:
            return [self._order_and_path(), self._open_after_each_step()]
        return [self._order_and_path()]

    def _order_and_path(self) -> str:
        run = self.run
        has_short_names = self._on_graph and len(self._text(self.problem.start)) < 4
        between = " " if has_short_names else ", "
        history = run.history()
        taken = [history.node_at(number, 0) for number in history.taken().values()]
        order = between.join(map(self._name, taken))
        if not run.path:
            return say("sheet.no_path", name=run.name, order=order)
        path = between.join(map(self._text, run.path))
        cost = number_text(run.cost or 0)
        return say("sheet.answer", name=run.name, order=order, path=path, cost=cost)

    def _open_after_each_step(self) -> str:
        setup = self.run.setup
        column = 1 + setup.tables.index(setup.waiting)  # column 0 has the step's number
        _header, _step_zero, *rows = self.worked_table()
        cells = " | ".join(row[column] or "-" for row in rows)
        return f"{setup.waiting.caption}: {cells}"

    def _name(self, node: Any) -> str:
        """Write a node's state. A node of a backward search is marked, as in G'."""
        name = self._text(node.state)
        if getattr(node, "backward", False):
            name += "'"
        return name

    def _text(self, state: State) -> str:
        return state_text(self.problem, state)

    def __repr__(self) -> str:
        problem = self.problem
        if not self._on_graph:
            return f"{self.task}\n{problem!r}"
        edges = []
        for source, target, cost in edges_of(problem):
            edge = f"{source}→{target}"
            if self.info.uses_costs:
                edge += f" ({cost})"
            edges.append(edge)
        lines = [self.task, say("check.edges", edges=listing(sorted(edges), most=40))]
        if "h" in self.run.columns:
            nodes = sorted(problem.graph, key=str)
            estimates = [f"h({node}) = {problem.heuristic(node)}" for node in nodes]
            lines.append(listing(estimates, most=40))
        return "\n".join(lines)


def run_on_own_problem(request: Request) -> PathRun:
    """Search the teacher's problem, or the student's version of it, as it will be printed."""
    on_graph = isinstance(request.problem, GraphProblem)
    if on_graph and request.options.get("heuristic") is not None:
        # The figure must show the estimates that are used.
        options = dict(request.options)
        problem = with_estimates(request.problem, options.pop("heuristic"))
        request = request._replace(problem=problem, options=options)
    run: PathRun = request.own_run(key_of)
    if on_graph and request.varied and run.setup.two_sided:
        run = request.run_on(with_stated_backward_order(run.problem))
    return run


def key_of(run: PathRun) -> list[State]:
    return list(run.taken())


def has_fewest_moves(run: PathRun) -> bool:
    shortest = solve(run.problem, breadth_first, record=False).path
    return len(run.path or ()) == len(shortest or ())


def with_estimates(problem: GraphProblem, heuristic: Any) -> GraphProblem:
    """Return a copy of the problem, whose own estimates are those of this heuristic."""
    h = estimator(problem, heuristic)
    other = copy(problem)
    other.graph = deepcopy(problem.graph)  # the graph's own `copy` would reorder its edges
    other._estimates_hold = True
    other.graph.add_nodes_from((node, {"h": h(node)}) for node in problem.graph)
    return other
