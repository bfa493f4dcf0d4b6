"""What a problem is, and the checks of what it gives."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import inf
from types import MethodType
from typing import Any, Protocol, TypeAlias, TypeVar, cast

from aisearch.core.messages import say

State: TypeAlias = Any  # anything hashable
Action: TypeAlias = Any
Successor: TypeAlias = tuple[Action, State, float]
Item = TypeVar("Item")
BAD_AMOUNT = {"cost": "error.cost", "estimate": "error.estimate", "bound": "error.bound"}


class Problem(Protocol):
    """A path problem: any object with these three members. It needs no base class."""

    @property
    def start(self) -> State: ...

    def is_goal(self, state: State, /) -> bool: ...

    def successors(self, state: State, /) -> Iterable[Successor]: ...


def check_costs(problem: Any) -> None:
    """Let the problem refuse a search that may go by cost, if it doubts its own costs."""
    check = getattr(problem, "check_costs", None)
    if check:
        check()


def checked_successors(
    problem: Problem, state: State, backward: bool = False
) -> Iterator[Successor]:
    for successor in successors_of(problem, state, backward):
        yield checked_successor(successor, state)


def successors_of(problem: Any, state: State, backward: bool = False) -> Iterable[Successor]:
    given = problem.predecessors(state) if backward else problem.successors(state)
    return in_fixed_order(given, state)


def in_fixed_order(successors: Iterable[Successor] | None, state: State) -> Iterable[Successor]:
    """Return what a problem gave as a state's successors, if it gave any answer."""
    if successors is None:
        raise TypeError(say("error.no_successors", state=state))
    return in_order(successors)


def in_order(items: Iterable[Item]) -> Iterable[Item]:
    """Return the items in a fixed order. A set is sorted, since its own order varies."""
    return sorted(items, key=repr) if isinstance(items, (set, frozenset)) else items


def checked_successor(successor: object, state: State) -> Successor:
    """Return a successor of the state as a tuple with a plain cost, or refuse it."""
    if not isinstance(successor, (tuple, list)) or len(successor) != 3:
        raise TypeError(say("error.successor", state=state, given=successor))
    action, child, cost = successor
    check_state(child)
    if type(cost) is not int or cost < 0:
        cost = checked_amount(cost, "cost", source=state, target=child)
    return action, child, cost


def check_state(state: State) -> None:
    try:
        hash(state)
    except TypeError:
        raise TypeError(say("error.unhashable", state=state)) from None


def checked_amount(value: Any, what: str, **where: object) -> float:
    """Return a cost or an estimate as a plain number. Only an estimate may be infinite."""
    try:
        if hasattr(value, "item"):  # NumPy's small integers overflow when added up
            value = value.item()
        elif isinstance(value, Decimal):  # which cannot be added to a float
            value = float(value)
        if value >= 0 and (value != inf or what == "estimate"):
            return cast(float, value)
    except (TypeError, ValueError):
        pass
    raise ValueError(say(BAD_AMOUNT[what], value=value, **where))


def is_like_a_state(problem: Problem, goal: object) -> bool:
    """Say whether a problem's `goal` is one state, and not a test or a pattern like (2, None)."""
    is_pattern = isinstance(goal, tuple) and None in goal
    return type(goal) is type(problem.start) and not is_pattern


def goals_of(problem: Any) -> list[State]:
    """Return the problem's `goal_states()`, or else its `goal`, for a search that begins there."""
    if hasattr(problem, "goal_states"):
        return list(dict.fromkeys(in_order(problem.goal_states())))
    if not is_like_a_state(problem, getattr(problem, "goal", None)):
        raise TypeError(say("error.no_goals"))
    return [problem.goal]


class Variant:
    """A problem that is the same as the `original`, except for the members that are given."""

    def __init__(self, original: Any, **members: Any) -> None:
        self._original = original
        vars(self).update(members)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # copy and pickle look for these before there is an original
            raise AttributeError(name)
        member = getattr(self._original, name)
        if type(member) is MethodType:  # a search asks for it at every node, so it is kept
            vars(self)[name] = member
        return member
