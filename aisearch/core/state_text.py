"""How states and operators are written."""

from decimal import Decimal

from aisearch.core.problem import Action, Problem, State


def plain_text(value: object) -> str:
    if isinstance(value, frozenset):  # a set's own order differs from process to process
        return "{" + ", ".join(sorted(map(plain_text, value))) + "}"
    if type(value) is tuple and any(isinstance(part, frozenset) for part in value):
        return "(" + ", ".join(map(plain_text, value)) + ")"
    if isinstance(value, int) and value.bit_length() > 1000:  # Python refuses to print the largest
        return f"{Decimal(value):.3e}"
    return str(value)


def state_text(problem: Problem, state: State) -> str:
    """A state as tables show it. A problem may have a `state_text` method of its own."""
    return str(getattr(problem, "state_text", plain_text)(state))


def action_text(problem: Problem, action: Action) -> str:
    """An operator as tables show it. A problem may have an `action_text` method of its own."""
    return str(getattr(problem, "action_text", plain_text)(action))
