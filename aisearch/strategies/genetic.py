"""The genetic algorithm: selection, crossover and mutation."""

from collections.abc import Sequence
from itertools import accumulate
from math import fsum

from aisearch.core.local.landscape import LocalProblem
from aisearch.core.local.run import breeder_for, for_local_search
from aisearch.core.problem import State


@for_local_search
def genetic(
    problem: LocalProblem,
    population: int | Sequence[State] = 50,
    generations: int | None = None,
    crossover: float = 0.8,
    mutation: float = 0.5,
    elite: int | None = None,
    seed: int | str = 0,
) -> State:
    """`crossover` is the chance that a pair is crossed, and `mutation` that a child mutates."""
    breeder = breeder_for(problem, seed, crossover, mutation)
    parents = breeder.first_generation(population)
    shares = wheel([-each.cost for each in parents])
    breeder.note(parents, shares)  # ①
    for _ in breeder.generations(generations, len(parents)):
        children = breeder.elite(parents, elite)
        rows, sectors = range(len(parents)), list(accumulate(shares))
        while len(children) < len(parents):
            a, b = breeder.random.choices(rows, cum_weights=sectors, k=2)  # ② two spins
            cut = breeder.crossover_point(parents[a])  # ③
            children.append(breeder.child(parents, a, b, cut))  # ④ it may mutate
            if len(children) < len(parents):
                children.append(breeder.child(parents, b, a, cut))
        parents, shares = children, wheel([-each.cost for each in children])
        breeder.note(parents, shares)  # ⑤
    return breeder.best.state  # ⑥


def wheel(fitnesses: Sequence[float]) -> list[float]:
    """Each one's share of the roulette wheel. If any is negative, the least counts as 0.

    >>> wheel([1, 3]), wheel([-10, -7, -9]), wheel([0, 0])
    ([0.25, 0.75], [0.0, 0.75, 0.25], [0.5, 0.5])
    """
    floor = min(0, *fitnesses)
    total = fsum(fitness - floor for fitness in fitnesses)
    return [(fitness - floor) / total if total else 1 / len(fitnesses) for fitness in fitnesses]
