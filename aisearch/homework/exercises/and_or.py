"""An AND/OR graph of the student's own, to search by hand."""

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property
from math import isclose
from typing import Any, NamedTuple

from aisearch.core.and_or.graph import edge_costs, reductions
from aisearch.core.and_or.run import AndOrRun
from aisearch.core.formatting import number_text, state_text
from aisearch.core.messages import listing, say, sentences
from aisearch.core.problem import State
from aisearch.homework.by_hand.names import Names, typed_value
from aisearch.homework.exercises.base import Quiz, Request, words_of
from aisearch.homework.exercises.menus import in_order, number_menu, step_menus, yes_or_no_menus
from aisearch.homework.exercises.problem_words import in_full
from aisearch.homework.exercises.random_and_or import random_run
from aisearch.problems.and_or import AndOrGraph
from aisearch.strategies.options import estimator
from aisearch.view.and_or.drawing import shows_order_and_names
from aisearch.view.export.menu import Menu
from aisearch.view.families import problem_figure
from aisearch.view.scene.scene import Layers, fits_on_paper

MOST_WRITTEN = 40  # of a larger graph, only the nodes that the search meets are written out


class Key(NamedTuple):
    expanded: list[str]
    solution: list[str]
    cost: float


class AndOrQuiz(Quiz):
    run: AndOrRun

    def __init__(self, request: Request) -> None:
        if request.problem is None:
            self.run = random_run(request)
        else:
            self.run = request.own_run(key_of)
        self.problem = self.run.problem
        self.name = self.run.name
        self.key = key_of(self.run)
        self._is_random = request.problem is None
        self._met = [node["state"] for _, node in self.run.graph.nodes(data=True)]
        self._names = Names(self.problem, self._met)

    @cached_property
    def _with_estimates(self) -> Any:
        """The problem whose figure is printed. It must have the estimates that are used."""
        heuristic = self.run.options.get("heuristic")
        if heuristic is None or not isinstance(self.problem, AndOrGraph):
            return self.problem
        h = estimator(self.problem, heuristic)
        other = copy(self.problem)
        other.h = {node: h(node) for node in other.nodes if node not in other.terminals}
        return other

    def picture(self) -> Layers:
        return problem_figure(self._with_estimates)

    @cached_property
    def _is_written_out(self) -> bool:
        """Whether the connectors are given in words, since the figure cannot give their order."""
        if self._is_random:  # our own figures are small and clear
            return False
        return not (shows_order_and_names(self._with_estimates) and fits_on_paper(self.picture()))

    @property
    def usual_task(self) -> str:
        start = self._text(self.problem.start)
        strategy = self.run.strategy.__name__
        if self._is_written_out:
            told = [say("quiz.and_or_written", name=self.name, start=start)]
            told.append(say(f"quiz.{strategy}_written"))
        else:
            told = [say("quiz.and_or", name=self.name, start=start)]
            told.append(say(f"quiz.{strategy}"))
        if not self._is_random:  # our own graphs have no ties
            told.append(self._rule_for_ties())
        limit = self.run.options.get("depth_limit")
        if limit is not None:
            told.append(say("quiz.and_or_limit", limit=limit))
        told.append(self._rule_for_costs())

        lines = [sentences(*told)]
        if self._is_written_out:
            lines += self._written_out()
        return "\n".join(lines)

    def _rule_for_ties(self) -> str:
        if self.run.setup.rated:
            return say("quiz.marking_written" if self._is_written_out else "quiz.marking")
        return say("quiz.first_solved_written" if self._is_written_out else "quiz.first_solved")

    def _rule_for_costs(self) -> str:
        if self.run.options["costs"] == "max":
            return say("quiz.costs_max")
        if self._is_written_out:
            return say("quiz.costs_written")
        if self.problem.has_own_costs:
            return say("quiz.costs_sum")
        return say("quiz.costs")

    def _written_out(self) -> Iterator[str]:
        """Yield the connectors of each node, the terminals, and h."""
        problem = self.problem
        mentioned = dict.fromkeys(self._met)  # a set that keeps its order
        if isinstance(problem, AndOrGraph) and len(problem.nodes) <= MOST_WRITTEN:
            mentioned = dict.fromkeys(problem.nodes)  # or what is left out would hint at the key
        for state in self._non_terminals(mentioned):
            ways = []
            for index, (_, parts, cost) in enumerate(reductions(problem, state)):
                mentioned |= dict.fromkeys(parts)
                ways.append(self._connector_text(state, index, parts, cost))
            ways_text = " | ".join(ways) or "-"
            yield f"{self._text(state)}: {ways_text}"

        terminals = sorted(self._text(state) for state in mentioned if problem.is_terminal(state))
        yield say("quiz.terminals", nodes=in_full(terminals))
        if self.run.setup.rated:
            h = estimator(problem, self.run.options.get("heuristic"))
            others = self._non_terminals(mentioned)
            yield in_full(f"h({self._text(state)}) = {number_text(h(state))}" for state in others)

    def _non_terminals(self, states: Iterable[State]) -> list[State]:
        """Return the states that are not terminal, sorted by their names."""
        others = [state for state in states if not self.problem.is_terminal(state)]
        return sorted(others, key=self._text)

    def _connector_text(self, state: State, index: int, parts: list[State], cost: float) -> str:
        """Write a connector as in {B; C} [2], or with the cost of each edge if that matters."""
        names = [self._text(part) for part in parts]
        if self.run.options["costs"] != "max":
            return "{" + in_full(names) + "} " + f"[{number_text(cost)}]"
        costs = edge_costs(self.problem, state, index) or [cost] * len(parts)
        edges = [f"{name} [{number_text(edge)}]" for name, edge in zip(names, costs, strict=True)]
        return "{" + in_full(edges) + "}"

    def _text(self, state: State) -> str:
        return state_text(self.problem, state)

    def menus(self) -> list[Menu]:
        nodes = self._met
        if isinstance(self.problem, AndOrGraph) and len(self.problem.nodes) <= MOST_WRITTEN:
            nodes = list(self.problem.nodes)
        names = in_order({self._text(node) for node in nodes})
        steps = step_menus(self.key.expanded, names, "moodle.expansion")
        others = [name for name in names if name != self._text(self.problem.start)]
        return [
            *(each._replace(weight=2) for each in steps),  # a "yes" or "no" is easier to guess
            *yes_or_no_menus(others, self.key.solution, "moodle.in_solution"),
            number_menu(
                say("moodle.solution_cost"), self.key.cost, repr(self), weight=len(steps) + 1
            ),
        ]

    def judge(self, name: str, given: Any) -> str:
        if name == "cost":
            return self._judge_cost(given)
        named = self._names.read(given)
        if name == "solution":
            return self._judge_solution(set(named))
        return self._judge_expanded(named)

    def _judge_cost(self, given: Any) -> str:
        cost = typed_value(words_of(given))
        if cost is None:
            return say("quiz.number")
        if isclose(cost, self.key.cost):
            return ""
        return say("quiz.not_cost")

    def _judge_solution(self, named: set[str]) -> str:
        if named == set(self.key.solution):
            return ""
        if solves(self.problem, named):
            return say("quiz.other_solution")
        return say("quiz.no_solution")

    def _judge_expanded(self, named: tuple[str, ...]) -> str:
        terminals = getattr(self.problem, "terminals", ())
        for node in named:
            if node in terminals:
                return say("quiz.terminal", node=node)
        # With "" after each list, a missing or an extra node is a difference too.
        pairs = zip([*named, ""], [*self.key.expanded, ""], strict=False)
        for step, (theirs, ours) in enumerate(pairs, 1):
            if theirs != ours:
                return say("quiz.step", n=step)
        return ""

    def __repr__(self) -> str:
        if self._is_written_out:
            return self.task
        graph = self._with_estimates
        nodes = []
        for node, ways in graph.edges.items():
            connectors = [short_connector_text(parts, costs) for parts, costs in ways]
            nodes.append(f"{node}: " + " ".join(connectors))
        estimates = listing((f"h({node}) = {h}" for node, h in graph.h.items()), most=40)
        terminals = say("quiz.terminals", nodes=listing(sorted(map(str, graph.terminals))))
        lines = [self.task, "; ".join(nodes), terminals, estimates]
        return "\n".join(line for line in lines if line)


def short_connector_text(parts: list[State], costs: list[float]) -> str:
    """Write a connector as in {B,C(2)}. A cost of 1 is left out."""
    edges = []
    for part, cost in zip(parts, costs, strict=True):
        if cost == 1:
            edges.append(str(part))
        else:
            edges.append(f"{part}({cost})")
    return "{" + ",".join(edges) + "}"


def key_of(run: AndOrRun) -> Key:
    if run.cost is None:
        raise ValueError(say("exercise.unsolvable"))
    expanded = [state_text(run.problem, state) for state in run.taken()]
    solution = sorted(state_text(run.problem, state) for state in run.plan or ())
    return Key(expanded, solution, run.cost)


def solves(graph: AndOrGraph, nodes: set[str]) -> bool:
    """Say whether the nodes with these names are enough to solve the start."""

    def is_solved(node: State, usable: set[str]) -> bool:
        name = state_text(graph, node)
        if name not in usable:
            return False
        if graph.is_terminal(node):
            return True
        others = usable - {name}  # a node cannot help to solve itself
        for _, parts, _ in graph.reductions(node):
            if all(is_solved(part, others) for part in parts):
                return True
        return False

    return is_solved(graph.start, nodes)
