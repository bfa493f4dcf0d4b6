"""Search that goes by an evaluation function f.

g is the cost of the path so far, and h an estimate of the cost still to come.
"""

from collections.abc import Callable
from math import inf
from typing import TypeAlias

from aisearch.core.formatting import rounded
from aisearch.core.node import Node
from aisearch.core.path.rules import repeat_rule
from aisearch.core.path.tables import new_round, open_and_path, sorted_tables
from aisearch.core.problem import Problem, State
from aisearch.core.table_info import Ties
from aisearch.strategies import path_description as shared
from aisearch.strategies.blind import breadth_first
from aisearch.strategies.description import (
    BACK,
    ON,
    Choice,
    Example,
    FlowBox,
    Steps,
    StrategyInfo,
    describe,
    info_of,
)
from aisearch.strategies.options import Estimate, Heuristic, estimator, zero

Evaluation: TypeAlias = Callable[[float, float], float]  # f, from g and h


def uniform_cost(
    problem: Problem,
    ties: Ties = "fifo",
    check_duplicates: bool | str = True,
    children: str = "listed",
    reopen: bool = True,
) -> list[State] | None:
    """Search by f = g, which finds a cheapest path."""
    return best_first(problem, lambda g, h: g, zero, ties, check_duplicates, children, reopen)


def greedy(
    problem: Problem,
    heuristic: Heuristic = None,
    ties: Ties = "fifo",
    check_duplicates: bool | str = True,
    children: str = "listed",
    reopen: bool = True,
) -> list[State] | None:
    """Search by f = h. This is often quick, but the path need not be a cheapest one."""
    return best_first(problem, lambda g, h: h, heuristic, ties, check_duplicates, children, reopen)


def a_star(
    problem: Problem,
    heuristic: Heuristic = None,
    ties: Ties = "fifo",
    check_duplicates: bool | str = True,
    children: str = "listed",
    reopen: bool = True,
) -> list[State] | None:
    """Search by f = g + h, which finds a cheapest path if h never overestimates."""
    return best_first(
        problem, lambda g, h: g + h, heuristic, ties, check_duplicates, children, reopen
    )


def best_first(
    problem: Problem,
    f: Evaluation,
    heuristic: Heuristic = None,
    ties: Ties = "fifo",
    check_duplicates: bool | str = True,
    children: str = "listed",
    reopen: bool = True,
) -> list[State] | None:
    """Search the node of least f first. This is also called ordered search."""
    h = estimator(problem, heuristic)
    OPEN, CLOSED = sorted_tables(problem, ties, children=children, h=h)
    rule = repeat_rule(check_duplicates, OPEN, reopen=reopen)
    OPEN.add(rated(Node(problem.start), f, h))  # ①
    while OPEN.has_next(rule):  # ②
        node = OPEN.pop_first()  # ③ the least f
        CLOSED.add(node)  # ③
        if problem.is_goal(node.state):  # ③
            return node.path()
        for action, state, cost in problem.successors(node.state):  # ④
            old = OPEN.get(state) or CLOSED.get(state)
            if old is None or rule.keeps(node, state, cost):
                OPEN.add(rated(Node(state, node, action, cost), f, h))  # ⑤
            elif node.g + cost < old.g and rule.may_redirect(old):  # ⑥ a cheaper route
                child = rated(Node(state, node, action, cost), f, h)
                if child.f < old.f:  # ⑥ and f falls too
                    CLOSED.discard(old)  # ⑥ reopen it, if it was closed
                    OPEN.redirect(old, child)  # ⑥
    return None  # ②


def ida_star(
    problem: Problem, heuristic: Heuristic = None, children: str = "listed"
) -> list[State] | None:
    """Search depth-first under a rising bound on f = g + h, and forget finished branches."""
    h = estimator(problem, heuristic)
    bound = rated(Node(problem.start), g_plus_h, h).f
    while True:
        this_round = new_round(problem, bound)  # ① the same problem, searched afresh
        OPEN, PATH = open_and_path(this_round, children, h)
        OPEN.append(rated(Node(problem.start), g_plus_h, h))  # ①
        next_bound = inf
        while OPEN:  # ②
            node = OPEN.pop_first()  # ③
            while PATH.latest is not node.parent:
                PATH.pop()  # ③ forget a finished branch
            PATH.push(node)  # ③
            if node.f > bound:
                PATH.cut_off(node)  # ④
                next_bound = min(next_bound, node.f)
                continue
            if this_round.is_goal(node.state):  # ⑤
                return node.path()
            place = 0
            for action, state, cost in this_round.successors(node.state):  # ⑥
                if state not in PATH:  # ⑥
                    OPEN.insert(place, rated(Node(state, node, action, cost), g_plus_h, h))  # ⑥
                    place += 1
        if next_bound == inf:
            return None  # ②
        bound = next_bound


