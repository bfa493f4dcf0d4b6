"""A set of clauses of the student's own, to refute by hand."""

import random
from collections.abc import Sequence
from itertools import product
from typing import Any, NoReturn, TypeVar

from aisearch.core.logic.clauses import Clause, Literal, Term
from aisearch.core.messages import say
from aisearch.core.seeded import below, shuffled
from aisearch.core.solve import solve
from aisearch.homework.by_hand.proof import check_proof
from aisearch.homework.exercises.base import Exercise, Request
from aisearch.homework.report import Report
from aisearch.problems.logic.theorem import Theorem
from aisearch.strategies.resolution import resolution
from aisearch.strategies.unification import most_general_unifier

Choice = TypeVar("Choice")

CLAUSE_SIZES = (3, 2, 2, 2, 1, 1)
VARIABLES = "xyzuvw"  # one for each clause
PREDICATES = "PQRS"
LEAST_PREMISES = 5  # that a proof uses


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
        clauses = random_clauses(chance)
        if not may_teach(clauses):
            continue
        theorem = Theorem(map(repr, clauses))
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


def random_clauses(chance: random.Random) -> list[Clause]:
    clauses = []
    for variable, size in zip(VARIABLES, CLAUSE_SIZES, strict=True):
        predicates = sorted(shuffled(chance, PREDICATES)[:size])
        clauses.append(Clause([random_literal(chance, name, variable) for name in predicates]))
    return clauses


def random_literal(chance: random.Random, predicate: str, variable: str) -> Literal:
    positive = pick(chance, [True, False])
    terms: list[Term] = [variable] * 4  # so the variable is the likeliest
    terms += [("a",), ("b",), ("f", variable)]
    places = 2 if predicate == "R" else 1
    arguments = [pick(chance, terms) for _ in range(places)]
    return Literal(positive, (predicate, *arguments))


def pick(chance: random.Random, choices: Sequence[Choice]) -> Choice:
    return choices[below(chance, len(choices))]


def may_teach(clauses: list[Clause]) -> bool:
    """Rule out most sets that `teaches` would refuse, in far less time than a search takes."""
    usable = without_pure(clauses)
    return len(usable) >= LEAST_PREMISES and not has_plain_model(usable)


def without_pure(clauses: list[Clause]) -> list[Clause]:
    """Leave out each clause that has a literal which nothing can resolve. No proof uses one."""
    while True:
        literals = [literal for clause in clauses for literal in clause]
        kept = []
        for clause in clauses:
            if all(has_partner(literal, literals) for literal in clause):
                kept.append(clause)
        if len(kept) == len(clauses):
            return kept
        clauses = kept


def has_partner(literal: Literal, literals: list[Literal]) -> bool:
    # No clause has a predicate twice, so a partner is in another clause, with another variable.
    sign, atom = literal
    for other_sign, other in literals:
        is_opposite = other_sign != sign and other[0] == atom[0]
        if is_opposite and most_general_unifier(atom, other) is not None:
            return True
    return False


def has_plain_model(clauses: list[Clause]) -> bool:
    """Say whether all clauses hold if each predicate is always true, or always false."""
    for values in product([True, False], repeat=len(PREDICATES)):
        truth = dict(zip(PREDICATES, values, strict=True))
        if all(any(truth[atom[0]] == sign for sign, atom in clause) for clause in clauses):
            return True
    return False


def teaches(run: Any) -> bool:
    """Say whether the proof has four or five inferences, and unifies a constant and a function."""
    derived = [line for line in run.lines if line.parents]
    premises_used = len(run.lines) - len(derived)
    terms = [term for line in derived for term in line.unifier.values()]
    # A constant is a tuple of its name alone, and a function also has its argument.
    lengths = {len(term) for term in terms if isinstance(term, tuple)}
    return 4 <= len(derived) <= 5 and lengths == {1, 2} and premises_used >= LEAST_PREMISES
