"""A set of clauses of the student's own, to refute by hand."""

import random
from collections.abc import Sequence
from typing import Any, NoReturn

from aisearch.core.messages import say
from aisearch.core.seeded import below, shuffled
from aisearch.core.solve import solve
from aisearch.homework.by_hand.proof import check_proof
from aisearch.homework.exercises.base import Exercise, Request
from aisearch.homework.report import Report
from aisearch.problems.logic.theorem import Theorem
from aisearch.strategies.resolution import resolution

CLAUSE_SIZES = (3, 2, 2, 2, 1, 1)
VARIABLES = "xyzuvw"  # one for each clause


class RefutationExercise(Exercise):
    """An exercise that asks for a refutation. `key` is one of the many that would do."""

    lines = 8

    def __init__(self, request: Request) -> None:
        run = random_run(random.Random(request.seed))
        self.problem = run.problem
        self.key = proof_lines(run)

    @property
    def usual_task(self) -> str:
        return say("written.task", next=len(self.problem.clauses) + 1)

    @property
    def questions(self) -> list[str]:
        return [say("written.question")]

    def menus(self) -> NoReturn:
        raise ValueError(say("moodle.many_proofs"))

    def scheme(self) -> dict[str, int]:
        return {say("exam.inferences"): 4, say("exam.empty_clause"): 1}

    def answers(self) -> list[str]:
        return [say("written.key"), *self.key]

    @property
    def blank(self) -> str:
        first = len(self.problem.clauses) + 1
        return "\n".join(f"{n}." for n in range(first, first + self.lines))

    def _check(self, answer: Any) -> Report:
        return check_proof(answer, self.problem)

    def __repr__(self) -> str:
        clauses = [f"{n}. {clause}" for n, clause in enumerate(self.problem.clauses, 1)]
        return "\n".join([self.task, *clauses])


def random_run(chance: random.Random) -> Any:
    """Try random clauses until their refutation makes a good question."""
    while True:
        theorem = Theorem(random_clauses(chance))
        run = solve(theorem, resolution, control="unit", max_nodes=60)
        if teaches(run):
            return run


def proof_lines(run: Any) -> list[str]:
    """Write the derived clauses of a proof, numbered on from the theorem's own."""
    derived = [line for line in run.lines if line.parents]
    first = len(run.problem.clauses) + 1
    new_numbers = {line.number: number for number, line in enumerate(derived, first)}
    written = []
    for line in derived:
        parents = [new_numbers.get(parent, parent) for parent in line.parents]
        written.append(f"{new_numbers[line.number]}. {line.clause}  {parents}")
    return written


def random_clauses(chance: random.Random) -> list[str]:
    clauses = []
    for variable, size in zip(VARIABLES, CLAUSE_SIZES, strict=True):
        predicates = sorted(shuffled(chance, "PQRS")[:size])
        literals = [random_literal(chance, predicate, variable) for predicate in predicates]
        clauses.append(" ∨ ".join(literals))
    return clauses


def random_literal(chance: random.Random, predicate: str, variable: str) -> str:
    sign = pick(chance, ["", "¬"])
    terms = [variable] * 4 + ["a", "b", f"f({variable})"]  # so the variable is the likeliest
    places = 2 if predicate == "R" else 1
    arguments = ", ".join(pick(chance, terms) for _ in range(places))
    return f"{sign}{predicate}({arguments})"


def pick(chance: random.Random, choices: Sequence[str]) -> str:
    return choices[below(chance, len(choices))]


def teaches(run: Any) -> bool:
    """Say whether the proof has four or five inferences, and unifies a constant and a function."""
    derived = [line for line in run.lines if line.parents]
    premises_used = len(run.lines) - len(derived)
    terms = [term for line in derived for term in line.unifier.values()]
    # A constant is a tuple of its name alone, and a function also has its argument.
    lengths = {len(term) for term in terms if isinstance(term, tuple)}
    return 4 <= len(derived) <= 5 and lengths == {1, 2} and premises_used >= 5