def g_plus_h(g: float, h: float) -> float:
    return g + h


def rated(node: Node, f: Evaluation, h: Estimate) -> Node:
    """Work out the node's h and its f, and return the node."""
    node.h = h(node.state)
    node.f = rounded(f(node.g, node.h))
    return node


# The rest of this file describes the strategies for the help, the player and the homework.


RATINGS = {
    "g": "rule.rate_uniform_cost",
    "h": "rule.rate_greedy",
    "g+h": "rule.rate_a_star",
    "f": "rule.rate_best_first",
}
SORTINGS = {
    True: "rule.sort",
    False: "rule.sort_all",
    "path": "rule.sort_path",
    "expanded": "rule.sort_all",
    "cheaper": "rule.sort_cheaper",
}


def ordered_steps(choice: Choice) -> Steps:
    info = info_of(choice.strategy)
    repeats = choice.options["check_duplicates"]
    by_g = info.order == "g"

    if repeats is not True:
        last = "rule.last_removal"
    elif not info.redirects:
        last = "rule.drop"
    elif by_g:
        last = "rule.redirect_g"
    elif choice.options.get("reopen", True):
        last = "rule.redirect"
    else:
        last = "rule.redirect_open"
    rules = [
        ["rule.start_removal"],
        [*shared.stale_words(choice), "rule.check"],
        ["rule.least_g" if by_g else "rule.least_f"],
        [RATINGS[info.order], *shared.order_words(choice)],
        [SORTINGS[repeats]],
        [last],
    ]

    take = shared.TAKE._replace(words="flow.least_g" if by_g else "flow.least_f")
    boxes = [shared.START, shared.CHECK_OPEN, take, shared.TEST_NODE, shared.EXPAND, shared.SORT_IN]
    if repeats is True:
        boxes.append(FlowBox("redirect", "⑥", "flow.redirect" if info.redirects else "flow.drop"))
    return Steps(rules, boxes)


def ida_star_steps(choice: Choice) -> Steps:
    rules = [
        ["rule.round_bound"],
        ["rule.check_bound"],
        ["rule.take_path"],
        ["rule.over"],
        ["rule.goal"],
        ["rule.expand_off_path", *shared.order_words(choice), "rule.last_removal"],
    ]
    boxes = [
        FlowBox("start", "①", "flow.round"),
        shared.CHECK_OPEN._replace(yes="flow.higher"),
        FlowBox("take", "③", "flow.take_path"),
        FlowBox("limit", "④", "flow.over", yes=BACK, no=ON),
        shared.TEST_NODE._replace(mark="⑤"),
        shared.EXPAND._replace(mark="⑥"),
        FlowBox("add", "⑥", "flow.front"),
    ]
    return Steps(rules, boxes)


describe(
    uniform_cost,
    StrategyInfo(
        ordered_steps,
        order="g",
        optimal="cost",
        uses_costs=True,
        redirects=True,
        check="search",
        exercise="trace",
        mistaken_for=(("no_costs", breadth_first),),
    ),
    shared.PATH_HELP,
    Example("ai.examples.romania()", reads="cost", gives="418"),
)
describe(
    greedy,
    StrategyInfo(
        ordered_steps,
        order="h",
        uses_costs=True,
        uses_heuristic=True,
        check="search",
        exercise="trace",
        mistaken_for=(("added_g", a_star),),
    ),
    shared.PATH_HELP,
    Example(
        "ai.examples.romania()", reads="path", gives="['Arad', 'Sibiu', 'Fagaras', 'Bucharest']"
    ),
)
describe(
    a_star,
    StrategyInfo(
        ordered_steps,
        order="g+h",
        optimal="cost",
        uses_costs=True,
        uses_heuristic=True,
        redirects=True,
        check="search",
        exercise="trace",
        mistaken_for=(("no_h", uniform_cost), ("no_g", greedy)),
    ),
    shared.PATH_HELP,
    Example("ai.examples.eight_puzzle()", options='heuristic="misplaced"', reads="cost", gives="4"),
)
describe(
    best_first,
    StrategyInfo(
        ordered_steps,
        order="f",
        uses_costs=True,
        uses_heuristic=True,
        redirects=True,
        check="search",
    ),
    shared.PATH_HELP,
    Example("ai.examples.romania()", options="f=lambda g, h: g + 2 * h", reads="cost", gives="450"),
)
describe(
    ida_star,
    StrategyInfo(
        ida_star_steps,
        order="stack",
        own_rule="bounded",
        optimal="cost",
        rounds=True,
        uses_costs=True,
        uses_heuristic=True,
        check="search",
        exercise="trace",
    ),
    shared.PATH_HELP,
    Example("ai.examples.romania()", reads="limits", gives="[366, 393, 413, 415, 417, 418]"),
)
