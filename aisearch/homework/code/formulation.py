"""Checking a problem that a student has formulated, whatever its states look like."""

from collections import Counter
from collections.abc import Iterable
from operator import eq
from typing import Any, NamedTuple

import networkx as nx

from aisearch.core.arguments import check_number, check_whole
from aisearch.core.families import check_problem
from aisearch.core.formatting import action_text, number_text, rounded, state_text
from aisearch.core.messages import listing, say
from aisearch.core.problem import Problem, State, Successor, Variant, checked_successors
from aisearch.core.progress import Progress
from aisearch.core.run import Outcome
from aisearch.core.solve import solve
from aisearch.homework.report import Report
from aisearch.homework.sandbox.guard import guarded
from aisearch.strategies.heuristic import uniform_cost
from aisearch.strategies.state_space import without_goal

MOST_COMPARED = 2_000  # states of a reference problem
QUICK_PAIRS = 500  # of states, which are compared in under a second
LINES_PER_STATE = 2_000  # that the student's code may run


class Explored(NamedTuple):
    """What the check needs of a problem. It holds none of the student's own objects."""

    states: int
    whole: bool  # the budget was enough for all of them
    cost: float | None
    moves: str  # of a best solution
    space: "nx.DiGraph[int]"  # by node number, if it is whole


def check_formulation(
    problem: Any, *, like: Any = None, states: int | None = None, cost: float | None = None
) -> Report:
    """Check a problem, or its class, against the reference problem `like`.

    The two must have the same state space, but for the names of their states and operators.
    Without a reference, give the number of `states` and the `cost` of a best solution.

    Args:
        problem: The student's problem, or its class.
        like: The reference problem.
        states: The right number of states, if there is no reference.
        cost: The cost of a best solution, if there is no reference.

    Returns:
        A report, with `passed`, a `score` from 0 to 1, and a text that says what is wrong.

    Examples:
        >>> import aisearch as ai
        >>> reference = ai.examples.missionaries()
        >>> ai.check_formulation(ai.MissionariesAndCannibals, like=reference).passed
        True
    """
    only_reference = like is not None and states is None and cost is None
    only_numbers = like is None and states is not None and cost is not None
    if not only_reference and not only_numbers:
        raise TypeError(say("formulation.arguments"))
    if only_numbers:
        check_whole(states, "states", 1)
        check_number(cost, "cost")
    reference = None
    if like is not None:
        reference = explored(like, MOST_COMPARED)
        if not reference.whole or reference.cost is None:
            raise ValueError(say("formulation.reference", most=MOST_COMPARED))
        states = reference.states
        cost = reference.cost
    assert states is not None
    check_whole(states, "states", 1)
    budget = 10 * states + 100  # so that a problem with too many states is still counted
    results = []  # the guard itself hands back only plain data

    def explore() -> bool | None:
        """Return None, as code that is not yet written does, if the problem has no start."""
        made = problem() if isinstance(problem, type) else problem
        if getattr(made, "start", ...) is ...:
            return None
        results.append(explored(made, budget, with_space=like is not None))
        return True

    guard = guarded(explore, lines=LINES_PER_STATE * budget)
    if guard.is_stub():
        return Report.blank(say("formulation.blank"))
    if guard.error:
        told = say("formulation.endless") if guard.stopped else say("formulation.crash")
        return Report.wrong(guard.fault, told, *guard.evidence())

    (found,) = results
    if has_no_moves_from_goals(found.space):  # which is right too, as a search ends there anyway
        reference = explored(ending_at_goals(like), MOST_COMPARED)
        states = reference.states
        cost = reference.cost
    assert cost is not None
    return verdict(found, states, cost, reference)


def verdict(found: Explored, states: int, cost: float, reference: Explored | None) -> Report:
    faults = count_faults(found, states, cost)
    if reference is None:
        score = 1 - len(faults) / 2
    else:
        # Only the likeness beyond one half earns anything.
        score = round(max(0, share_alike(found.space, reference.space) - 0.5), 2)
        if not faults and not same_shape(found.space, reference.space):
            faults["shape"] = shape_fault(found.space, reference.space)
    if not faults:
        return Report.right(say("formulation.right", states=states, cost=number_text(cost)))
    first_fault = next(iter(faults))
    return Report.wrong(first_fault, *faults.values(), score=score)


def has_no_moves_from_goals(space: "nx.DiGraph[int]") -> bool:
    """Say whether the space has goals, and no move leaves any of them."""
    goals = [number for number, data in space.nodes(data=True) if data["goal"]]
    return bool(goals) and not any(space.out_degree(goal) for goal in goals)


