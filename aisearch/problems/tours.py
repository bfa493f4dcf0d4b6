"""The travelling salesman, as local search sees it."""

from collections.abc import Iterator
from functools import cached_property
from heapq import nsmallest
from itertools import combinations
from math import fsum
from operator import getitem
from random import Random
from typing import TypeAlias

from aisearch.core.messages import say
from aisearch.core.problem import State

Tour: TypeAlias = tuple[State, ...]

NEAR = 8  # cities
FAR = 0.6  # the share of moves to any city, without which clusters would keep their first order


class Tours:
    """A state is every city once, home first. The way back from the last is understood."""

    cities: list[State]
    home: State
    _roads: dict[State, dict[State, float]]

    def cost(self, tour: Tour) -> float:
        try:
            # Unlike sum, fsum gives the same in any order, and in every version of Python.
            length = fsum(map(getitem, map(self._roads.__getitem__, tour), tour[1:] + tour[:1]))
        except (KeyError, TypeError):
            self.check_state(tour)
            raise
        return int(length) if length.is_integer() else length

    def random_state(self, random: Random) -> Tour:
        others = [city for city in self._near if city != self.home]
        return self.home, *random.sample(others, len(others))

    def neighbours(self, tour: Tour) -> Iterator[Tour]:
        """A stretch of the tour is reversed, which replaces two roads (2-opt)."""
        for first, last in combinations(range(1, len(tour)), 2):
            yield reversed_between(tour, first, last)

    def random_neighbour(self, tour: Tour, random: Random) -> Tour:
        """A city is joined to another, by a reversal or by moving up to three cities.

        Mostly the other is a near one, since a road chosen at random is seldom worth trying.
        """
        chance, n = random.random, len(tour)
        here = int(chance() * n)
        if chance() < FAR:
            there = (here + 1 + int(chance() * (n - 1))) % n
        else:
            near = self._near[tour[here]]
            there = tour.index(near[int(chance() * len(near))])
        first, last = (here, there) if here < there else (there, here)
        if chance() < 0.6:
            if first and chance() < 0.5:
                return reversed_between(tour, first, last - 1)
            return reversed_between(tour, first + 1, last)
        end = min(here + 1 + int(chance() * 3), there if here < there else n)
        stretch, rest = tour[here:end], tour[:here] + tour[end:]
        there -= len(stretch) * (here < there)
        before = chance() < 0.5
        moved = (
            rest[: there + 1 - before]
            + (stretch[::-1] if before else stretch)
            + rest[there + 1 - before :]
        )
        home = moved.index(self.home)
        return moved[home:] + moved[:home]

    def crossover(self, a: Tour, b: Tour, cut: int) -> Tour:
        """The head of `a`, and then the other cities in `b`'s order, so that none comes twice."""
        head = set(a[:cut])
        return a[:cut] + tuple([city for city in b if city not in head])

    def check_state(self, tour: object) -> None:
        whole = (
            isinstance(tour, tuple) and len(tour) == len(self._near) and {*tour} == {*self.cities}
        )
        if not isinstance(tour, tuple) or not whole or tour[0] != self.home:
            raise ValueError(say("local.tour", given=tour, home=self.home))

    @cached_property
    def _near(self) -> dict[State, list[State]]:
        for here, exits in self._roads.items():
            if len(exits) < len(self.cities) - 1:
                there = next(city for city in self.cities if city not in exits and city != here)
                raise ValueError(say("local.no_road", source=here, target=there))
        return {
            c: nsmallest(NEAR, exits, key=exits.__getitem__) for c, exits in self._roads.items()
        }


def reversed_between(tour: Tour, first: int, last: int) -> Tour:
    """`first` is at least 1."""
    return tour[:first] + tour[last : first - 1 : -1] + tour[last + 1 :]
