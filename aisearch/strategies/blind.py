"""Blind search. The marks ① to ⑥ are the lecture's six steps.

The two strategies have the same shape. They differ at ⑤, where a child joins OPEN.
"""

from aisearch.core.node import Node
from aisearch.core.problem import Problem, State
from aisearch.core.tables import tables
from aisearch.strategies.options import check_options


def breadth_first(problem: Problem, goal_test: str = "generation") -> list[State] | None:
    """Shallowest node first: OPEN is a queue. Finds a path with the fewest operators."""
    check_options(goal_test)
    OPEN, CLOSED = tables(problem)
    start = Node(problem.start)
    OPEN.append(start)  # ①
    if goal_test == "generation" and problem.is_goal(start.state):  # ①
        return start.path()
    while OPEN:  # ②
        node = OPEN.pop_first()  # ③
        CLOSED.add(node)  # ③
        if goal_test == "removal" and problem.is_goal(node.state):  # ③
            return node.path()
        children: list[Node] = []
        for action, state, cost in problem.successors(node.state):  # ④
            if state not in OPEN and state not in CLOSED:  # ④
                child = Node(state, node, action, cost)
                OPEN.append(child)  # ⑤ at the back
                children.append(child)
        for child in children:
            if goal_test == "generation" and problem.is_goal(child.state):  # ⑥
                return child.path()
    return None  # ②


def depth_first(
    problem: Problem, depth_limit: int | None = None, goal_test: str = "generation"
) -> list[State] | None:
    """Deepest node first: OPEN is a stack. Nodes at `depth_limit` are not expanded."""
    check_options(goal_test, depth_limit)
    OPEN, CLOSED = tables(problem)
    start = Node(problem.start)
    OPEN.append(start)  # ①
    if goal_test == "generation" and problem.is_goal(start.state):  # ①
        return start.path()
    while OPEN:  # ②
        node = OPEN.pop_first()  # ③
        CLOSED.add(node)  # ③
        if goal_test == "removal" and problem.is_goal(node.state):  # ③
            return node.path()
        if node.depth == depth_limit:
            CLOSED.cut_off(node)  # ④
            continue
        children: list[Node] = []
        for action, state, cost in problem.successors(node.state):  # ④
            # Under a limit, a state reached by a shorter path must be searched again.
            again = depth_limit and state in CLOSED and node.depth + 1 < CLOSED[state].depth
            if state not in OPEN and (state not in CLOSED or again):  # ④
                child = Node(state, node, action, cost)
                OPEN.insert(len(children), child)  # ⑤ at the front, behind its elder siblings
                children.append(child)
        for child in children:
            if goal_test == "generation" and problem.is_goal(child.state):  # ⑥
                return child.path()
    return None  # ②