def ending_at_goals(problem: Problem) -> Problem:
    """Return the same problem, but with no moves from a goal."""

    def successors(state: State) -> Iterable[Successor]:
        return () if problem.is_goal(state) else problem.successors(state)

    return Variant(problem, successors=successors)


def explored(problem: Problem, budget: int, with_space: bool = True) -> Explored:
    """Search the problem for a best solution, and for all of its states."""
    check_problem(problem)
    best = solve(problem, uniform_cost, max_nodes=budget)
    every = solve(without_goal(problem), uniform_cost, max_nodes=budget)
    whole = every.outcome != Outcome.BUDGET
    space: nx.DiGraph[int] = nx.DiGraph()
    if whole and with_space:
        space = state_space(problem, every.graph)
    moves = listing(action_text(problem, action) for action in best.actions or ())
    return Explored(every.stats.generated, whole, best.cost, moves, space)


def state_space(problem: Problem, searched: "nx.DiGraph[int]") -> "nx.DiGraph[int]":
    """Return the states of a whole search by their node numbers, with all moves between them."""
    numbers = {node["state"]: number for number, node in searched.nodes(data=True)}
    space: nx.DiGraph[int] = nx.DiGraph()
    for state, number in numbers.items():
        costs = move_costs(problem, state, numbers)
        g = searched.nodes[number]["g"]
        is_start = number == 1
        is_goal = bool(problem.is_goal(state))
        # A state's place is what can be said of it without any name.
        place = is_start, is_goal, rounded(g), *sorted(costs.values())
        space.add_node(number, name=state_text(problem, state), place=place, g=g, goal=is_goal)
        space.add_weighted_edges_from((number, child, cost) for child, cost in costs.items())
    return space


def move_costs(problem: Problem, state: State, numbers: dict[State, int]) -> dict[int, float]:
    """Return the least cost of a move from the state to each other state, by that one's number."""
    costs: dict[int, float] = {}
    for _, child, cost in checked_successors(problem, state):
        number = numbers.get(child)
        if number is not None and number != numbers[state]:
            costs[number] = min(rounded(cost), costs.get(number, cost))
    return costs


def count_faults(found: Explored, states: int, cost: float) -> dict[str, str]:
    """Return the faults in the number of states and in the best cost, each with its message."""
    faults = {}
    if not found.whole or found.states != states:
        shown = f"{found.states:,}"
        if not found.whole:
            shown += "+"
        if found.states > states:
            faults["too_many"] = say("formulation.too_many", found=shown, states=states)
        else:
            faults["too_few"] = say("formulation.too_few", found=shown, states=states)

    if found.cost is None:
        faults["missed"] = say("formulation.missed")
    elif abs(found.cost - cost) > 1e-9:
        shown = number_text(found.cost)
        if found.cost < cost:
            faults["too_cheap"] = say("formulation.too_cheap", found=shown, moves=found.moves)
        else:
            faults["too_dear"] = say("formulation.too_dear", found=shown, moves=found.moves)
    return faults


def places(space: "nx.DiGraph[int]") -> Counter[Any]:
    """Count the states of each kind: start or goal, how far in, and with which moves."""
    return Counter(data["place"] for _, data in space.nodes(data=True))


def share_alike(space: "nx.DiGraph[int]", reference: "nx.DiGraph[int]") -> float:
    """Return the share of the states that have a counterpart in the other space."""
    alike = places(space) & places(reference)
    return alike.total() / max(len(space), len(reference))


def same_shape(space: "nx.DiGraph[int]", reference: "nx.DiGraph[int]") -> bool:
    """Say whether the two spaces are the same, but for the names of their states."""
    if places(space) != places(reference):  # this quick test settles most cases
        return False

    def are_alike(one: dict[str, Any], other: dict[str, Any]) -> bool:
        progress.add()
        return bool(one["place"] == other["place"])

    with Progress(every=QUICK_PAIRS) as progress:
        return nx.is_isomorphic(space, reference, node_match=are_alike, edge_match=eq)


def shape_fault(space: "nx.DiGraph[int]", reference: "nx.DiGraph[int]") -> str:
    """Name the state nearest the start that has no counterpart, if there is one."""
    known = places(reference)
    odd = [data for _, data in space.nodes(data=True) if data["place"] not in known]
    told = say("formulation.shape")
    if odd:
        nearest = min(odd, key=lambda data: data["g"])
        told += "\n" + say("formulation.look", state=nearest["name"])
    return told
